#pragma once

#include <array>
#include <cstdint>

namespace murmur {

// GLSL's names, so that the structs which shaders share read as C++.
using uint = std::uint32_t;
using vec4 = std::array<float, 4>;
using ivec4 = std::array<std::int32_t, 4>;
using uvec4 = std::array<std::uint32_t, 4>;

#include "common/constants.glsl"
#include "common/search_layout.glsl"

}  // namespace murmur
