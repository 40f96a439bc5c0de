#pragma once

#include "step/backend.h"

namespace murmur {

/// The sorted grid on all cores, with SIMD.
std::unique_ptr<Backend> makeCpuBackend();

}  // namespace murmur
