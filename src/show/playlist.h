#pragma once

#include "source/source.h"

namespace murmur {

/// Lists scenes to show one after another, in an endless loop.
struct Playlist {
    static constexpr double kDefaultSeconds = 60;
    static constexpr double kShortestSeconds = 0.1;
    static constexpr double kLongestSeconds = 1e6;
    static constexpr double kDefaultBlendSeconds = 3;

    struct Entry {
        std::shared_ptr<const Source> source;
        /// If this is unset, a recording plays to its end, and anything else plays for kDefaultSeconds.
        std::optional<double> seconds;
    };

    std::vector<Entry> entries;
    double blendSeconds = kDefaultBlendSeconds;
    Path file;  ///< The file that it was read from, if any.

    /// Keeps outputs from overwriting the playlist's file, or any file that its entries have read.
    void protectFiles(OutputGuard& guard) const;
};

/// Returns whether the path is a .toml file that holds a playlist rather than a scene.
bool isPlaylistFile(const Path& path);
/// Loads a playlist and all its sources, so that mistakes appear before the show starts. Throws InputError.
Playlist loadPlaylist(const Path& path, const Overrides& overrides = {});
/// Returns the playlist as TOML, with paths relative to `folder`.
std::string writePlaylist(const Playlist& playlist, const Path& folder);

}  // namespace murmur
