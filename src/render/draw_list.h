#pragma once

#include "device/prefix_sum.h"
#include "gpu/flock_buffers.h"
#include "render/draw_programs.h"
#include "render/figures.h"

namespace murmur {

/// The boids that one draw shows.
struct DrawList {
    /// The values match `purpose` in cull.comp.
    enum class Purpose { Sprites, Meshes, All, Wrapped, AllByIndex };

    Purpose purpose = Purpose::Sprites;
    int count = 0;  ///< The size of the whole flock, or a bound on it.
    const device::Buffer* census = nullptr;
    const Figure* figure = nullptr;  ///< Null if a boid is one triangle.
    int batch = 1;                   ///< The boids in an instance.
    bool isCulled = false;           ///< If false, every boid is drawn and the buffers are unused.
    device::Buffer order;
    device::Buffer command;

    [[nodiscard]] int elementsEach() const { return figure != nullptr ? figure->elementCount : 3; }
    /// Gives the list to the program in use, which must include draw/list.glsl.
    void bind(const device::Program& program) const;
};

/// Lists the boids in view, and draws them in index order and many per instance. Without compute shaders, the
/// flock must already be in index order and nothing is culled.
class DrawLister {
public:
    explicit DrawLister(DrawPrograms& programs) : programs_(programs), prefixSum_(programs.library()) {}

    /// Meshes need a `figure`, which must stay valid until the list is drawn.
    void fill(DrawList& list, DrawList::Purpose purpose, const FlockBuffers& flock,
              const Figure* figure = nullptr);
    /// `program` must be in use. `pixelsEach` estimates the pixels that one boid covers. If the whole flock
    /// could take too long for one draw, this waits to read back how many boids were selected, and draws them
    /// in batches.
    static void draw(const DrawList& list, const device::Program& program, double pixelsEach,
                     device::DrawCall state);

    /// Draws every boid in storage order, one per instance, as a baseline for benchmarks.
    bool plain = false;
    /// Storage order keeps neighbours together, which suits caches, but it changes with every step.
    bool keepsStorageOrder = false;
    /// If true, every boid is drawn, in storage order, until the programs that list them have been built.
    bool neverWaits = false;

private:
    bool isReady();
    void cull(DrawList& list, const FlockBuffers& flock);

    DrawPrograms& programs_;
    device::PrefixSum prefixSum_;
    device::Buffer slotOfIndex_;
    device::Buffer marks_;
    device::Buffer counts_;
    device::Buffer markStarts_;
};

}  // namespace murmur
