#include "gpu/map_buffers.h"

#include "world/obstacle_field.h"
#include "world/shape_field.h"
#include "world/terrain.h"

namespace murmur {

void MapBuffers::require(const StepInputs& inputs) {
    // A map that the scene no longer has is freed, since it may take tens of megabytes.
    if (inputs.terrain != terrain_) {
        device::Buffer slopes =
            inputs.terrain ? device::Buffer(inputs.terrain->slopes, device::Texel::Uint) : device::Buffer();
        heights_ =
            inputs.terrain ? device::Buffer(inputs.terrain->heights, device::Texel::Uint) : device::Buffer();
        slopes_ = std::move(slopes);
        terrain_ = inputs.terrain;
    }
    if (inputs.field != field_) {
        fieldWords_ =
            inputs.field ? device::Buffer(inputs.field->words, device::Texel::Uvec2) : device::Buffer();
        field_ = inputs.field;
    }
    if (inputs.shape != shape_) {
        shapeWords_ =
            inputs.shape ? device::Buffer(inputs.shape->words, device::Texel::Uint) : device::Buffer();
        shape_ = inputs.shape;
    }
    if (inputs.pictures != pictures_) {
        texels_ =
            inputs.pictures ? device::Buffer(inputs.pictures->words, device::Texel::Uint) : device::Buffer();
        pictures_ = inputs.pictures;
    }
}

void MapBuffers::bind() const {
    slopes_.bindTexture(SLOPES_UNIT);
    heights_.bindTexture(HEIGHTS_UNIT);
    fieldWords_.bindTexture(FIELD_UNIT);
    shapeWords_.bindTexture(SHAPE_UNIT);
    texels_.bindTexture(PICTURES_UNIT);
}

}  // namespace murmur
