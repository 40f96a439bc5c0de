#pragma once

// What a valid scene would do that its author probably does not expect.

#include "base/messages.h"
#include "scene/scene.h"

namespace murmur {

/// Of keys that were set, those that no scene so far could use.
class UnusedKeys {
public:
    /// Each path is a key, or an item's such as "species.0.flee".
    explicit UnusedKeys(const Names& paths);

    /// Looks at the scene, and at what its tracks and each of its events make of it.
    void strikeOutThoseUsedBy(const Scene& scene);
    /// One notice for each thing that is lacking.
    void report(const Notify& notify) const;

private:
    void strikeOut(const Scene& scene);

    std::map<std::string, std::string> needs_;  ///< By key.
};

/// Of boids that will be moved, motion that will be rounded away, and pictures that say little or nothing; at
/// the start or after any event.
void noticeSurprises(const Scene& scene, const Notify& notify);

/// Of those of these keys that a track will set again at the next step.
void noticeTrackedKeys(const Names& paths, const Scene& scene, const Notify& notify);

/// That crowds were sampled; `when` is such as "some steps".
std::string samplingNotice(std::string_view when, const Scene& scene);

/// If the flock is so dense that sampling would make its steps much quicker, this says so; otherwise it is
/// empty.
std::string densityNotice(const Scene& scene, double meanNeighbors, double millisecondsPerStep);

/// Only of the file that this key names.
void noticeSurprisesIn(const Parameter& file, const Scene& scene, const Notify& notify);

}  // namespace murmur
