#pragma once

#include "source/source.h"

namespace murmur {

/// Scenes to show one after another, for ever.
struct Playlist {
    static constexpr double kUsualSeconds = 60;
    static constexpr double kShortestSeconds = 0.1;
    static constexpr double kLongestSeconds = 1e6;
    static constexpr double kUsualBlendSeconds = 3;

    struct Entry {
        std::shared_ptr<const Source> source;
        /// Without it, a recording plays to its end and anything else for kUsualSeconds.
        std::optional<double> seconds;
    };

    std::vector<Entry> entries;
    double blendSeconds = kUsualBlendSeconds;
    Path file;  ///< That it was read from, if any.

    /// Of that file, and of all that the entries have read.
    void protectFiles(OutputGuard& guard) const;
};

/// Whether a .toml file is a playlist, and not a scene.
bool isPlaylistFile(const Path& path);
/// With all that it names, so that a mistake shows before the show and not in it. Throws InputError.
Playlist loadPlaylist(const Path& path, const Overrides& overrides = {});
/// As TOML, for a file in `folder`.
std::string writePlaylist(const Playlist& playlist, const Path& folder);

}  // namespace murmur
