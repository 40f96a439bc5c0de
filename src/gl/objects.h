#pragma once

// OpenGL objects that free themselves. Their context must be current whenever they are used.

#include <glad/gl.h>

#include <cstddef>
#include <span>
#include <utility>
#include <vector>
#include "bindings.glsl"
#include "platform/non_copyable.h"

namespace murmur::gl {

/// Textures are set up on a unit that no shader reads, so that making one never undoes a binding.
constexpr GLenum kScratchUnit = GL_TEXTURE15;

/// `Generate` and `Delete` are the loader's pointers, such as glGenBuffers and glDeleteBuffers.
template <auto& Generate, auto& Delete>
class Handle {
public:
    Handle() { Generate(1, &name_); }
    ~Handle() {
        if (name_ != 0) Delete(1, &name_);
    }
    Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using BufferHandle = Handle<glGenBuffers, glDeleteBuffers>;
using TextureHandle = Handle<glGenTextures, glDeleteTextures>;
using FramebufferHandle = Handle<glGenFramebuffers, glDeleteFramebuffers>;
using RenderbufferHandle = Handle<glGenRenderbuffers, glDeleteRenderbuffers>;
using VertexArray = Handle<glGenVertexArrays, glDeleteVertexArrays>;
using Query = Handle<glGenQueries, glDeleteQueries>;

/// A buffer, with a buffer texture to read it through. Shaders write to storage blocks but read by
/// texelFetch, which is much faster on llvmpipe. Also, a vertex shader may not support storage blocks.
class Buffer {
public:
    Buffer() = default;
    /// `texel` is a format such as GL_RGBA32UI. Throws RunError if there is no memory for it.
    Buffer(std::size_t bytes, GLenum texel, const void* data = nullptr);
    template <class Item>
    Buffer(const std::vector<Item>& items, GLenum texel)
        : Buffer(items.size() * sizeof(Item), texel, items.data()) {}

    /// Grows the buffer to at least `bytes`. Growing discards the contents.
    void reserve(std::size_t bytes, GLenum texel);
    void write(std::size_t offset, std::span<const std::byte> bytes) const;
    /// Orphans the contents, so that the next write need not wait for draws that still read them.
    void discard() const;
    /// Copies the first `bytes` of `other`.
    void copyFrom(const Buffer& other, std::size_t bytes, std::size_t toOffset = 0) const;
    /// Needs OpenGL 4.3.
    void clear(std::size_t offset, std::size_t bytes) const;

    void bindTexture(int unit) const;
    void bindStorage(int binding) const { glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, name()); }
    void bindUniforms(int binding) const { glBindBufferBase(GL_UNIFORM_BUFFER, binding, name()); }

    [[nodiscard]] GLuint name() const { return buffer_.name(); }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    BufferHandle buffer_;
    TextureHandle texture_;
    std::size_t size_ = 0;
};

/// Reads a buffer through a copy. Drivers move a buffer that is read directly out of the device's memory.
class Readback {
public:
    /// Starts the copy, without waiting for it.
    void copy(const Buffer& from, std::size_t offset, std::size_t bytes);
    /// Waits for the copy, and reads from it.
    void read(std::size_t offset, std::span<std::byte> bytes) const;

private:
    BufferHandle copy_;
    std::size_t size_ = 0;
};

/// Marks a point in the command stream, to ask later whether the GPU has passed it.
class Fence : NonCopyable {
public:
    ~Fence() { glDeleteSync(sync_); }

    void place() { glDeleteSync(std::exchange(sync_, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0))); }
    [[nodiscard]] bool passed() const {
        return sync_ == nullptr ||
               glClientWaitSync(sync_, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
    }
    void wait() const;

private:
    GLsync sync_ = nullptr;
};

/// Throws RunError if the allocation just made, of `bytes`, failed.
void requireAllocated(std::size_t bytes);

}  // namespace murmur::gl
