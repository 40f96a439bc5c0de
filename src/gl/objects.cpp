#include "gl/objects.h"

#include <algorithm>

#include "base/error.h"
#include "gl/driver.h"

namespace murmur::gl {

namespace {

/// This is GL_CONTEXT_LOST from OpenGL 4.5. glGetError() may keep returning it forever.
constexpr GLenum kContextLostError = 0x0507;

}  // namespace

void requireAllocated(std::size_t bytes) {
    requireContext();
    bool failed = false;
    for (GLenum error = glGetError(); error != GL_NO_ERROR && error != kContextLostError;
         error = glGetError())
        failed = failed || error == GL_OUT_OF_MEMORY;
    if (failed)
        throw RunError(
            "the graphics device has no room for another {} MiB; try fewer boids or a smaller picture",
            (bytes >> 20) + 1);
}

Buffer::Buffer(std::size_t bytes, GLenum texel, const void* data) : size_(std::max<std::size_t>(bytes, 16)) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(size_), nullptr, GL_DYNAMIC_DRAW);
    requireAllocated(size_);
    if (data != nullptr) write(0, {static_cast<const std::byte*>(data), bytes});
    glActiveTexture(kScratchUnit);
    glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, texel, name());
}

void Buffer::reserve(std::size_t bytes, GLenum texel) {
    if (bytes > size_ || size_ == 0) *this = Buffer(bytes, texel);
}

void Buffer::write(std::size_t offset, std::span<const std::byte> bytes) const {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
}

void Buffer::discard() const {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(size_), nullptr, GL_DYNAMIC_DRAW);
}

void Buffer::copyFrom(const Buffer& other, std::size_t bytes, std::size_t toOffset) const {
    glBindBuffer(GL_COPY_READ_BUFFER, other.name());
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, static_cast<GLintptr>(toOffset),
                        static_cast<GLsizeiptr>(bytes));
}

void Buffer::clear(std::size_t offset, std::size_t bytes) const {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, static_cast<GLintptr>(offset),
                         static_cast<GLsizeiptr>(bytes), GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

void Buffer::bindTexture(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, size_ == 0 ? 0 : texture_.name());
}

void Readback::copy(const Buffer& from, std::size_t offset, std::size_t bytes) {
    glBindBuffer(GL_COPY_READ_BUFFER, from.name());
    glBindBuffer(GL_COPY_WRITE_BUFFER, copy_.name());
    if (bytes > size_) {
        glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_READ);
        requireAllocated(bytes);
        size_ = bytes;
    }
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), 0,
                        static_cast<GLsizeiptr>(bytes));
}

void Readback::read(std::size_t offset, std::span<std::byte> bytes) const {
    glBindBuffer(GL_COPY_READ_BUFFER, copy_.name());
    glGetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
    requireContext();
}

void Fence::wait() const {
    constexpr GLuint64 kNanoseconds = 100'000'000;
    while (sync_ != nullptr &&
           glClientWaitSync(sync_, GL_SYNC_FLUSH_COMMANDS_BIT, kNanoseconds) == GL_TIMEOUT_EXPIRED)
        requireContext();
    requireContext();
}

}  // namespace murmur::gl
