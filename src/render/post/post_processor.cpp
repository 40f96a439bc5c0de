#include "render/post/post_processor.h"

namespace murmur {

const Target& ShutterAverage::add(const Target& moment, int index, int count) {
    sum_.require({moment.format().width, moment.format().height, device::Format::Rgba32Float});
    sum_.bind();
    const device::Program& program = programs_.use(Drawing::Weigh);
    moment.texture().bind(kFirstUnit);
    program.set("moment", kFirstUnit);
    program.set("weight", 1 / static_cast<float>(count));
    coverTile(index > 0 ? kSummed : device::Blend());
    return sum_;
}

void postProcess(DrawPrograms& programs, const Layers& layers, const Glow& glow, const Scene& scene,
                 const Tile& tile, PixelFormat format) {
    const int extras = (format.hasAlpha ? EXTRA_ALPHA : 0) | (layers.backdrop == nullptr ? EXTRA_BLANK : 0);
    programs.select({.lighting = programs.variant().lighting, .extras = extras});
    const device::Program& program = programs.use(Drawing::Finish);
    layers.flock->texture().bind(kFirstUnit);
    if (layers.backdrop != nullptr) layers.backdrop->texture().bind(kSecondUnit);
    glow.texture().bind(kThirdUnit);
    program.set("layer", kFirstUnit);
    program.set("backdrop", kSecondUnit);
    program.set("glow", kThirdUnit);
    program.set("corner", glm::vec2(tile.left, tile.top + tile.height));
    program.set("glowScale", glow.scale());
    program.set("glowAmount", static_cast<float>(scene[key::view_glow]));
    program.set("exposure", static_cast<float>(scene[key::view_exposure]));
    program.set("rollsOff", scene[key::view_tone] == "film" ? 1 : 0);
    program.set("levelOfColor", 1 / static_cast<float>((1 << format.bits) - 1));
    coverTile();
}

}  // namespace murmur
