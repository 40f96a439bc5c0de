#pragma once

// Implements the dialect of shaders/common and shaders/models on plain scalars, for one boid at a time.

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

namespace murmur::scalar {

using Real = float;
using Int = std::int32_t;
using Word = std::uint32_t;
using Mask = bool;
using std::abs;
constexpr std::uint32_t kLanes = 1;

template <class Part>
Part min(Part a, Part b) {
    return b < a ? b : a;
}
template <class Part>
Part max(Part a, Part b) {
    return a < b ? b : a;
}
template <class Part>
requires std::is_arithmetic_v<Part> Part choose(Mask wanted, Part a, Part b) {
    return wanted ? a : b;
}
template <class Part>
Part lookUp(const Part* table, Int index) {
    return table[index];
}
inline Real lookUpAmongEight(const float* table, Int index) {
    return table[index];
}
inline Int greatest(Int value) {
    return value;
}
inline bool anyLane(Mask mask) {
    return mask;
}
inline Real toReal(Int value) {
    return static_cast<Real>(value);
}
inline Int toInt(Real value) {
    return static_cast<Int>(value);
}
inline Int asInt(Word bits) {
    return static_cast<Int>(bits);
}
inline Word asWord(Int value) {
    return static_cast<Word>(value);
}
inline Word bitsOf(Real value) {
    return std::bit_cast<Word>(value);
}
inline Real fromBits(Word bits) {
    return std::bit_cast<Real>(bits);
}
inline Real roundedQuotient(Real dividend, Real divisor) {
    return dividend / divisor;
}
inline Real roundedInverse(Real value) {
    return 1 / value;
}
inline Real roundedRoot(Real value) {
    return std::sqrt(value);
}
template <class Part>
Part load(const Part* from) {
    return *from;
}
template <class Part>
void store(Part value, Part* to) {
    *to = value;
}
inline Int countingFrom(std::uint32_t first) {
    return static_cast<Int>(first);
}

}  // namespace murmur::scalar
