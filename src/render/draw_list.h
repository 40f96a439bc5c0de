#pragma once

#include "gl/prefix_sum.h"
#include "render/draw_programs.h"

namespace murmur {

/// Draws the boids in view, in index order and many per instance. Without compute shaders, the flock must
/// already be in index order and nothing is culled.
class DrawList {
public:
    explicit DrawList(DrawPrograms& programs);

    /// Selects the boids to draw as a Sprite, Mesh or Stroke, and returns the program for the caller to set
    /// its uniforms. `species` is a bit mask of the species to draw.
    gl::Program& prepare(Drawing drawing, std::uint32_t count, int verticesEach, unsigned species = 0xFF);
    /// `pixelsEach` estimates the pixels that one boid covers. If the whole flock could take too long for one
    /// draw, this waits to read back how many boids were selected, and draws them in batches.
    void draw(const gl::Program& program, double pixelsEach);

    /// Draws every boid in storage order, one per instance, as a baseline for benchmarks.
    bool plain = false;

private:
    void build(Drawing drawing, unsigned species);
    int readLength();

    DrawPrograms& programs_;
    gl::PrefixSum prefixSum_;
    gl::Buffer slotOfIndex_;
    gl::Buffer marks_;
    gl::Buffer counts_;
    gl::Buffer markStarts_;
    gl::Buffer order_;
    gl::Buffer command_;
    gl::Readback length_;
    bool listed_ = false;
    int count_ = 0;
    int verticesEach_ = 0;
    int batch_ = 1;
};

}  // namespace murmur
