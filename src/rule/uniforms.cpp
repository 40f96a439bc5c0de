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

/// Finds a uniform's comment: the one that ends its first line, or a range alone on the line above, or else
/// the one that ends its last line.
const Comment* commentOf(const Variable& uniform, std::string_view text,
                         const std::vector<Comment>& comments) {
    const TextOffset name = uniform.name.offset;
    const auto after = std::ranges::lower_bound(comments, name, {}, &Comment::offset);
    if (after != comments.end() && after->offset < text.find('\n', name)) return &*after;
    if (after != comments.begin()) {
        const Comment& above = *std::prev(after);
        const bool standsAlone = trimmed(lineAt(text, above.offset)).data() == text.data() + above.offset;
        const bool isJustAbove = lineNumberAt(text, above.offset) + 1 == lineNumberAt(text, name);
        if (standsAlone && isJustAbove && above.words.starts_with('[')) return &above;
    }
    const auto last = std::ranges::lower_bound(comments, uniform.end, {}, &Comment::offset);
    const bool endsLastLine = last != comments.end() && last->offset < text.find('\n', uniform.end);
    return endsLastLine && uniform.type->size() > 1 ? &*last : nullptr;
}

void readComment(const Comment& comment, Uniform& uniform) {
    std::string words(comment.words);
    for (const std::string_view mark : {"[color]", "[colour]"}) {
        const std::size_t at = words.find(mark);
        if (at == std::string::npos || uniform.type != Scalar::Real || uniform.components < 3) continue;
        words.erase(at, mark.size());
        uniform.isColor = true;
        uniform.low = 0;
        uniform.high = 1;
    }
    const std::size_t open = words.find('[');
    const std::size_t close = words.find(']', open);
    const std::string_view inside =
        close == std::string_view::npos ? "" : std::string_view(words).substr(open + 1, close - open - 1);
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

Uniform describeUniform(const Checked& rule, const Variable& variable, std::vector<std::uint32_t> bits) {
    Uniform uniform{std::string(variable.name.text), variable.type->numbers.at(0)};
    for (const Type* type = variable.type; type->element != nullptr; type = type->element) {
        uniform.shape.push_back(type->count);
        if (type->is(Type::Kind::Matrix)) uniform.components = 0;
        if (type->is(Type::Kind::Vector) && uniform.components == 1) uniform.components = type->count;
    }
    uniform.components = std::max<std::size_t>(uniform.components, 1);
    uniform.isPicture = variable.type->is(Type::Kind::Sampler);
    uniform.bits = std::move(bits);
    uniform.isInitialized = variable.initial.has_value();
    const bool isWhole = uniform.type == Scalar::Int || uniform.type == Scalar::Word;
    double most = 0;
    bool hasNegative = false;
    for (const std::uint32_t word : uniform.bits) {
        const double value = uniform.type == Scalar::Mask ? 0 : shortestNumberIn(uniform.type, word);
        most = std::max(most, std::abs(value));
        hasNegative = hasNegative || value < 0;
    }
    uniform.high = std::max(4 * most, isWhole ? 10.0 : most == 0 ? 1 : 0);
    uniform.low = hasNegative ? -uniform.high : 0;
    if (const Comment* comment = commentOf(variable, rule.text, rule.comments))
        readComment(*comment, uniform);
    const double largest = isWhole ? kLargestWholeSlider : kLargestRealSlider;
    uniform.low = std::clamp(uniform.low, -largest, largest);
    uniform.high = std::clamp(uniform.high, -largest, largest);
    return uniform;
}

}  // namespace murmur::rule
