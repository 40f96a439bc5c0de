#pragma once

#include "gl/prefix_sum.h"
#include "render/draw_programs.h"
#include "render/figures.h"

namespace murmur {

/// Draws the boids in view, in index order and many per instance. Without compute shaders, the flock must
/// already be in index order and nothing is culled.
class DrawList {
public:
    explicit DrawList(DrawPrograms& programs);

    /// The values match `purpose` in cull.comp.
    enum class Purpose { Sprites, Meshes, Strokes, WrappedStrokes };

    /// Selects the boids to draw, and returns the program for the caller to set its uniforms. Meshes need a
    /// `figure`, which must outlive the draw. For any other purpose, a boid is one triangle.
    gl::Program& prepare(Purpose purpose, std::uint32_t count, const Figure* figure = nullptr);
    /// `pixelsEach` estimates the pixels that one boid covers. If the whole flock could take too long for one
    /// draw, this waits to read back how many boids were selected, and draws them in batches.
    void draw(const gl::Program& program, double pixelsEach);

    /// Draws every boid in storage order, one per instance, as a baseline for benchmarks.
    bool plain = false;

private:
    void build(Purpose purpose);
    [[nodiscard]] int verticesEach() const { return figure_ != nullptr ? figure_->cornerCount : 3; }
    [[nodiscard]] int elementsEach() const { return figure_ != nullptr ? figure_->elementCount : 3; }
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
    const Figure* figure_ = nullptr;
    int batch_ = 1;
};

}  // namespace murmur
