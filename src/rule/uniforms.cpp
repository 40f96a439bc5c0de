#include "rule/stages.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.h"

namespace murmur::rule {
namespace {

constexpr std::size_t kLongestHelp = 300;
/// A slider's arithmetic needs room beyond its ends.
constexpr double kLargestRealSlider = 1e37;
constexpr double kLargestWholeSlider = 1e9;

/// Finds a uniform's comment: the one that ends its line, or else a range alone on the line above.
const Comment* commentOf(TextOffset name, std::string_view text, const std::vector<Comment>& comments) {
    const auto after = std::ranges::lower_bound(comments, name, {}, &Comment::offset);
    if (after != comments.end() && after->offset < text.find('\n', name)) return &*after;
    if (after == comments.begin()) return nullptr;
    const Comment& above = *std::prev(after);
    const bool standsAlone = trimmed(lineAt(text, above.offset)).data() == text.data() + above.offset;
    const bool isJustAbove = lineNumberAt(text, above.offset) + 1 == lineNumberAt(text, name);
    return standsAlone && isJustAbove && above.words.starts_with('[') ? &above : nullptr;
}

void readComment(const Comment& comment, Uniform& uniform) {
    std::string_view words = comment.words;
    const std::size_t open = words.find('[');
    const std::size_t close = words.find(']', open);
    const std::string_view inside =
        close == std::string_view::npos ? "" : words.substr(open + 1, close - open - 1);
    const std::vector<std::string_view> ends = split(inside, ',');
    const std::optional<double> low = parseNumber(trimmed(ends.front()));
    const std::optional<double> high = parseNumber(trimmed(ends.back()));
    const bool isRange = ends.size() == 2 && low && high && *low < *high;
    const bool isCitation = inside.find_first_not_of("0123456789") == std::string_view::npos;
    const bool looksLikeRange =
        open == 0 && !isCitation && inside.find_first_of(",0123456789") != std::string_view::npos;
    if (!isRange && looksLikeRange) {
        throw Mistake(comment.offset,
                      "write the slider's range as [low, high], with plain numbers and the smaller first, "
                      "such as [0, 10]");
    }
    std::string help(words);
    if (isRange) {
        uniform.low = *low;
        uniform.high = *high;
        help.erase(open, close - open + 1);
    }
    std::ranges::replace(help, '\t', ' ');
    std::ranges::replace(help, '\n', ' ');
    uniform.help = printable(trimmed(help), kLongestHelp);
}

}  // namespace

Uniform describeUniform(const Variable& variable, std::uint32_t bits, std::string_view text,
                        const std::vector<Comment>& comments) {
    Uniform uniform{std::string(variable.name.text), bits != 0, 0, 1, ""};
    const Scalar type = variable.type->numbers[0];
    double value = 0;
    if (type == Scalar::Real) {
        // Use the shortest digits that give this float, so that 0.1 is shown as it was written.
        value = parseNumber(fmt::format("{}", std::bit_cast<float>(bits))).value_or(0);
        uniform.initial = value;
    } else if (type == Scalar::Int) {
        uniform.initial = std::int64_t{static_cast<std::int32_t>(bits)};
        value = static_cast<std::int32_t>(bits);
    }
    uniform.high = std::max(4 * std::abs(value), type == Scalar::Int ? 10.0 : value == 0 ? 1 : 0);
    uniform.low = value < 0 ? -uniform.high : 0;
    if (const Comment* comment = commentOf(variable.name.offset, text, comments))
        readComment(*comment, uniform);
    const double largest = type == Scalar::Int ? kLargestWholeSlider : kLargestRealSlider;
    uniform.low = std::clamp(uniform.low, -largest, largest);
    uniform.high = std::clamp(uniform.high, -largest, largest);
    return uniform;
}

}  // namespace murmur::rule
