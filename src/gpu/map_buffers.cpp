#include "gpu/map_buffers.h"

#include "world/obstacle_field.h"
#include "world/shape_field.h"
#include "world/terrain.h"

namespace murmur {

void MapBuffers::require(const StepInputs& inputs) {
    // A map that the scene no longer has is freed, since it may take tens of megabytes.
    if (inputs.terrain != terrain_) {
        gl::Buffer slopes = inputs.terrain ? gl::Buffer(inputs.terrain->slopes, GL_R32UI) : gl::Buffer();
        heights_ = inputs.terrain ? gl::Buffer(inputs.terrain->heights, GL_R32UI) : gl::Buffer();
        slopes_ = std::move(slopes);
        terrain_ = inputs.terrain;
    }
    if (inputs.field != field_) {
        fieldWords_ = inputs.field ? gl::Buffer(inputs.field->words, GL_RG32UI) : gl::Buffer();
        field_ = inputs.field;
    }
    if (inputs.shape != shape_) {
        shapeWords_ = inputs.shape ? gl::Buffer(inputs.shape->words, GL_R32UI) : gl::Buffer();
        shape_ = inputs.shape;
    }
}

void MapBuffers::bind() const {
    slopes_.bindTexture(SLOPES_UNIT);
    heights_.bindTexture(HEIGHTS_UNIT);
    fieldWords_.bindTexture(FIELD_UNIT);
    shapeWords_.bindTexture(SHAPE_UNIT);
}

}  // namespace murmur
