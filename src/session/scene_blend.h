#pragma once

#include "sim/commands.h"

namespace murmur {

/// Generates the commands that turn one scene into another while the flock keeps flying. Numbers, vectors,
/// colours and the palette are eased. Keys that cannot be, or that would rebuild a map, switch halfway.
class SceneBlend {
public:
    /// Returns whether a flock can continue from the first scene into the second without a restart.
    static bool isPossible(const Scene& from, const Scene& to);

    SceneBlend(Scene from, Scene to);

    /// `fraction` must not decrease from one call to the next, and must end at 1.
    Command commandAt(double fraction, const Scene& live);
    /// Stops blending the keys that the user's command sets.
    void yieldTo(const Command& command, const Scene& live);

private:
    void yieldKey(const std::string& path, const Scene& live);
    void ease(const Assignment& change);
    [[nodiscard]] Names colorsAt(double fraction) const;
    [[nodiscard]] SetValues easedAt(double fraction) const;

    Scene from_;
    Scene to_;
    std::vector<Track> easings_;
    Names yielded_;
    bool easesPalette_ = false;
    bool hasSwitched_ = false;
};

}  // namespace murmur
