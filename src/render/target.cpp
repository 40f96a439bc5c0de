#include "render/target.h"

#include <algorithm>

#include "base/error.h"
#include "device/driver.h"

namespace murmur {

Texture::Texture(int width, int height, device::Format format, const void* pixels, bool hasMipmaps)
    : texture_(device::allocated(device::createTexture(width, height, format, pixels, hasMipmaps),
                                 std::size_t{4} * width * height)) {}

Texture::Texture(const Picture& picture) {
    const std::size_t pixels = picture.pixels.size() / 3;
    std::vector<std::uint8_t> rgba(4 * pixels, 255);
    for (std::size_t i = 0; i < pixels; ++i) std::copy_n(&picture.pixels[3 * i], 3, &rgba[4 * i]);
    *this = Texture(picture.width, picture.height, device::Format::Rgba8, rgba.data());
}

bool Target::require(const Format& format) {
    if (format == format_) return false;
    *this = Target();
    texture_.texture_.reset(
        device::createTarget(format.width, format.height, format.color, format.depth, format.samples));
    if (texture_.object() == nullptr) {
        device::requireContext();
        throw RunError("the graphics device has no room for a picture of {} x {}", format.width,
                       format.height);
    }
    format_ = format;
    if (format.color != device::Format::Rgba32Uint) clear();
    return true;
}

void Target::clear() const {
    bind();
    device::clearColor(0);
}

const Target& Target::resolved(Target& spare) const {
    if (format_.samples == 0) return *this;
    spare.require({format_.width, format_.height, format_.color});
    copyTo(spare, Parts::Color);
    return spare;
}

void Target::bind() const {
    device::bindTarget(texture_.object());
    device::setViewport(0, 0, format_.width, format_.height);
}

void Target::copyTo(const Target& other, Parts parts) const {
    device::copyTarget(texture_.object(), other.texture_.object(), parts != Parts::Depth,
                       parts != Parts::Color && format_.depth);
    other.bind();
}

}  // namespace murmur
