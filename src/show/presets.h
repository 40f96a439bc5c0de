#pragma once

// Presets are the user's own scenes, which can be opened by name like the built-in ones.

#include <vector>

#include "base/files.h"

namespace murmur {

/// Returns the folder for the user's data, which may not exist yet. Throws RunError if there is no home.
Path userFolder();
Path presetsFolder();
/// Returns a folder's .toml and .flock files, sorted by name. A missing folder has none.
std::vector<Path> scenesIn(const Path& folder);
/// Returns the presets' files, sorted by name.
std::vector<Path> presetFiles();

/// Returns the loadSource() argument for the built-in scene or preset of this name, or "" if there is none.
std::string sceneNamed(std::string_view name);
/// Resolves a SOURCE for loadSource(). A preset's name becomes its file, and paths are relative to `folder`.
std::string resolveSource(const std::string& source, const Path& folder = {});
/// Returns the path at which to save a preset of this name. Throws InputError if the name is not allowed.
Path pathOfPreset(std::string_view name);

}  // namespace murmur
