// Copies one boid, and on a second pass those near it, to a small buffer. src/gpu/probe.cpp reads it.
#include "sim/state.glsl"

const int PROBED_VELOCITY = PROBED_POSITION + DIM;
const int PROBED_STATE = PROBED_VELOCITY + DIM;
const int RECORD_WORDS = PROBED_STATE + STATE_WORDS;

layout(binding = RANKS_UNIT) uniform usamplerBuffer /* of uvec2 */ ranks;
layout(binding = PREVIOUS_UNIT) uniform usamplerBuffer /* of uvec4 */ previous;
layout(binding = RESULT_BLOCK, std430) buffer Result {
    uint nearbyCount;
    uint previousPosition[3];
    uint records[];  // the boid, and then those near it
};

uniform int subjectId;
uniform float reach;  // negative on the first pass
uniform int mostNearby;

void record(int index, Boid boid, uint sampleInfo) {
    int first = index * RECORD_WORDS;
    for (int axis = 0; axis < DIM; ++axis) {
        records[first + PROBED_POSITION + axis] = boid.position[axis];
        records[first + PROBED_VELOCITY + axis] = floatBitsToUint(boid.velocity[axis]);
    }
    records[first + PROBED_TAG] = boid.tag;
    records[first + PROBED_ID] = idOf(boid.tag);
    records[first + PROBED_REST] = uint(boid.rest) | sampleInfo << SAMPLE_INFO_BIT;
    for (int word = 0; word < STATE_WORDS; ++word) records[first + PROBED_STATE + word] = boid.state[word];
}

void main() {
    int slot = threadIndex();
    if (slot >= boidCount) return;
    Boid boid = boidAt(slot);
    if (reach < 0.0) {
        if (int(idOf(boid.tag)) != subjectId) return;
        record(0, boid, 0U);
        for (int axis = 0; axis < DIM; ++axis) previousPosition[axis] = texelFetch(previous, slot * TEXELS_EACH)[axis];
        return;
    }
    Boid subject = boid;
    subject.tag = records[PROBED_TAG];
    if (subject.tag == 0U) return;
    for (int axis = 0; axis < DIM; ++axis) subject.position[axis] = records[PROBED_POSITION + axis];
    uint sampleInfo = texelFetch(ranks, slot).x >> SAMPLE_INFO_BIT;
    if (!mayBeSeen(subject, boid, reach, search.grids[gridOf(boid.tag, sampleInfo)])) return;
    int index = int(atomicAdd(nearbyCount, 1U));
    if (index < mostNearby) record(1 + index, boid, sampleInfo);
}
