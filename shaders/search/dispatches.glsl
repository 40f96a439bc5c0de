// Which passes run in a step, and what they find. Shaders decide, so that the host need not wait to ask.
#include "bindings.glsl"

layout(binding = LAUNCHES_BLOCK, std430) buffer Launches {
    uvec4 launches[LAUNCH_COUNT];  // each is a dispatch's groups; a last axis of 0 turns it off
    uint tiersInUse;
    uint samples;  // in this step
    uint largestCrowd;
    uint hasSampled;  // in any
    uint wasCutShort;
};

// The same, for the step to read. Using the block only at its end saves a real GPU some scalar registers.
layout(binding = LAUNCHES_UNIT) uniform usamplerBuffer launchWords;

bool isLaunched(int launch) {
    return texelFetch(launchWords, 4 * launch + 2).x != 0U;
}

int countTiersInUse() {
    return int(texelFetch(launchWords, 4 * LAUNCH_COUNT).x);
}
