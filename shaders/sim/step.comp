// Steps the sorted flock, and counts each boid into its new bin for the next step. MODEL in
// an include stands for the scene's model.
#include "sim/counting.glsl"
#include "sim/piece.glsl"
#include "rules/MODEL.glsl"
#include "rules/advance.glsl"
#include "sim/search.glsl"

layout(binding = 0, std430) writeonly buffer MotionOut { uvec4 motionOut[]; };
layout(binding = 5, std430) writeonly buffer Neighbors { uint neighbors[]; };

void main() {
    int slot = threadInPiece();
    if (slot < 0) return;
    Boid boid = boidAt(slot);
    Sums sums = noSums();
    if (MODEL != MODEL_FORAGE) sums = gatherNeighbors(boid, slot);
    boid = advance(boid, sums);
    for (int texel = 0; texel < TEXELS_EACH; ++texel) motionOut[slot * TEXELS_EACH + texel] = texelOf(boid, texel);
    neighbors[slot] = uint(sums.seen);
    if (MODEL != MODEL_FORAGE) countBoid(slot, boid.position);
}
