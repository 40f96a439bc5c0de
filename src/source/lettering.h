#pragma once

#include "sim/commands.h"

namespace murmur {

bool isLetteringKey(std::string_view path);

/// Typesets each shape text of the scene and its events in the font that applies to it, unless that has been
/// done, and drops texts that are no longer needed. Throws InputError.
void typesetTexts(Scene& scene);

/// Returns the command, or, if it changes a text or font, one that also carries the typeset text.
Command withLettering(const Scene& scene, const Command& command);

}  // namespace murmur
