#include "device/buffer.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/error.h"
#include "device/driver.h"

namespace murmur::device {

Handle allocated(Object* object, std::size_t bytes) {
    if (object != nullptr) return Handle(object);
    requireContext();
    throw RunError("the graphics device has no room for another {} MiB; try fewer boids or a smaller picture",
                   (bytes >> 20) + 1);
}

void await(const Handle& pending) {
    if (!isDone(pending.get())) waitFor(pending.get());
    requireContext();
}

Buffer::Buffer(std::size_t bytes, Texel texel, const void* contents) {
    // No buffer is smaller than the widest texel.
    std::array<std::byte, 16> padded{};
    if (contents != nullptr && bytes < padded.size()) contents = std::memcpy(padded.data(), contents, bytes);
    size_ = std::max(bytes, padded.size());
    buffer_ = allocated(createBuffer(size_, texel, contents), size_);
}

void Buffer::reserve(std::size_t bytes, Texel texel) {
    if (bytes > size_ || size_ == 0) *this = Buffer(bytes, texel);
}

void Buffer::write(std::size_t offset, std::span<const std::byte> bytes) const {
    if (!bytes.empty()) writeBuffer(object(), offset, bytes.data(), bytes.size());
}

void Buffer::discard() const {
    if (buffer_) discardBuffer(object());
}

void Buffer::copyFrom(const Buffer& other, std::size_t bytes, std::size_t toOffset) const {
    if (bytes > 0) copyBuffer(other.object(), object(), toOffset, bytes);
}

void Readback::read(std::size_t offset, std::span<std::byte> bytes) const {
    await(copy_);
    takeReadback(copy_.get(), offset, bytes.data(), bytes.size());
    requireContext();
}

}  // namespace murmur::device
