#include <array>

#include "device/opengl/objects.h"

namespace murmur::device {
namespace {

/// These are in the order of the Texel enum.
constexpr std::array<GLenum, 4> kTexelFormats = {GL_R32UI, GL_RG32UI, GL_RGBA32UI, GL_RGBA32F};

struct GlBuffer : Object {
    explicit GlBuffer(std::size_t size) : bytes(static_cast<GLsizeiptr>(size)) {
        glGenBuffers(1, &name);
        glGenTextures(1, &texture);
    }
    ~GlBuffer() override {
        glDeleteTextures(1, &texture);
        glDeleteBuffers(1, &name);
    }

    void allocate(const void* contents) const {
        glBindBuffer(GL_COPY_WRITE_BUFFER, name);
        glBufferData(GL_COPY_WRITE_BUFFER, bytes, contents, GL_DYNAMIC_DRAW);
    }

    GLsizeiptr bytes;
    GLuint texture = 0;
};

/// Drivers move a buffer that is read directly out of the device's memory, so it is read through a copy.
struct GlReadback : GlFence {
    GlReadback() { glGenBuffers(1, &name); }
    ~GlReadback() override { glDeleteBuffers(1, &name); }
};

void copyRange(const Object* from, std::size_t fromOffset, const Object* to, std::size_t toOffset,
               std::size_t bytes) {
    glBindBuffer(GL_COPY_READ_BUFFER, from->name);
    glBindBuffer(GL_COPY_WRITE_BUFFER, to->name);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(fromOffset),
                        static_cast<GLintptr>(toOffset), static_cast<GLsizeiptr>(bytes));
}

}  // namespace

Object* createBuffer(std::size_t bytes, Texel texel, const void* contents) {
    auto buffer = std::make_unique<GlBuffer>(bytes);
    buffer->allocate(contents);
    glActiveTexture(kScratchUnit);
    glBindTexture(GL_TEXTURE_BUFFER, buffer->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, kTexelFormats[static_cast<int>(texel)], buffer->name);
    return unlessOutOfMemory(std::move(buffer));
}

void writeBuffer(const Object* buffer, std::size_t offset, const void* from, std::size_t bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes),
                    from);
}

void discardBuffer(const Object* buffer) {
    static_cast<const GlBuffer*>(buffer)->allocate(nullptr);
}

void copyBuffer(const Object* from, const Object* to, std::size_t toOffset, std::size_t bytes) {
    copyRange(from, 0, to, toOffset, bytes);
}

void clearBuffer(const Object* buffer, std::size_t offset, std::size_t bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, static_cast<GLintptr>(offset),
                         static_cast<GLsizeiptr>(bytes), GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

void bindBuffer(const Object* buffer, BufferUse use, int slot) {
    if (use != BufferUse::Texture)
        return glBindBufferBase(use == BufferUse::Storage ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER,
                                slot, nameOf(buffer));
    glActiveTexture(GL_TEXTURE0 + slot);
    glBindTexture(GL_TEXTURE_BUFFER, buffer != nullptr ? static_cast<const GlBuffer*>(buffer)->texture : 0);
}

Object* startReadback(const Object* buffer, std::size_t offset, std::size_t bytes) {
    auto readback = std::make_unique<GlReadback>();
    glBindBuffer(GL_COPY_WRITE_BUFFER, readback->name);
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_READ);
    GlReadback* const made = readback.get();
    if (unlessOutOfMemory(std::move(readback)) == nullptr) return nullptr;
    copyRange(buffer, offset, made, 0, bytes);
    made->place();
    return made;
}

void takeReadback(const Object* readback, std::size_t offset, void* to, std::size_t bytes) {
    glBindBuffer(GL_COPY_READ_BUFFER, readback->name);
    glGetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes),
                       to);
}

}  // namespace murmur::device
