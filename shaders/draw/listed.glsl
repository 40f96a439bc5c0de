// Finds the boid that a vertex belongs to. An instance is a batch of boids, because each instance has an overhead.
#include "draw/list.glsl"

uniform int batch;
uniform int firstIndex;  // where this draw starts in the list, if the list takes several draws

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

// Returns the boid's slot, or -1 past the end of the last batch.
int slotOfVertex(int verticesEach) {
    return slotInList(firstIndex + gl_InstanceID * batch + gl_VertexID / verticesEach);
}
