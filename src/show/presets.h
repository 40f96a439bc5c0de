#pragma once

// The user's own scenes, which are known by name as the built-in ones are.

#include <vector>

#include "base/files.h"

namespace murmur {

/// Where murmur keeps what is the user's. It may not exist yet. Throws RunError if there is no home.
Path userFolder();
Path presetsFolder();
/// The scenes and .flock files in a folder, by name; none if it is not there.
std::vector<Path> scenesIn(const Path& folder);
/// In the order of their names.
std::vector<Path> presetFiles();

/// What loadSource() takes for the built-in scene or the preset of this name; empty if there is neither.
std::string sceneNamed(std::string_view name);
/// A SOURCE as loadSource() takes it. A preset's name becomes its file, and other files start from `folder`.
std::string resolveSource(const std::string& source, const Path& folder = {});
/// Where a preset of this name belongs. Throws InputError for a name that it cannot have.
Path pathOfPreset(std::string_view name);

}  // namespace murmur
