#pragma once

// These functions work out what a scene's tracks and events do to it.

#include "scene/scene.h"

namespace murmur {

/// Returns the key's track, or null if it has none. `path` may give a species by name or by index.
const Track* trackOf(const Scene& scene, std::string_view path);

/// Returns the assignment that the track makes to its key at that step.
Assignment assignmentAt(const Scene& scene, const Track& track, double step);

/// Sets each tracked key to its value farthest from zero, which turns on everything that the tracks use.
Scene withTracksAtLargest(Scene scene);

/// Returns the FEATURE_ bits that tracks may turn on and off. Kernels test these at run time, so that a track
/// never causes a recompile.
std::uint32_t featuresSwitchedByTracks(const Scene& scene);

/// Returns the step of the last track point or event.
std::uint64_t lastDirectedStep(const Scene& scene);

/// The sounds that a scene's tracks follow, all of which start at step 0.
struct Music {
    Names files;
    std::uint64_t lastStep = 0;
    bool isInStep = true;  ///< False if world.rate has changed since they were analysed.

    static Music of(const Scene& scene);
};

/// Returns `scene` with every key that its tracks and events change restored to its value in `earlier`.
Scene rewound(Scene scene, const Scene& earlier);

/// Removes an obstacle with its tracks and events, and renumbers those of later obstacles.
void removeObstacle(Scene& scene, std::size_t index);
/// Sets `moving` on walls and boxes that a track moves or resizes, so that they keep boids on their side.
void markTrackedWallsMoving(Scene& scene);

/// Throws InputError unless each track drives a different key that exists in this scene.
void checkTracks(const Scene& scene);

}  // namespace murmur
