// The indirect dispatches of a step, and what its passes find. Shaders turn passes on, so C++ needs no readback.
#include "bindings.glsl"

layout(binding = DISPATCHES_BLOCK, std430) buffer Dispatches {
    uvec4 dispatches[DISPATCH_COUNT];  // group counts; a z of 0 turns the dispatch off
    uint tiersInUse;
    uint samples;  // whether this step sampled a crowd
    uint largestCrowd;
    uint hasSampled;  // whether any step has
    uint wasCutShort;
};

// The step reads the same buffer as a texture. Using the block only at the end saves a hardware GPU some registers.
layout(binding = DISPATCHES_UNIT) uniform usamplerBuffer dispatchWords;

bool isDispatched(int pass) {
    return texelFetch(dispatchWords, 4 * pass + 2).x != 0U;
}

int countTiersInUse() {
    return int(texelFetch(dispatchWords, 4 * DISPATCH_COUNT).x);
}
