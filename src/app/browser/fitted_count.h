#pragma once

#include "source/source.h"

namespace murmur {

/// Returns whether the source is a built-in scene whose count and size the user has not chosen.
bool mayFitCount(const Source& source);

/// Lowers the source's count to what one core of this machine steps in real time, and shrinks its world to
/// keep the density. A software adapter gets fewer boids still, because the same cores have to draw them.
void fitCount(Source& source, bool isSoftware);

}  // namespace murmur
