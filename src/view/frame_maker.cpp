#include "view/frame_maker.h"

#include "render/view_block.h"

namespace murmur {

Frame FrameMaker::frameOf(Simulation& simulation) {
    const Scene& scene = simulation.scene();
    return {scene,
            buffersOf(simulation),
            simulation.stepCount(),
            simulation.runVersion(),
            showsRelief(scene) ? simulation.terrain() : nullptr,
            simulation.field()};
}

const FlockBuffers& FrameMaker::buffersOf(Simulation& simulation) {
    if (const FlockBuffers* inPlace = simulation.backend().buffers()) {
        if (copiedVersion_) copy_ = {};
        copiedVersion_.reset();
        return *inPlace;
    }
    if (copiedVersion_ == simulation.flockVersion()) return copy_;
    const Flock& flock = simulation.flock();
    const int texelsEach = flock.dimensions() == 2 ? 1 : 2;
    const std::int64_t most = largestBufferTexture_ / texelsEach;
    if (flock.count() > most) throw RunError("this driver can draw at most {} boids", most);
    if (flock.shape() != copy_.shape || flock.count() >= copy_.room)
        copy_ = FlockBuffers(flock.shape(), flock.count() + 4096);
    simulation.backend().readHistory(history_);
    copy_.discard();
    copy_.append(flock, &history_);
    copiedVersion_ = simulation.flockVersion();
    return copy_;
}

}  // namespace murmur
