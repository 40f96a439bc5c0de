#pragma once

#include <span>
#include <vector>

#include "bindings.glsl"
#include "device/calls.h"

namespace murmur::device {

/// Takes ownership of what a create call returned for `bytes` of memory. Throws RunError if that is null.
Handle allocated(Object* object, std::size_t bytes);

/// A buffer, which shaders can also read as a buffer texture. They write to storage blocks but read by
/// texelFetch, which is much faster on llvmpipe. Also, a vertex shader may not support storage blocks.
class Buffer {
public:
    Buffer() = default;
    /// Throws RunError if there is no memory for it.
    Buffer(std::size_t bytes, Texel texel, const void* contents = nullptr);
    template <class Item>
    Buffer(const std::vector<Item>& items, Texel texel)
        : Buffer(items.size() * sizeof(Item), texel, items.data()) {}

    /// Grows the buffer to at least `bytes`. Growing discards the contents.
    void reserve(std::size_t bytes, Texel texel);
    void write(std::size_t offset, std::span<const std::byte> bytes) const;
    /// Orphans the contents, so that the next write need not wait for draws that still read them.
    void discard() const;
    /// Copies the first `bytes` of `other`.
    void copyFrom(const Buffer& other, std::size_t bytes, std::size_t toOffset = 0) const;
    /// Needs a device that computes.
    void clear(std::size_t offset, std::size_t bytes) const { clearBuffer(object(), offset, bytes); }

    void bindTexture(int unit) const { bindBuffer(object(), BufferUse::Texture, unit); }
    void bindStorage(int binding) const { bindBuffer(object(), BufferUse::Storage, binding); }
    void bindUniforms(int binding) const { bindBuffer(object(), BufferUse::Uniforms, binding); }

    [[nodiscard]] const Object* object() const { return buffer_.get(); }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    Handle buffer_;
    std::size_t size_ = 0;
};

/// A copy of part of a buffer, on its way to the host.
class Readback {
public:
    /// Starts the copy, without waiting for it.
    Readback(const Buffer& from, std::size_t offset, std::size_t bytes)
        : copy_(allocated(startReadback(from.object(), offset, bytes), bytes)) {}

    [[nodiscard]] bool isReady() const { return isDone(copy_.get()); }
    /// Waits for the copy, and reads from it.
    void read(std::size_t offset, std::span<std::byte> bytes) const;

private:
    Handle copy_;
};

/// Waits for a fence, a readback or a build. Throws ContextLost.
void await(const Handle& pending);

/// Waits for all the work so far.
inline void finish() {
    await(Handle(placeFence()));
}

}  // namespace murmur::device
