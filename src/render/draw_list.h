#pragma once

#include <glm/vec4.hpp>

#include "gl/prefix_sum.h"
#include "render/draw_programs.h"

namespace murmur {

/// Draws the boids in view, in order of index and many to an instance. Without compute
/// shaders the flock must already be in order of index, and all of it is drawn.
class DrawList {
public:
    explicit DrawList(DrawPrograms& programs);

    /// Selects the boids for a Sprite, Mesh or Stroke, and gives its program for the caller's uniforms.
    /// `species` has a bit for each that is wanted.
    gl::Program& prepare(Drawing drawing, std::uint32_t count, int verticesEach, unsigned species = 0xFF);
    /// Each covers about this many pixels. If they could all take too long for one draw, this waits to hear
    /// how many were selected, and draws them in pieces.
    void draw(const gl::Program& program, double pixelsEach);

    /// The plain way, to measure against: every boid in storage order, one to an instance.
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
