// Reads the list of boids that list.comp has made.
#include "draw/look.glsl"

uniform usamplerBuffer drawOrder;    // slots in order of index
uniform usamplerBuffer drawCommand;  // its sixth word is the length of drawOrder; with no list, this is the census
uniform bool isListed;

// Returns the slot of the boid at this place in the list, or -1 past its end.
int slotInList(int place) {
    if (place >= int(texelFetch(drawCommand, isListed ? 5 : 0).x)) return -1;
    return isListed ? int(texelFetch(drawOrder, place).x) : place;
}
