#pragma once

#include "device/buffer.h"
#include "export/picture.h"

namespace murmur {

/// A 2D texture that is clamped at its edges, and filtered linearly unless it holds integers.
class Texture {
public:
    Texture() = default;
    Texture(int width, int height, device::Format format, const void* pixels, bool hasMipmaps = false);
    /// Uploads an 8-bit RGB picture, with its top row first.
    explicit Texture(const Picture& picture);

    void bind(int unit) const { device::bindTexture(object(), unit); }
    [[nodiscard]] const device::Object* object() const { return texture_.get(); }

private:
    friend class Target;
    device::Handle texture_;
};

/// A render target, with colour and optional depth.
class Target {
public:
    struct Format {
        int width = 0;
        int height = 0;
        device::Format color = device::Format::Rgba8;
        bool depth = false;
        int samples = 0;  ///< If not 0, there is no texture to read.

        bool operator==(const Format&) const = default;
    };
    enum class Parts { Color, Depth, All };

    /// Reallocates the target if its format differs, and returns whether it did. That makes it transparent,
    /// unless it holds integers.
    bool require(const Format& format);
    void bind() const;
    /// Copies to a target of the same size, and leaves that bound.
    void copyTo(const Target& other, Parts parts) const;

    /// Clears the target to transparent, and leaves it bound.
    void clear() const;
    /// Returns a target with a readable texture: this one, or if it is multisampled, its resolve in `spare`.
    const Target& resolved(Target& spare) const;

    [[nodiscard]] const Format& format() const { return format_; }
    [[nodiscard]] const Texture& texture() const { return texture_; }

private:
    Format format_;
    Texture texture_;
};

}  // namespace murmur
