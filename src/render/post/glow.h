#pragma once

#include "render/draw_programs.h"
#include "render/target.h"
#include "view/camera.h"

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
    /// Returns the factor from the picture's pixels to texture coordinates.
    [[nodiscard]] glm::vec2 scale() const;

private:
    void blur(std::size_t from, std::size_t to, double weight, const device::Blend& blend = {});

    DrawPrograms& programs_;
    std::array<Target, 12> levels_;
    int coarseness_ = 2;  ///< The width of a texel of the finest level, in pixels of the picture.
};

}  // namespace murmur
