#include <array>

#include "device/opengl/objects.h"

namespace murmur::device {
namespace {

struct GlFormat {
    GLenum storage;
    GLenum channels;
    GLenum type;
};

/// These are in the order of the Format enum.
constexpr auto kFormats = std::to_array<GlFormat>({{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                                   {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
                                                   {GL_RGBA16F, GL_RGBA, GL_FLOAT},
                                                   {GL_RGBA32F, GL_RGBA, GL_FLOAT},
                                                   {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
                                                   {GL_R32F, GL_RED, GL_FLOAT}});

struct GlTexture : Object {
    GlTexture(int columns, int rows) : width(columns), height(rows) {}
    ~GlTexture() override {
        glDeleteFramebuffers(1, &framebuffer);
        glDeleteRenderbuffers(1, &samples);
        glDeleteRenderbuffers(1, &depth);
        glDeleteTextures(1, &name);
    }

    void define(Format format, const void* pixels) {
        const auto [storage, channels, type] = kFormats[static_cast<int>(format)];
        glGenTextures(1, &name);
        glActiveTexture(kScratchUnit);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(storage), width, height, 0, channels, type, pixels);
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            glTexParameteri(GL_TEXTURE_2D, filter, format == Format::Rgba32Uint ? GL_NEAREST : GL_LINEAR);
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    }

    int width;
    int height;
    // Only a target has these.
    GLuint framebuffer = 0;
    GLuint samples = 0;
    GLuint depth = 0;
};

GLuint framebufferOf(const Object* target) {
    return target != nullptr ? static_cast<const GlTexture*>(target)->framebuffer : 0;
}

void blit(const Object* from, const Object* to, std::array<int, 4> area, GLbitfield buffers) {
    const auto& source = *static_cast<const GlTexture*>(from);
    const auto [left, bottom, width, height] = area;
    const bool isScaled = width != source.width || height != source.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebufferOf(to));
    glBlitFramebuffer(0, 0, source.width, source.height, left, bottom, left + width, bottom + height, buffers,
                      isScaled ? GL_LINEAR : GL_NEAREST);
    bindTarget(to);
}

}  // namespace

Object* createTexture(int width, int height, Format format, const void* pixels, bool hasMipmaps) {
    auto texture = std::make_unique<GlTexture>(width, height);
    texture->define(format, pixels);
    if (hasMipmaps) {
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    }
    return unlessOutOfMemory(std::move(texture));
}

Object* createTarget(int width, int height, Format format, bool hasDepth, int samples) {
    auto target = std::make_unique<GlTexture>(width, height);
    glGenFramebuffers(1, &target->framebuffer);
    bindTarget(target.get());
    const auto attach = [&](GLuint& buffer, GLenum storage, GLenum point) {
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, storage, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
    };
    if (samples > 0) {
        attach(target->samples, kFormats[static_cast<int>(format)].storage, GL_COLOR_ATTACHMENT0);
    } else {
        target->define(format, nullptr);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->name, 0);
    }
    if (hasDepth) attach(target->depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) target.reset();
    return unlessOutOfMemory(std::move(target));
}

void bindTexture(const Object* texture, int unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, nameOf(texture));
}

void bindTarget(const Object* target) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebufferOf(target));
}

void setViewport(int left, int bottom, int width, int height) {
    glViewport(left, bottom, width, height);
}

void clearColor(float alpha) {
    glClearColor(0, 0, 0, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
}

void clearDepth() {
    glClear(GL_DEPTH_BUFFER_BIT);
}

void copyTarget(const Object* from, const Object* to, bool color, bool depth) {
    const auto& source = *static_cast<const GlTexture*>(from);
    blit(from, to, {0, 0, source.width, source.height},
         (color ? GL_COLOR_BUFFER_BIT : 0) | (depth ? GL_DEPTH_BUFFER_BIT : 0));
}

void showTarget(const Object* target, int left, int bottom, int width, int height) {
    blit(target, nullptr, {left, bottom, width, height}, GL_COLOR_BUFFER_BIT);
}

void readPixels(int width, int height, int bits, void* to) {
    glReadPixels(0, 0, width, height, GL_RGBA, bits == 8 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT, to);
}

void present() {}

}  // namespace murmur::device
