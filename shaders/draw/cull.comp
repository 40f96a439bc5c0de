// Marks the boids to draw, by index, for list.comp to put in order. Storage order changes every step, so drawing in
// that order would make overlapping boids flicker.
#include "sim/threads.glsl"
#include "draw/look.glsl"

layout(binding = SLOT_OF_INDEX_BLOCK, std430) writeonly buffer Slots { uint slotOfIndex[]; };
layout(binding = MARKS_BLOCK, std430) buffer Marks { uint marks[]; };    // a bit for each index
layout(binding = MARK_COUNTS_BLOCK, std430) buffer Counts { uint counts[]; };  // the bits set in each word of marks

uniform int purpose;  // 0: sprites; 1: meshes; 2 and 4: all; 3: those that have crossed a wrapped edge
uniform int speciesDrawn;  // a bit mask
uniform bool keepsStorageOrder;

bool isWanted(Look look) {
    if (purpose >= 2) return purpose != 3 || any(look.wrapped);
    if ((speciesDrawn >> look.species & 1) == 0) return false;
    vec4 clip = view.clipFromPlace * vec4(look.place, 1.0);
    float pixels = pixelsOf(look, clip);
    vec2 margin = 2.0 * (pixels + 4.0) / view.tile.xy;
    bool inView = clip.w > 0.0 && all(lessThan(abs(clip.xy), clip.w * (1.0 + margin)));
    // The vertex shaders make the final choice between mesh and sprite, so the two lists overlap slightly.
    bool mayBeMesh = DIM == 3 && shapeOf(look) == SHAPE_TRIANGLE;
    return inView && (purpose == 1 ? mayBeMesh && pixels > 0.99 * SHORTEST_MESH : !mayBeMesh || pixels < 1.01 * SHORTEST_MESH);
}

void main() {
    int slot = threadIndex();
    if (slot >= countBoids()) return;
    Look look = lookAt(slot);
    if (!isWanted(look)) return;
    uint index = keepsStorageOrder ? uint(slot) : look.index;
    slotOfIndex[index] = uint(slot);
    atomicOr(marks[index >> 5U], 1U << (index & 31U));
    atomicAdd(counts[index >> 5U], 1U);
}
