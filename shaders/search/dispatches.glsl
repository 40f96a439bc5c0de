// Which passes run in a step, and what they find. Shaders decide, so that the host need not wait to ask.
#include "bindings.glsl"

layout(binding = DISPATCHES_BLOCK, std430) buffer Dispatches {
    uvec4 dispatches[DISPATCH_COUNT];  // each is a dispatch's groups; a last axis of 0 turns it off
    uint tiersInUse;
    uint samples;  // in this step
    uint largestCrowd;
    uint hasSampled;  // in any
    uint wasCutShort;
};

// The same, for the step to read. Using the block only at its end saves a real GPU some scalar registers.
layout(binding = DISPATCHES_UNIT) uniform usamplerBuffer dispatchWords;

bool isDispatched(int pass) {
    return texelFetch(dispatchWords, 4 * pass + 2).x != 0U;
}

int countTiersInUse() {
    return int(texelFetch(dispatchWords, 4 * DISPATCH_COUNT).x);
}
