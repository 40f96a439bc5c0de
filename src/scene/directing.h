#pragma once

// What a scene's tracks and events do to it.

#include "scene/scene.h"

namespace murmur {

/// Null if the key has none. `path` may name a species in either way.
const Track* trackOf(const Scene& scene, std::string_view path);

/// What the track gives its key at that step.
Assignment assignmentAt(const Scene& scene, const Track& track, double step);

/// With each track at its point farthest from zero, so that all that the tracks use is in use.
Scene withTracksAtLargest(Scene scene);

/// The FEATURE_ bits that tracks may turn on and off. Kernels have them behind a switch, so no ramp compiles
/// one.
std::uint32_t featuresSwitchedByTracks(const Scene& scene);

/// The step of the last point or event.
std::uint64_t lastDirectedStep(const Scene& scene);

/// `scene`, with what its tracks and events have changed put back as it was in `earlier`.
Scene rewound(Scene scene, const Scene& earlier);

/// Its tracks and events go with it, and those of later obstacles follow their new numbers.
void removeObstacle(Scene& scene, std::size_t index);
/// Only a `moving` wall or box keeps boids on their side as it moves.
void markTrackedWallsMoving(Scene& scene);

/// Throws InputError unless each track has a key of its own in this scene.
void checkTracks(const Scene& scene);

}  // namespace murmur
