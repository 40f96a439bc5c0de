#pragma once

// What the cues of a remote control mean. These throw InputError.

#include "osc/osc_inbox.h"
#include "sim/commands.h"

namespace murmur {

/// For a cue that names a key. `opened` sets the ranges of the sliders.
SetValues settingOf(const Cue& cue, const Scene& scene, const Scene& opened);
/// Its numbers are how many, where, and which species; each may be left off the end.
Spawn spawnOf(const Cue& cue, const Scene& scene);
/// What loadSource() takes for the scene that the cue names or numbers. It is never a file of the sender's
/// choice.
std::string presetOf(const Cue& cue);
/// The same for the scene that follows this one in the picker, or else the first.
std::string presetAfter(const std::string& name);
/// Whether the flock is paused after this cue, which without a value toggles that.
bool pausesBy(const Cue& cue, bool isPaused);

}  // namespace murmur
