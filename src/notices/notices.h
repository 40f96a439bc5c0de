#pragma once

// What a valid scene would do that its author probably does not expect. One table in notices.cpp lists every
// check.

#include "base/messages.h"
#include "step/flock.h"

namespace murmur {

struct Notice {
    enum class Kind {
        Warning,    ///< It cannot be run as asked, which is said even under --quiet.
        Surprise,   ///< It can, but perhaps not as expected.
        UnusedKey,  ///< A key has no effect, unless something sets another later.
    };

    std::string text;
    Kind kind = Kind::Surprise;

    bool operator==(const Notice&) const = default;
};

using VisitScene = std::function<void(const Scene&)>;

/// What has been done to a scene, which decides the checks that it gets.
struct Occasion {
    /// A run starts from it, so all of it is checked, and again after each event.
    bool isStart = false;
    Names changedKeys{};           ///< Those that an option or a call has just set.
    Names chosenKeys{};            ///< Others that the user set, such as those in the scene's file.
    const Flock* flock = nullptr;  ///< The boids, if the run is under way.
    /// Visits the other scenes that might use the keys, such as those of a recording or a sweep.
    std::function<void(const VisitScene&)> forOtherScenes = [](const VisitScene&) {};
};

std::vector<Notice> noticesOf(const Scene& scene, const Occasion& occasion);

inline void tell(const std::vector<Notice>& notices, const Notify& notify) {
    for (const Notice& notice : notices) notify(notice.text);
}

/// Says that crowds were sampled; `when` is such as "some steps".
std::string samplingNotice(std::string_view when, const Scene& scene);

/// Whether the flock is so dense that sampling would make its steps much quicker.
bool isSlowedByDensity(const Scene& scene, double meanNeighbors, double millisecondsPerStep);
std::string densityNotice(const Scene& scene, double meanNeighbors, double millisecondsPerStep);

}  // namespace murmur
