// Copies one boid, and on a second pass those near it, to a small buffer. src/gpu/probe.cpp reads it.
#include "sim/crowd.glsl"

const int RECORD_WORDS = PROBED_STATE + STATE_WORDS;

layout(binding = PREVIOUS_UNIT) uniform usamplerBuffer previous;
layout(binding = RESULT_BLOCK, std430) buffer Result {
    uint nearbyCount;
    uint previousPosition[3];
    uint records[];  // the boid, and then those near it
};

uniform int id;
uniform float reach;  // negative on the first pass
uniform int mostNearby;

void record(int index, Boid boid) {
    int first = index * RECORD_WORDS;
    for (int axis = 0; axis < DIM; ++axis) {
        records[first + PROBED_POSITION + axis] = boid.position[axis];
        records[first + PROBED_VELOCITY + axis] = floatBitsToUint(boid.velocity[axis]);
    }
    records[first + PROBED_TAG] = boid.tag;
    records[first + PROBED_REST] = uint(boid.rest);
    for (int word = 0; word < STATE_WORDS; ++word) records[first + PROBED_STATE + word] = boid.state[word];
}

void main() {
    int slot = threadIndex();
    if (slot >= constants.count) return;
    Boid boid = boidAt(slot);
    if (reach < 0.0) {
        if (int(idOf(boid.tag)) != id) return;
        record(0, boid);
        for (int axis = 0; axis < DIM; ++axis) previousPosition[axis] = texelFetch(previous, slot * TEXELS_EACH)[axis];
        return;
    }
    Position subject;
    for (int axis = 0; axis < DIM; ++axis) subject[axis] = records[PROBED_POSITION + axis];
    if (!isNearby(subject, boid.position, reach) || !isSampled(boid.tag, crowdAround(boid.position))) return;
    int index = int(atomicAdd(nearbyCount, 1U));
    if (index < mostNearby) record(1 + index, boid);
}
