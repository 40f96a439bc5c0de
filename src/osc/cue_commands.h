#pragma once

// Translates the cues of a remote control into commands. These functions throw InputError.

#include "osc/osc_inbox.h"
#include "sim/commands.h"

namespace murmur {

/// Translates a cue that names a key. `opened`, the scene as it was opened, sets the sliders' ranges.
SetValues settingOf(const Cue& cue, const Scene& scene, const Scene& opened);
/// The cue's numbers are the count, the position and the species. Trailing ones may be omitted.
Spawn spawnOf(const Cue& cue, const Scene& scene);
/// Returns the loadSource() argument for the scene that the cue names or numbers. A sender can never choose
/// an arbitrary file.
std::string presetOf(const Cue& cue);
/// Returns the loadSource() argument for the next scene in the picker, or else for the first.
std::string presetAfter(const std::string& name);
/// Returns whether the flock is paused after this cue. A cue without a value toggles the pause.
bool pausesBy(const Cue& cue, bool isPaused);

}  // namespace murmur
