#pragma once

#include <cstdint>
#include <utility>

namespace murmur::rule {

/// These are GLSL's bool, int, uint and float, under their names in the dialect of shaders/common. An Int
/// converts implicitly to a Word, and both to a Real.
enum class Scalar : std::uint8_t { None, Mask, Int, Word, Real };

/// Returns the bits of the float that a rule sees for `number`, which are never of an infinity or a denormal.
std::uint32_t realBitsOf(double number);
/// Returns the lowest and the highest number of that type.
std::pair<double, double> rangeOf(Scalar type);
/// Returns the word of that type that is nearest to a finite number.
std::uint32_t wordOf(Scalar type, double number);
/// Returns the number that a word of that type holds.
double numberIn(Scalar type, std::uint32_t word);
/// Returns the number with the fewest digits that gives this word, so that 0.1 is shown as it was written.
double shortestNumberIn(Scalar type, std::uint32_t word);

}  // namespace murmur::rule
