#pragma once

// Every change to a run is one of these, applied between steps: from a slider, an event, a replay, a
// network guest or the library alike.

#include "step/flock.h"

namespace murmur {

/// The changes take effect together, so they need only agree with each other at the end.
struct SetValues {
    std::vector<Assignment> changes;
};

/// Adds boids in a ball.
struct Spawn {
    Point center{};
    double radius = 0;
    std::uint32_t count = 1;
    std::uint32_t species = 0;
};

/// Adds boids that have been made already. They get the next ids.
struct AddBoids {
    Flock boids;
};

/// Removes boids from the highest index down. Each time, the last boid takes the freed index.
struct RemoveBoids {
    std::vector<std::uint32_t> indices;
};

/// Gives every boid a new state. Their ids stay. If `boids` has cells, they replace the run's.
struct WriteBoids {
    Flock boids;
};

/// Makes the next id one more than the highest in use, so that undo and redo bring back the same boids.
struct ReuseIds {};

/// Goes back to the first step and the start positions, with the present parameters.
struct Restart {};

/// Starts one boid afresh.
struct ReplaceBoid {
    std::uint32_t id = 0;
};

struct AddObstacle {
    Settings keys;
};

struct RemoveObstacle {
    std::uint32_t index = 0;
};

/// Sets a File key, along with what the file holds.
struct Attach {
    Assignment file;
    SharedAttachment content;
};

/// Loads another scene, either from its start or as new parameters for the present flock.
struct LoadScene {
    Scene scene;
    bool restart = true;
};

using Command = std::variant<SetValues, Spawn, Restart, ReplaceBoid, AddObstacle, RemoveObstacle, Attach,
                             LoadScene, AddBoids, RemoveBoids, WriteBoids, ReuseIds>;

template <class Type>
SetValues setValue(Key<Type> key, const std::type_identity_t<Type>& value) {
    return {{assignment(key, value)}};
}

/// Returns whether the command only sets keys that `passes` accepts.
bool onlySets(const Command& command, bool (*passes)(const Parameter&));
/// Returns whether both set the same keys, so that with no step between them the earlier can be dropped.
bool supersedes(const Command& later, const Command& earlier);
/// Returns whether a key changes nothing but the picture.
bool isViewKey(const Parameter& parameter);
/// Returns whether a key positions the camera.
bool isCameraKey(const Parameter& parameter);

/// Returns the scene after a command. Its counts include any added boids, so that a restart or a saved scene
/// has as many. Simulation subtracts removed ones, since only it knows their species. With births or deaths,
/// the counts stay those of the start. Throws InputError if
/// the command or its result is not allowed.
Scene sceneAfter(Scene scene, const Command& command);

}  // namespace murmur
