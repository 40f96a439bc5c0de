// How boids are stored on the GPU. A step reads the flock from one set of buffers and writes it to another, so no
// boid sees a neighbour that has already moved. A boid's place in these buffers is its slot.
//
//   motion   one uvec4 a boid in 2D: x, y, and the bits of the velocity's two floats. In 3D there are two.
//   tags     one uint a boid: which boid it is, and its species.
//   state    any words that the model keeps for itself. The three rules need none.
//
// Positions are 32-bit integers across the world, and not floats, so they are equally fine everywhere.
#include "sim/dialect.glsl"

// These are the shader storage buffers (SSBOs) that a pass writes.
layout(binding = MOTION_BLOCK, std430) writeonly buffer MotionOut { uvec4 motionOut[]; };
#if STATE_WORDS > 0
layout(binding = STATE_BLOCK, std430) writeonly buffer StateOut { uint stateOut[]; };
#endif

// A real GPU reads the motion as an SSBO too. The software driver llvmpipe reads the same buffer far faster as a
// texture.
#if FOR_HARDWARE
layout(binding = MOTION_IN_BLOCK, std430) restrict readonly buffer MotionIn { uvec4 motionIn[]; };
#define motionAt(index) motionIn[index]
#else
layout(binding = MOTION_UNIT) uniform usamplerBuffer /* of uvec4 */ motionIn;
#define motionAt(index) texelFetch(motionIn, index)
#endif
layout(binding = TAGS_UNIT) uniform usamplerBuffer tagsIn;
layout(binding = STATE_UNIT) uniform usamplerBuffer stateIn;

// DIM is 2 or 3, the number of the world's dimensions.
const int TEXELS_EACH = DIM - 1;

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

uvec4 texelOf(Boid boid, int rest, int texel) {
#if DIM == 2
    return uvec4(boid.position, floatBitsToUint(boid.velocity));
#else
    return texel == 0 ? uvec4(boid.position, 0U) : uvec4(floatBitsToUint(boid.velocity), rest);
#endif
}

// The tag is stored apart, because only a user's rule can change it.
void storeBoid(int slot, Boid boid) {
    for (int texel = 0; texel < TEXELS_EACH; ++texel) motionOut[slot * TEXELS_EACH + texel] = texelOf(boid, boid.rest, texel);
#if STATE_WORDS > 0
    for (int word = 0; word < STATE_WORDS; ++word) stateOut[slot * STATE_WORDS + word] = boid.state[word];
#endif
}
