#pragma once

#include "gl/objects.h"
#include "step/step_inputs.h"

namespace murmur {

/// The terrain, the obstacle field and the shape on the GPU.
class MapBuffers {
public:
    /// Uploads the maps that have changed. If an upload throws, the earlier map is kept.
    void require(const StepInputs& inputs);
    void bind() const;

private:
    std::shared_ptr<const Terrain> terrain_;
    gl::Buffer slopes_;
    gl::Buffer heights_;
    std::shared_ptr<const ObstacleField> field_;
    gl::Buffer fieldWords_;
    std::shared_ptr<const ShapeField> shape_;
    gl::Buffer shapeWords_;
};

}  // namespace murmur
