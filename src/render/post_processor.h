#pragma once

#include "base/pixel_format.h"
#include "render/glow.h"

namespace murmur {

/// A tile before its flock and its backdrop have been joined.
struct Layers {
    const Target* flock = nullptr;  ///< With trails; premultiplied, and of any brightness.
    const Target* backdrop = nullptr;
};

/// The mean of what is drawn while the shutter is open.
class MeanPicture {
public:
    explicit MeanPicture(DrawPrograms& programs) : programs_(programs) {}

    /// Index 0 starts a new one.
    const Target& add(const Target& moment, int index, int count);

private:
    DrawPrograms& programs_;
    Target sum_;
};

/// Adds the glow, applies the exposure and the tone curve, joins the layers, and dithers, into the bound
/// framebuffer.
void develop(DrawPrograms& programs, const Layers& layers, const Glow& glow, const Scene& scene,
             const Tile& tile, PixelFormat format);

}  // namespace murmur
