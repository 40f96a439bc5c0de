// Moves the newborns, and the survivors that are past the flock's new end, into the slots of the dead. Once those are
// full, the rest go after the flock's old end. No result depends on which slot a boid gets.
#include "life/census.glsl"

layout(binding = MOVES_UNIT) uniform usamplerBuffer moves;
layout(binding = ACTS_UNIT) uniform usamplerBuffer records;
layout(binding = CHILDREN_UNIT) uniform usamplerBuffer /* of uvec4 */ children;
layout(binding = MOTION_BLOCK, std430) buffer Motion { uvec4 motion[]; };
layout(binding = PREVIOUS_BLOCK, std430) buffer Previous { uvec4 previous[]; };
layout(binding = TAGS_BLOCK, std430) buffer Tags { uint tags[]; };
layout(binding = NEIGHBORS_BLOCK, std430) buffer Neighbors { uint neighbors[]; };
layout(binding = STATE_BLOCK, std430) buffer State { uint state[]; };

const int TEXELS_EACH = DIM - 1;

void moveSurvivor(int from, int to) {
    for (int texel = 0; texel < TEXELS_EACH; ++texel) {
        motion[to * TEXELS_EACH + texel] = motion[from * TEXELS_EACH + texel];
        previous[to * TEXELS_EACH + texel] = previous[from * TEXELS_EACH + texel];
    }
    tags[to] = tags[from];
    neighbors[to] = neighbors[from];
    for (int word = 0; word < STATE_WORDS; ++word) state[to * STATE_WORDS + word] = state[from * STATE_WORDS + word];
}

void placeNewborn(int parent, int to, uint index) {
    for (int texel = 0; texel < TEXELS_EACH; ++texel) {
        uvec4 own = texelFetch(children, parent * TEXELS_EACH + texel);
        motion[to * TEXELS_EACH + texel] = own;
        previous[to * TEXELS_EACH + texel] = own;
    }
    tags[to] = texelFetch(records, recordAt(CHILD_COLUMN, parent)).x & ~INDEX_MASK | index;
    neighbors[to] = 0U;
    for (int word = 0; word < STATE_WORDS; ++word) {
        state[to * STATE_WORDS + word] = texelFetch(records, recordAt(CHILD_COLUMN + 1 + word, parent)).x;
    }
}

void main() {
    uint gaps = texelFetch(moves, LENGTH_WORD + GAP).x;
    uint movers = texelFetch(moves, LENGTH_WORD + SOURCE).x;
    uint births = texelFetch(moves, NEXT_ID_WORD).x - nextId;
    uint survivors = texelFetch(moves, COUNT_WORD).x - births;
    for (uint entry = uint(threadIndex()); entry < movers; entry += gl_NumWorkGroups.x * uint(GROUP_SIZE)) {
        int to = entry < gaps ? int(texelFetch(moves, moveAt(entry, GAP)).x) : boidCount + int(entry - gaps);
        int source = int(texelFetch(moves, moveAt(entry, SOURCE)).x);
        if (HATCHES && entry < births) {
            placeNewborn(source, to, survivors + entry);
        } else {
            moveSurvivor(source, to);
        }
    }
}
