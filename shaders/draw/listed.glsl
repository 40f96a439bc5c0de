// Finds the boid that a vertex belongs to. An instance is a batch of boids, because each instance has an overhead.
#include "draw/look.glsl"

uniform usamplerBuffer drawOrder;    // slots in order of index
uniform usamplerBuffer drawCommand;  // its sixth word is the length of drawOrder; with no list, this is the census
uniform int batch;
uniform int firstIndex;  // where this draw starts in the list, if the list takes several draws
uniform bool isListed;

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

// Returns the boid's slot, or -1 past the end of the last batch.
int slotOfVertex(int verticesEach) {
    int index = firstIndex + gl_InstanceID * batch + gl_VertexID / verticesEach;
    if (index >= int(texelFetch(drawCommand, isListed ? 5 : 0).x)) return -1;
    return isListed ? int(texelFetch(drawOrder, index).x) : index;
}
