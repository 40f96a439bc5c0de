// Finds the boid that a vertex belongs to. An instance is a batch of boids, because each instance has an overhead.
#include "draw/look.glsl"

uniform usamplerBuffer drawOrder;    // slots in order of index
uniform usamplerBuffer drawCommand;  // its sixth word is the length of drawOrder
uniform int batch;
uniform int firstIndex;     // where this draw starts in the list, if the list takes several draws
uniform int unlistedCount;  // the number of boids if there is no list, and otherwise -1

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

// Returns the boid's slot, or -1 past the end of the last batch.
int slotOfVertex(int verticesEach) {
    int index = firstIndex + gl_InstanceID * batch + gl_VertexID / verticesEach;
    if (unlistedCount >= 0) return index < unlistedCount ? index : -1;
    return index < int(texelFetch(drawCommand, 5).x) ? int(texelFetch(drawOrder, index).x) : -1;
}
