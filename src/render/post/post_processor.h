#pragma once

#include "export/picture.h"
#include "render/post/glow.h"

namespace murmur {

/// The flock and the backdrop of a tile, before they are composited.
struct Layers {
    const Target* flock = nullptr;     ///< Includes trails. It is premultiplied, with a high dynamic range.
    const Target* backdrop = nullptr;  ///< Null if it is blank, which finish.frag draws by itself.
};

/// Averages the pictures drawn while the shutter is open, for motion blur.
class ShutterAverage {
public:
    explicit ShutterAverage(DrawPrograms& programs) : programs_(programs) {}

    /// Adds picture `index` of `count`, and returns the running result. Index 0 starts a new average.
    const Target& add(const Target& moment, int index, int count);

private:
    DrawPrograms& programs_;
    Target sum_;
};

/// Adds the glow, applies the exposure and the tone curve, composites the layers and dithers. The result goes
/// to the bound framebuffer. The view block of the layers must still be bound.
void postProcess(DrawPrograms& programs, const Layers& layers, const Glow& glow, const Scene& scene,
                 const Tile& tile, PixelFormat format);

}  // namespace murmur
