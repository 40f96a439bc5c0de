#pragma once

#include "device/driver.h"
#include "dialect/rule_inputs.h"
#include "render/frame.h"
#include "sim/simulation.h"

namespace murmur {

/// Makes the frames of one simulation for the renderer. A flock that is not on the GPU is uploaded.
class FrameMaker {
public:
    /// Returns the frame at `blend` through the last step, valid until the next step, command or call.
    Frame frameOf(Simulation& simulation, double blend = 1);

private:
    const FlockBuffers& buffersOf(Simulation& simulation);
    void paint(Simulation& simulation);
    const LinkBuffer& linksWithin(Simulation& simulation, double reach);
    const Scenery& sceneryOf(const Simulation& simulation);

    std::int64_t largestBufferTexture_ = device::queryDriver().largestBufferTexture;
    FlockBuffers copy_;
    History history_;
    std::optional<std::uint64_t> copiedVersion_;
    std::vector<Paint> paints_;
    std::vector<CellPaint> cellPaints_;
    std::optional<std::uint64_t> paintedVersion_;
    LinkBuffer links_;
    std::optional<std::uint64_t> linkedVersion_;
    double linkedReach_ = 0;
    bool hasToldOfLinks_ = false;
    Scene tracked_;
    Scenery scenery_;
    std::optional<std::uint64_t> sceneryVersion_;
};

}  // namespace murmur
