// Writes a boid, but for its tag, as state.glsl reads it.
#include "sim/state.glsl"

layout(binding = MOTION_BLOCK, std430) writeonly buffer MotionOut { uvec4 motionOut[]; };
#if STATE_WORDS > 0
layout(binding = STATE_BLOCK, std430) writeonly buffer StateOut { uint stateOut[]; };
#endif

void storeBoid(int slot, Boid boid) {
#if DIM == 2
    motionOut[slot] = uvec4(boid.position, floatBitsToUint(boid.velocity));
#else
    motionOut[2 * slot] = uvec4(boid.position, 0U);
    motionOut[2 * slot + 1] = uvec4(floatBitsToUint(boid.velocity), boid.rest);
#endif
#if STATE_WORDS > 0
    for (int word = 0; word < STATE_WORDS; ++word) stateOut[slot * STATE_WORDS + word] = boid.state[word];
#endif
}
