// What the passes of a step tell each other. They also reset it, so C++ neither reads nor writes it between them.
#include "bindings.glsl"

layout(binding = FINDINGS_BLOCK, std430) coherent buffer Findings {
    uint laterTiersFound;  // by sample_crowds.comp
    uint hasFullBin;       // whether some cell may be over its limit
    uint samples;          // whether this step sampled a crowd
    uint laterTiers;       // a copy of the first word, which the step reads while it resets that
    uint hasSampled;       // whether any step has sampled a crowd
    uint wasCutShort;
    uint crowdedGroups[3];  // the indirect dispatch of the step kernel with FEATURE_CROWDS; a z of 0 turns it off
    int pairs[MEASURED_BOIDS];  // how many were examined by boids at even intervals in the flock
};

// The step reads the same buffer as a texture. Using the block only at the end saves a hardware GPU some registers.
layout(binding = FINDINGS_UNIT) uniform usamplerBuffer findingWords;

int countLaterTiers() {
    return int(texelFetch(findingWords, 3).x);
}
