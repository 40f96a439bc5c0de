#include "gpu/map_buffers.h"

#include "sim/obstacle_field.h"
#include "sim/shape_field.h"
#include "sim/terrain.h"

namespace murmur {
namespace {

gl::Buffer bufferOf(const std::vector<std::uint32_t>& words, GLenum texel = GL_R32UI) {
    return {words.size() * sizeof(std::uint32_t), texel, words.data()};
}

}  // namespace

void MapBuffers::require(const StepInputs& inputs) {
    if (inputs.terrain && inputs.terrain != terrain_) {
        gl::Buffer slopes = bufferOf(inputs.terrain->slopes);
        heights_ = bufferOf(inputs.terrain->heights);
        slopes_ = std::move(slopes);
        terrain_ = inputs.terrain;
    }
    if (inputs.field && inputs.field != field_) {
        fieldWords_ = bufferOf(inputs.field->words, GL_RG32UI);
        field_ = inputs.field;
    }
    if (inputs.shape && inputs.shape != shape_) {
        shapeWords_ = bufferOf(inputs.shape->words);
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
