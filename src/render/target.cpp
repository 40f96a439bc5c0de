#include "render/target.h"

#include "base/error.h"

namespace murmur {

void Texture::define(int width, int height, GLenum storage, GLenum format, GLenum type,
                     const void* pixels) const {
    glActiveTexture(gl::kScratchUnit);
    glBindTexture(GL_TEXTURE_2D, name());
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(storage), width, height, 0, format, type, pixels);
    gl::requireAllocated(std::size_t{4} * width * height);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, format == GL_RGBA_INTEGER ? GL_NEAREST : GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
}

void Texture::makeMipmaps() {
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
}

void Texture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, name());
}

bool Target::require(const Format& format) {
    if (format == format_) return false;
    *this = Target();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
    const auto attach = [&](const gl::RenderbufferHandle& buffer, GLenum storage, GLenum point) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, format.samples, storage, format.width,
                                         format.height);
        gl::requireAllocated(std::size_t{16} * format.width * format.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer.name());
    };
    const bool isInteger = format.color == GL_RGBA32UI;
    if (format.samples > 0) {
        attach(samples_, format.color, GL_COLOR_ATTACHMENT0);
    } else {
        texture_.define(format.width, format.height, format.color, isInteger ? GL_RGBA_INTEGER : GL_RGBA,
                        isInteger ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, nullptr);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
    if (format.depth) attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw RunError("the driver cannot draw a picture of {} x {}", format.width, format.height);
    }
    format_ = format;
    if (!isInteger) clear();
    return true;
}

void Target::clear() const {
    bind();
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

const Target& Target::resolved(Target& spare) const {
    if (format_.samples == 0) return *this;
    spare.require({format_.width, format_.height, format_.color});
    copyTo(spare.framebuffer(), GL_COLOR_BUFFER_BIT);
    return spare;
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
    glViewport(0, 0, format_.width, format_.height);
}

void Target::copyTo(GLuint framebuffer, GLbitfield buffers) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, this->framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, format_.width, format_.height, 0, 0, format_.width, format_.height, buffers,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, format_.width, format_.height);
}

}  // namespace murmur
