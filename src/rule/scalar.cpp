#include "rule/scalar.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

#include "base/text.h"
#include "rule/listing.h"

namespace murmur::rule {

std::uint32_t realBitsOf(double number) {
    const auto single = static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
    return compute(Op::Keep, {std::bit_cast<std::uint32_t>(single)});
}

double numberIn(Scalar type, std::uint32_t word) {
    if (type == Scalar::Real) return std::bit_cast<float>(word);
    return type == Scalar::Int ? static_cast<double>(static_cast<std::int32_t>(word)) : word;
}

std::pair<double, double> rangeOf(Scalar type) {
    // This is the largest float in its shortest digits, which are a little more than its value.
    constexpr double kLargestReal = 3.4028235e38;
    if (type == Scalar::Real) return {-kLargestReal, kLargestReal};
    if (type == Scalar::Int) return {INT32_MIN, INT32_MAX};
    return {0, type == Scalar::Word ? UINT32_MAX : 1};
}

std::uint32_t wordOf(Scalar type, double number) {
    const auto [low, high] = rangeOf(type);
    return type == Scalar::Real ? realBitsOf(number)
                                : static_cast<std::uint32_t>(std::llround(std::clamp(number, low, high)));
}

double shortestNumberIn(Scalar type, std::uint32_t word) {
    if (type != Scalar::Real) return numberIn(type, word);
    return parseNumber(fmt::format("{}", std::bit_cast<float>(word))).value_or(0);
}

}  // namespace murmur::rule
