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

/// From the highest index down, the boid that is then last takes each freed one.
struct RemoveBoids {
    std::vector<std::uint32_t> indices;
};

/// Gives every boid a new state. Their ids stay.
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

/// Another scene: from its start, or else as new parameters for the flock as it is.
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

/// Whether the command only sets keys that `passes` accepts.
bool onlySets(const Command& command, bool (*passes)(const Parameter&));
/// Whether both set just the same keys, so that with no step between them the earlier can be dropped.
bool supersedes(const Command& later, const Command& earlier);
/// A key that changes nothing but the picture.
bool isViewKey(const Parameter& parameter);
/// A view key that says where the camera is.
bool isCameraKey(const Parameter& parameter);

/// The scene after a command. Its counts follow the boids that the command brings, so that a restart or a
/// saved scene has as many; only a Simulation knows the species of those that it removes. Throws InputError
/// if the command or its result is not allowed.
Scene sceneAfter(Scene scene, const Command& command);

}  // namespace murmur
