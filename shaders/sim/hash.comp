// Computes the same sum over boids and cells as Flock::hash(). A 64-bit number is a uvec2, with its low word first.
#include "sim/state.glsl"
#include "sim/wide_sum.glsl"

uvec2 plus(uvec2 a, uvec2 b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + uint(low < a.x));
}

uvec2 times(uvec2 a, uvec2 b) {
    uint high;
    uint low;
    umulExtended(a.x, b.x, high, low);
    return uvec2(low, high + a.x * b.y + a.y * b.x);
}

// Returns bits ^ (bits >> shift).
uvec2 folded(uvec2 bits, uint shift) {
    return bits ^ uvec2((bits.x >> shift) | (bits.y << (32U - shift)), bits.y >> shift);
}

// This matches mix64() in src/base/portable_math.h.
uvec2 mix64(uvec2 bits) {
    bits = plus(bits, uvec2(0x7F4A7C15U, 0x9E3779B9U));
    bits = times(folded(bits, 30U), uvec2(0x1CE4E5B9U, 0xBF58476DU));
    bits = times(folded(bits, 27U), uvec2(0x133111EBU, 0x94D049BBU));
    return folded(bits, 31U);
}

uvec2 hashOf(Boid boid) {
    uint index = boid.tag & INDEX_MASK;
    uint id = idOf(boid.tag);
    uvec2 own = mix64(uvec2((uint(speciesOf(boid.tag)) << INDEX_BITS) | uint(boid.rest), index));
    for (int axis = 0; axis < DIM; ++axis) own = mix64(own ^ uvec2(floatBitsToUint(boid.velocity[axis]), boid.position[axis]));
    for (int word = 0; word < STATE_WORDS; ++word) own = mix64(own ^ uvec2(boid.state[word], 0U));
    return id == index ? own : mix64(own ^ uvec2(id, 0U));
}

void main() {
    uvec2 sum = uvec2(0U);
    int first = firstSlotToSum();
    for (int slot = first; slot < min(first + GROUP_SIZE * BOIDS_PER_SUM, boidCount); slot += GROUP_SIZE) {
        sum = plus(sum, hashOf(boidAt(slot)));
    }
    for (int word = first; word < min(first + GROUP_SIZE * BOIDS_PER_SUM, constants.cellWords); word += GROUP_SIZE) {
        uint bits = fetchCell(word);
        if (bits != 0U) sum = plus(sum, mix64(~uvec2(bits, word)));
    }
    if (sum != uvec2(0U)) addToTotal(0, sum.x, sum.y);
    if (first == 0) addToTotal(1, uint(boidCount), 0U);
}
