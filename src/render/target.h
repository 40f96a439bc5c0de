#pragma once

#include "gl/objects.h"

namespace murmur {

/// A 2D texture that is clamped at its edges, and filtered linearly unless it holds integers.
class Texture {
public:
    /// `format` and `type` describe `pixels`, which may be null.
    void define(int width, int height, GLenum storage, GLenum format, GLenum type, const void* pixels) const;
    /// Generates mipmaps for the texture that was just defined.
    static void makeMipmaps();
    void bind(int unit) const;
    [[nodiscard]] GLuint name() const { return texture_.name(); }

private:
    gl::TextureHandle texture_;
};

/// A render target: a framebuffer with colour and optional depth.
class Target {
public:
    struct Format {
        int width = 0;
        int height = 0;
        GLenum color = GL_RGBA8;
        bool depth = false;
        int samples = 0;  ///< If not 0, there is no texture to read.

        bool operator==(const Format&) const = default;
    };

    /// Reallocates the target if its format differs, and returns whether it did. That makes it transparent,
    /// unless it is GL_RGBA32UI.
    bool require(const Format& format);
    void bind() const;
    /// Blits to a framebuffer of the same size, and leaves that bound.
    void copyTo(GLuint framebuffer, GLbitfield buffers) const;

    /// Clears the target to transparent, and leaves it bound.
    void clear() const;
    /// Returns a target with a readable texture: this one, or if it is multisampled, its resolve in `spare`.
    const Target& resolved(Target& spare) const;

    [[nodiscard]] const Format& format() const { return format_; }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }
    [[nodiscard]] const Texture& texture() const { return texture_; }

private:
    Format format_;
    gl::FramebufferHandle framebuffer_;
    Texture texture_;
    gl::RenderbufferHandle samples_;
    gl::RenderbufferHandle depth_;
};

}  // namespace murmur
