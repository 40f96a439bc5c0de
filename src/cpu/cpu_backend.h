#pragma once

#include "step/backend.h"

namespace murmur {

/// Makes the fast CPU backend, which searches a sorted grid on all cores with SIMD.
std::unique_ptr<Backend> makeCpuBackend();

}  // namespace murmur
