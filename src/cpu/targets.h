#pragma once

// Include this before hwy/foreach_target.h. Scalable targets are disabled because their vectors, whose size
// is unknown at compile time, cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
