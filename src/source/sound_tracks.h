#pragma once

#include "base/files.h"
#include "scene/toml_file.h"

namespace murmur {

/// Gives each track that names a sound its points. Relative names are resolved against `folder`, and are
/// rewritten as absolute paths. Throws InputError.
void analyseSounds(SceneDraft& draft, const Path& folder);

/// Renames each track's sound. If `rename` returns an empty path, the track keeps only its points.
Tracks withSoundsNamed(const Tracks& tracks, const std::function<Path(const Path&)>& rename);

}  // namespace murmur
