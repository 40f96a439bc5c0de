#pragma once

// Notices report what a valid scene would do that its author probably does not expect. One table in
// notices.cpp lists every check.

#include "base/messages.h"
#include "step/flock.h"

namespace murmur {

struct Notice {
    enum class Kind {
        Warning,    ///< The scene cannot run as asked. This is shown even with --quiet.
        Surprise,   ///< The scene can run, but perhaps not as expected.
        UnusedKey,  ///< A key has no effect unless another key is set later.
    };

    std::string text;
    Kind kind = Kind::Surprise;

    bool operator==(const Notice&) const = default;
};

using VisitScene = std::function<void(const Scene&)>;

/// Describes what has just happened to a scene, which decides the checks to run.
struct CheckContext {
    /// True if a run starts from the scene. Every check then runs, and may run again after each event.
    bool isStart = false;
    Names changedKeys{};           ///< Keys that an option or a call has just set.
    Names chosenKeys{};            ///< Other keys that the user set, such as those in the scene's file.
    const Flock* flock = nullptr;  ///< The boids, if the run is under way.
    /// Visits the other scenes that might use the keys, such as those of a recording or a sweep.
    std::function<void(const VisitScene&)> forOtherScenes = [](const VisitScene&) {};
};

std::vector<Notice> noticesOf(const Scene& scene, const CheckContext& context);

inline void tell(const std::vector<Notice>& notices, const Notify& notify) {
    for (const Notice& notice : notices) notify(notice.text);
}

/// Returns the notice that crowds were sampled. `when` is a phrase such as "some steps".
std::string samplingNotice(std::string_view when, const Scene& scene);

/// Returns whether the flock is so dense that sampling would make its steps much faster.
bool isSlowedByDensity(const Scene& scene, double meanNeighbors, double millisecondsPerStep);
std::string densityNotice(const Scene& scene, double meanNeighbors, double millisecondsPerStep);

}  // namespace murmur
