#include "render/post/glow.h"

#include <bit>

namespace murmur {
namespace {

constexpr unsigned kLongestLevel = 1024;
/// The light is shared equally among this many octaves of blur, counting down from the widest.
constexpr double kOctaves = 4;

int dividedUp(int pixels, int by) {
    return (pixels + by - 1) / by;
}

}  // namespace

void Glow::gather(const Target& layer, const Camera& camera) {
    const unsigned longest = std::bit_ceil<unsigned>(std::max(camera.width, camera.height));
    coarseness_ = static_cast<int>(std::clamp(longest / kLongestLevel, 2U, 16U));
    levels_[0].require({dividedUp(camera.width, coarseness_), dividedUp(camera.height, coarseness_),
                        device::Format::Rgba32Float});
    levels_[0].bind();
    const Tile& tile = camera.tile;
    device::setViewport(tile.left / coarseness_, tile.top / coarseness_, dividedUp(tile.width, coarseness_),
                        dividedUp(tile.height, coarseness_));
    const device::Program& shrink = programs_.use(Drawing::Shrink);
    layer.texture().bind(kFirstUnit);
    shrink.set("layer", kFirstUnit);
    shrink.set("corner", glm::vec2(tile.left, tile.top));
    shrink.set("coarseness", coarseness_);
    coverTile();
}

glm::vec2 Glow::scale() const {
    const Target::Format& finest = levels_[0].format();
    return 1.0F /
           glm::vec2(std::max(finest.width, 1) * coarseness_, std::max(finest.height, 1) * coarseness_);
}

void Glow::blur(std::size_t from, std::size_t to, double weight, const device::Blend& blend) {
    levels_[to].bind();
    const device::Program& program = programs_.use(Drawing::Blur);
    levels_[from].texture().bind(kFirstUnit);
    program.set("level", kFirstUnit);
    program.set("scale", to > from ? 2.0F : 0.5F);
    program.set("weight", static_cast<float>(weight));
    coverTile(blend);
}

void Glow::spread(double widest) {
    // Each level blurs over about one of its texels. The finest level also takes the share of any finer blur.
    const double top = std::log2(widest / coarseness_);
    const auto shareUpTo = [&](std::size_t level) {
        return std::clamp((static_cast<double>(level) + 0.5 - top) / kOctaves + 1, 0.0, 1.0);
    };
    const auto last = static_cast<std::size_t>(
        std::clamp(std::ceil(top - 0.5), 1.0, static_cast<double>(levels_.size() - 1)));
    for (std::size_t level = 1; level <= last; ++level) {
        const Target::Format& finer = levels_[level - 1].format();
        levels_[level].require(
            {dividedUp(finer.width, 2), dividedUp(finer.height, 2), device::Format::Rgba32Float});
        blur(level - 1, level, 1);
    }
    for (std::size_t level = last; level-- > 0;) {
        const auto share = static_cast<float>(shareUpTo(level) - (level > 0 ? shareUpTo(level - 1) : 0));
        blur(level + 1, level, level + 1 == last ? 1 - shareUpTo(level) : 1,
             {.destination = device::Factor::Constant, .constant = share});
    }
}

}  // namespace murmur
