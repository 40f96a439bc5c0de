#pragma once

#include "sim/commands.h"

namespace murmur {

/// The commands that turn one scene into another under a flock in flight. Numbers, vectors, colours and the
/// palette ease. What has no values in between, or would rebuild a map at each one, switches halfway.
class SceneBlend {
public:
    /// Whether one flock can fly on from the first into the second.
    static bool isPossible(const Scene& from, const Scene& to);

    SceneBlend(Scene from, Scene to);

    /// `fraction` must not fall from one call to the next, and ends at 1.
    Command commandAt(double fraction, const Scene& live);
    /// Leaves to a hand the keys that its command sets.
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
