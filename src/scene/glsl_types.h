#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace murmur {

// These aliases let the structs that are shared with shaders compile as C++.
using uint = std::uint32_t;
using vec4 = std::array<float, 4>;
using ivec4 = std::array<std::int32_t, 4>;
using uvec4 = std::array<std::uint32_t, 4>;

#include "common/constants.glsl"
#include "common/features.glsl"
#include "common/search_layout.glsl"

inline std::uint32_t tagOf(std::uint32_t index, std::uint32_t species) {
    return index | 1U << (INDEX_BITS + species);
}
inline std::uint32_t speciesInTag(std::uint32_t tag) {
    return std::countr_zero(tag >> INDEX_BITS);
}

}  // namespace murmur
