#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <variant>
#include <vector>

#include "scene/parameters.h"

namespace murmur {

/// Holds a picture as 16-bit levels, top row first. A scene can read one picture in several ways.
struct GreyImage {
    /// Larger pictures are averaged down to this when they are read.
    static constexpr int kLongestSide = 4096;
    using Levels = std::vector<std::uint16_t>;

    int width = 0;
    int height = 0;
    Levels pixels;        ///< These are the levels as heights.
    Levels walls{};       ///< These are dark at walls, or empty if `pixels` give the same walls.
    Levels elevations{};  ///< These decode an elevation tile's colours. A grey picture has none.
    /// These are there only for a shape or a rule's sampler2D. Each has the high bytes of red, green, blue
    /// and alpha, with red lowest. In a picture of 16 bits, as many words of low bytes follow.
    std::vector<std::uint32_t> colors{};

    // These only lead to notices, and are not saved.
    bool isVivid = false;
    bool isLightAndDarkLogo = false;

    [[nodiscard]] const Levels& asWalls() const { return walls.empty() ? pixels : walls; }
    [[nodiscard]] const Levels& asHeights(bool coded) const {
        return coded && !elevations.empty() ? elevations : pixels;
    }
    static bool isDark(std::uint16_t level) { return level < 0x8000; }
};

/// Animals count as planar if their extent across the plane is at most this share of their widest along it.
constexpr double kThickestPlane = 0.02;

/// Holds the rows of a start CSV. Each has a position, a velocity, a species and a rest, with NaN for any
/// number that was left out.
class StartTable {
public:
    StartTable(int dimensions, std::vector<double> numbers)
        : dimensions_(dimensions), numbers_(std::move(numbers)) {
        Point ranges{};
        for (int axis = 0; dimensions == 3 && rows() > 0 && axis < 3; ++axis) {
            Range range{HUGE_VAL, -HUGE_VAL};
            for (std::size_t index = 0; index < rows(); ++index)
                range = {std::min(range.low, row(index)[axis]), std::max(range.high, row(index)[axis])};
            ranges[axis] = range.high - range.low;
        }
        isFlat_ = ranges[2] <= kThickestPlane * std::max(ranges[0], ranges[1]);
    }

    [[nodiscard]] int dimensions() const { return dimensions_; }
    /// Trackers often give walkers a z that barely varies, so such a table suits either world.
    [[nodiscard]] bool suits(int dimensions) const {
        return dimensions == dimensions_ || (dimensions == 2 && isFlat_);
    }
    [[nodiscard]] const std::vector<double>& numbers() const { return numbers_; }
    [[nodiscard]] std::size_t columns() const { return 2 * static_cast<std::size_t>(dimensions_) + 2; }
    [[nodiscard]] std::size_t rows() const { return numbers_.size() / columns(); }
    [[nodiscard]] const double* row(std::size_t index) const { return &numbers_[index * columns()]; }

    /// Lists the species' names, if the file used names. The rows then hold indices into this list.
    Names speciesNames;
    /// If murmur exported the file, this is the step whose random draws come next.
    std::optional<std::uint64_t> drawStep;
    /// Holds each row's id, if the file was exported from a run that had lost boids. Otherwise it is empty.
    std::vector<std::uint32_t> ids;
    /// Maps the name of each memory field in the model to its value in each row, or NaN.
    std::map<std::string, std::vector<double>> memory;
    Names header;  ///< The header shows which other memory fields the file could give. It is not saved.

private:
    int dimensions_;
    std::vector<double> numbers_;
    bool isFlat_ = true;
};

/// Holds triangles, nine numbers each, that fit in a unit cube centred on the origin.
struct Mesh {
    static constexpr std::size_t kMaxTriangles = 100'000;

    explicit Mesh(std::vector<float> numbers) : corners(std::move(numbers)) {
        for (std::size_t i = 0; i < corners.size(); ++i)
            half[i % 3] = std::max<double>(half[i % 3], std::abs(corners[i]));
    }

    std::vector<float> corners;
    Point half{};  ///< These are the half extents of its bounding box.
};

/// Holds a font and the texts that a scene renders in it. Only the rendered pictures are saved and sent, so
/// nobody else needs the font, or a library that renders it identically.
struct Typeface {
    static constexpr std::string_view kBuiltIn = "builtin:typeface";
    static constexpr int kRegular = 400;  ///< The weight of ordinary text.

    std::shared_ptr<const std::string> font;  ///< The file's bytes; null in a scene that was saved or sent.
    /// These are black on white, and their keys come from Scene::letteringName().
    std::map<std::string, std::shared_ptr<const GreyImage>> texts;
};

/// Returns whether a File key's value names something built into the program, and not a file on disk.
inline bool isBuiltIn(std::string_view name) {
    return name.starts_with("builtin:");
}

/// Holds the content of a file that a scene names. A scene carries these with it, so nothing after the loader
/// opens a file: snapshots are self-contained, and a name sent over the network cannot reach the disk.
using Attachment = std::variant<GreyImage, StartTable, Mesh, SharedRule, Typeface>;
using SharedAttachment = std::shared_ptr<const Attachment>;

}  // namespace murmur
