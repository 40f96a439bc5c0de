#pragma once

#include "scene/palette.h"
#include "sim/simulation.h"

namespace murmur {

/// Each boid's own colour, by index: that of its rule, of its species, or of its id along the palette.
std::vector<Rgb> ownColorsOf(Simulation& simulation);

/// Each boid's colour as shaders/draw/look.glsl gives it, before any light. It follows view.color, and shades
/// the members of a species apart.
std::vector<Rgb> drawnColorsOf(Simulation& simulation);

}  // namespace murmur
