#pragma once

#include "device/buffer.h"
#include "step/step_inputs.h"

namespace murmur {

/// The terrain, the obstacle field, the shape and a rule's pictures on the GPU.
class MapBuffers {
public:
    /// Uploads the maps that have changed. If an upload throws, the earlier map is kept.
    void require(const StepInputs& inputs);
    void bind() const;

private:
    std::shared_ptr<const Terrain> terrain_;
    device::Buffer slopes_;
    device::Buffer heights_;
    std::shared_ptr<const ObstacleField> field_;
    device::Buffer fieldWords_;
    std::shared_ptr<const ShapeField> shape_;
    device::Buffer shapeWords_;
    std::shared_ptr<const PictureTable> pictures_;
    device::Buffer texels_;
};

}  // namespace murmur
