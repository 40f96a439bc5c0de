#include "bindings.glsl"

const int GROUP_SIZE = 256;
layout(local_size_x = 256) in;

// Large dispatches are folded onto a second axis, and may have more threads than there is work.
int groupIndex() {
    return int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
}

int threadIndex() {
    return groupIndex() * GROUP_SIZE + int(gl_LocalInvocationID.x);
}
