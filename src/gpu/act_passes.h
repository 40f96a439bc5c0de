#pragma once

#include "gpu/flock_buffers.h"
#include "gpu/kernel_cache.h"

namespace murmur {

/// The buffers in which a step records a rule's acts, and the passes that carry them out: takes, deposits and
/// the cells' update, and then deaths and births. Each pass needs the step's uniforms to be bound.
class ActPasses {
public:
    /// `flock` must outlive this.
    ActPasses(std::shared_ptr<KernelCache> kernels, FlockBuffers& flock)
        : kernels_(std::move(kernels)), flock_(flock) {}

    /// Throws InputError if one of the buffers would be larger than `mostBytes`.
    void reserve(const StepInputs& inputs, std::size_t mostBytes);
    /// Puts the flock's ids on the GPU, where steps will change them, and returns firstIdRank.
    std::uint32_t beginLife();

    /// These bind what sim/claim.comp and sim/step.comp need for acts, in place of the sort's ranks and
    /// counts.
    void bindForClaims();
    void bindForStep(const StepInputs& inputs);

    void changeCells(const StepInputs& inputs);
    /// Leaves the new census in the flock's buffer. `spareTags` is swapped with the flock's tags.
    void turnOver(const StepInputs& inputs, device::Buffer& spareTags);
    /// Call this when a step has run to its end, by which time the passes have withdrawn every claim.
    void endStep() { hasStaleClaims_ = false; }

private:
    std::shared_ptr<KernelCache> kernels_;
    FlockBuffers& flock_;

    device::Buffer claims_;
    bool hasStaleClaims_ = true;
    device::Buffer keptSums_;
    device::Buffer records_;   ///< As shaders/sim/act_records.glsl describes.
    device::Buffer children_;  ///< Each child's motion, by its parent's slot.
    device::Buffer deposits_;
    device::Buffer spareCells_;
    CellLayout spareGrid_;
    device::Buffer markCounts_;
    device::Buffer markStarts_;
    device::Buffer moves_;  ///< As shaders/life/census.glsl describes.
    device::Buffer spareIds_;
    bool hasIdRanks_ = false;
};

}  // namespace murmur
