#pragma once

#include "scene/scene.h"
#include "sim/simulation.h"

namespace murmur {

/// Returns each boid's base colour, by index. It comes from the rule, the species, or the palette by id.
std::vector<Rgb> ownColorsOf(Simulation& simulation);

/// Returns each boid's colour as shaders/draw/look.glsl computes it, before lighting. It follows view.color,
/// and gives the members of a species different shades.
std::vector<Rgb> drawnColorsOf(Simulation& simulation);

}  // namespace murmur
