// All that the printed code of a user's rule may call, on the GPU.
#include "models/rule_rounding.glsl"
#include "models/rule_math.glsl"
#include "models/rule_world.glsl"
#include "models/rule_sums.glsl"
#include "models/rule_cells.glsl"

// These stand for kept() where src/rule/ranges.cpp has shown that the lean kernel needs less of it, or none.
#if IS_CROWDED
#define inRange kept
#define notTooLarge kept
#else
#define inRange(value) (value)
float notTooLarge(float value) { return abs(value) < SMALLEST_REAL ? 0.0 : value; }
#endif
