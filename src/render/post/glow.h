#pragma once

#include "render/camera.h"
#include "render/draw_programs.h"
#include "render/target.h"

namespace murmur {

/// Bloom for the flock's light, which is downsampled repeatedly and summed on the way back up (Jimenez,
/// 2014). It covers the whole picture, so tiles share it and have no seams.
class Glow {
public:
    explicit Glow(DrawPrograms& programs) : programs_(programs) {}

    /// Call this for each tile, and then call spread(). Tiles must start at multiples of 16 pixels.
    void gather(const Target& layer, const Camera& camera);
    /// Blurs the gathered light. `widest` is the width of the widest blur, in pixels.
    void spread(double widest);

    /// The texture is stored with its top row first.
    [[nodiscard]] const Texture& texture() const { return levels_[0].texture(); }
    /// Returns the width of one texel, in pixels of the picture.
    [[nodiscard]] int coarseness() const { return coarseness_; }

private:
    void blur(std::size_t from, std::size_t to, double weight);

    DrawPrograms& programs_;
    std::array<Target, 12> levels_;
    int coarseness_ = 2;
};

}  // namespace murmur
