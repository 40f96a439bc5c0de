#pragma once

#include "render/camera.h"
#include "render/draw_programs.h"
#include "render/target.h"

namespace murmur {

/// The flock's light, blurred over many widths at once: halved again and again, and summed on the way back up
/// (Jimenez, 2014). It is of the whole picture, so tiles share it and have no seams.
class Glow {
public:
    explicit Glow(DrawPrograms& programs) : programs_(programs) {}

    /// Call for each tile, and then spread(). Tiles must start at multiples of 16 pixels.
    void gather(const Target& layer, const Camera& camera);
    /// The widest blur is this many pixels.
    void spread(double widest);

    /// With its top row first.
    [[nodiscard]] const Texture& texture() const { return levels_[0].texture(); }
    /// The picture's pixels along one of its texels.
    [[nodiscard]] int coarseness() const { return coarseness_; }

private:
    void blur(std::size_t from, std::size_t to, double weight);

    DrawPrograms& programs_;
    std::array<Target, 12> levels_;
    int coarseness_ = 2;
};

}  // namespace murmur
