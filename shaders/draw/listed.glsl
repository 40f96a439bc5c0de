// Which boid a vertex belongs to. An instance is a batch of boids, because drivers pay for each instance.
#include "draw/look.glsl"

uniform usamplerBuffer drawOrder;    // slots in order of index
uniform usamplerBuffer drawCommand;  // its fifth word is the length of the order
uniform int batch;
uniform int firstIndex;     // of this draw, when a list takes several
uniform int unlistedCount;  // if there is no list, how many boids there are; else -1

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

// -1 past the end of the last batch.
int slotOfVertex(int verticesEach) {
    int index = firstIndex + gl_InstanceID * batch + gl_VertexID / verticesEach;
    if (unlistedCount >= 0) return index < unlistedCount ? index : -1;
    return index < int(texelFetch(drawCommand, 4).x) ? int(texelFetch(drawOrder, index).x) : -1;
}
