#include "import/images.h"

#include <nanosvg.h>
#include <nanosvgrast.h>

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

constexpr double kMaxSvgPoints = 200'000;

/// The rasterizer's time and its fixed-point numbers are bounded only for a drawing within these limits.
void requireDrawable(const NSVGimage& drawing) {
    const double farthest = 100.0 * std::max(drawing.width, drawing.height);
    const auto isNear = [&](float number) { return std::abs(number) < farthest; };
    double points = 0;
    for (const NSVGshape* shape = drawing.shapes; shape != nullptr; shape = shape->next) {
        const double dashes =
            std::reduce(shape->strokeDashArray, shape->strokeDashArray + shape->strokeDashCount, 0.0);
        for (const NSVGpath* path = shape->paths; path != nullptr; path = path->next) {
            const std::span numbers(path->pts, 2 * static_cast<std::size_t>(path->npts));
            if (!std::ranges::all_of(numbers, isNear) || !isNear(shape->strokeWidth))
                throw InputError("part of the SVG lies far beyond its page; crop it, or export it as a PNG");
            points += path->npts;
            for (std::size_t at = 2; shape->strokeDashCount > 0 && at < numbers.size(); ++at)
                points += shape->strokeDashCount * std::abs(numbers[at] - numbers[at - 2]) / dashes;
        }
    }
    if (!(points <= kMaxSvgPoints))
        throw InputError("the SVG has more than {} points and dashes; export it as a PNG",
                         withCommas(static_cast<std::uint64_t>(kMaxSvgPoints)));
}

}  // namespace

GreyImage decodeSvg(std::string_view bytes, bool keepsColors, const Notify& notify, int longestSide) {
    constexpr float kPixelsPerInch = 96;
    FlatSvg flat = flattenSvg(bytes);
    const std::unique_ptr<NSVGimage, decltype(&nsvgDelete)> drawing(
        nsvgParse(flat.text.data(), "px", kPixelsPerInch), nsvgDelete);
    const std::unique_ptr<NSVGrasterizer, decltype(&nsvgDeleteRasterizer)> rasterizer(nsvgCreateRasterizer(),
                                                                                      nsvgDeleteRasterizer);
    if (!drawing || !rasterizer) throw std::bad_alloc();
    if (drawing->shapes == nullptr || !std::isnormal(drawing->width) || !std::isnormal(drawing->height) ||
        std::min(drawing->width, drawing->height) < 0)
        throw InputError("the SVG shows nothing");
    const float scale = static_cast<float>(longestSide) / std::max(drawing->width, drawing->height);
    requireDrawable(*drawing);

    const auto pixelsIn = [&](float side) {
        return std::max(static_cast<int>(std::lround(side * scale)), 1);
    };
    Raster raster{pixelsIn(drawing->width), pixelsIn(drawing->height), 4, {}};
    std::vector<std::uint8_t> pixels(std::size_t{4} * raster.width * raster.height);
    nsvgRasterize(rasterizer.get(), drawing.get(), 0, 0, scale, pixels.data(), raster.width, raster.height,
                  4 * raster.width);
    raster.samples = pixels.data();
    if (!flat.ignored.empty())
        notify(fmt::format("it is drawn without its {}; export it as a PNG if that matters", flat.ignored));
    return imageOf(raster, keepsColors);
}

}  // namespace murmur
