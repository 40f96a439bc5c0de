// How boids are stored. In 2D a boid's motion is one texel: its position, then its velocity's bits. In
// 3D it is two: the position, then the velocity's bits and the rest. Tags are in a buffer of their own,
// and so are a model's state words.
#include "sim/dialect.glsl"

const int TEXELS_EACH = DIM - 1;

// llvmpipe reads a texture far faster than a storage block. A real GPU has no need of its texture units for this.
#if FOR_HARDWARE
layout(binding = MOTION_IN_BLOCK, std430) restrict readonly buffer MotionIn { uvec4 motionIn[]; };
#define motionAt(index) motionIn[index]
#else
layout(binding = MOTION_UNIT) uniform usamplerBuffer motionIn;
#define motionAt(index) texelFetch(motionIn, index)
#endif
layout(binding = TAGS_UNIT) uniform usamplerBuffer tagsIn;
layout(binding = STATE_UNIT) uniform usamplerBuffer stateIn;

Boid boidAt(int slot) {
    Boid boid;
    uvec4 first = motionAt(slot * TEXELS_EACH);
#if DIM == 2
    boid.position = first.xy;
    boid.velocity = uintBitsToFloat(first.zw);
    boid.rest = 0;
#else
    uvec4 second = motionAt(slot * TEXELS_EACH + 1);
    boid.position = first.xyz;
    boid.velocity = uintBitsToFloat(second.xyz);
    boid.rest = int(second.w);
#endif
    boid.tag = texelFetch(tagsIn, slot).x;
    for (int word = 0; word < STATE_ROOM; ++word) {
        boid.state[word] = STATE_WORDS == 0 ? 0U : texelFetch(stateIn, slot * STATE_WORDS + word).x;
    }
    return boid;
}
