#include "gpu/map_buffers.h"

#include "world/obstacle_field.h"
#include "world/shape_field.h"
#include "world/terrain.h"

namespace murmur {
namespace {

gl::Buffer bufferOf(const std::vector<std::uint32_t>& words, GLenum texel = GL_R32UI) {
    return {words.size() * sizeof(std::uint32_t), texel, words.data()};
}

}  // namespace

void MapBuffers::require(const StepInputs& inputs) {
    // A map that the scene no longer has is let go, since it may be tens of megabytes.
    if (inputs.terrain != terrain_) {
        gl::Buffer slopes = inputs.terrain ? bufferOf(inputs.terrain->slopes) : gl::Buffer();
        heights_ = inputs.terrain ? bufferOf(inputs.terrain->heights) : gl::Buffer();
        slopes_ = std::move(slopes);
        terrain_ = inputs.terrain;
    }
    if (inputs.field != field_) {
        fieldWords_ = inputs.field ? bufferOf(inputs.field->words, GL_RG32UI) : gl::Buffer();
        field_ = inputs.field;
    }
    if (inputs.shape != shape_) {
        shapeWords_ = inputs.shape ? bufferOf(inputs.shape->words) : gl::Buffer();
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
