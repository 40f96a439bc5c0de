#pragma once

#include "sim/commands.h"

namespace murmur {

/// Sets each text of the scene and its events in the font that it will have, unless that has been done, and
/// drops those that are no longer needed. Throws InputError.
void setTextsInType(Scene& scene);

/// The command, or if it changes a text or a font, one that also brings the text set in type.
Command withLettering(const Scene& scene, const Command& command);

}  // namespace murmur
