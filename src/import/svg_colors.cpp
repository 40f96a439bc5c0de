#include "import/images.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace murmur {
namespace {

/// Parses a number or a percentage of `whole`.
std::optional<double> cssNumberOf(std::string_view word, double whole) {
    if (word.ends_with("deg")) word.remove_suffix(3);
    const bool isPercentage = word.ends_with('%');
    const std::optional<double> number = parseNumber(word.substr(0, word.size() - (isPercentage ? 1 : 0)));
    return number && isPercentage ? *number * whole / 100 : number;
}

/// This is the formula of CSS Color 4. The hue is in degrees, and the result runs to 255.
std::array<double, 3> rgbOfHsl(double hue, double saturation, double lightness) {
    const auto channel = [&](double start) {
        const double place = start + hue / 30 - 12 * std::floor((start + hue / 30) / 12);
        const double swing = saturation * std::min(lightness, 1 - lightness);
        return 255 * (lightness - swing * std::clamp(std::min(place - 3, 9 - place), -1.0, 1.0));
    };
    return {channel(0), channel(8), channel(4)};
}

}  // namespace

std::optional<std::string> plainSvgColor(std::string_view given) {
    std::string color = lowercase(trimmed(given));
    // A variable stands for its fallback, which is all that a file outside its page can show.
    if (const std::size_t comma = color.find(','); color.starts_with("var(") && comma != std::string::npos)
        color = std::string(trimmed(std::string_view(color).substr(comma + 1, color.size() - comma - 2)));
    if (color == "transparent") return "none";
    if (color.starts_with('#') && (color.size() == 5 || color.size() == 9)) {
        const std::size_t alpha = color.size() - color.size() / 4;
        return color[alpha] < '8' ? "none" : color.substr(0, alpha);
    }
    const std::size_t open = color.find('(');
    if (open == std::string::npos) return color;
    if (!isAmong(color.substr(0, open), "rgb rgba hsl hsla")) return std::nullopt;

    const bool isHsl = color[0] == 'h';
    std::ranges::replace_if(
        color, [](char letter) { return letter == ',' || letter == '/' || letter == ')'; }, ' ');
    std::vector<double> numbers;
    for (const std::string_view word : split(std::string_view(color).substr(open + 1), ' ')) {
        if (word.empty()) continue;
        const std::optional<double> number = cssNumberOf(word, numbers.size() == 3 ? 1 : isHsl ? 100 : 255);
        if (!number || std::abs(*number) > 1e6) return std::nullopt;
        numbers.push_back(*number);
    }
    if (numbers.size() < 3) return std::nullopt;
    if (numbers.size() > 3 && numbers[3] < 0.5) return "none";
    std::string plain = "#";
    for (const double level : isHsl ? rgbOfHsl(numbers[0], numbers[1] / 100, numbers[2] / 100)
                                    : std::array{numbers[0], numbers[1], numbers[2]})
        plain += fmt::format("{:02x}", std::lround(std::clamp(level, 0.0, 255.0)));
    return plain;
}

}  // namespace murmur
