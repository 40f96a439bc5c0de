#pragma once

#include "scene/scene.h"

namespace murmur {

constexpr std::uint64_t kLargestSceneMiB = 4;

/// Holds a scene that is not yet validated, and where each of its keys came from.
struct SceneDraft {
    Scene scene;
    std::string source;                                ///< This names the file or the built-in scene.
    std::map<std::string, std::string> places;         ///< Maps a path to "file:line" or another origin.
    Names eventPlaces;                                 ///< There is one for each of scene.events.
    std::map<std::string, std::string> trackPlaces{};  ///< These are keyed by placeOfTrack().

    /// Returns where the key that an error blames was set.
    [[nodiscard]] std::string placeOf(const std::string& key) const;
    /// Applies "KEY=VALUE" from `origin` and returns the key's path. VALUE is TOML, but text needs no quotes.
    std::string assignText(std::string_view text, std::string_view origin);
    /// Validates the scene as it is, and after each event from `fromStep` on. Errors name their source.
    [[nodiscard]] Scene finish(std::uint64_t fromStep = 0) const;
};

/// Reads a scene from TOML, without opening the files that it names.
SceneDraft readScene(std::string text, const std::string& source);

/// Parses `text` as a value of this parameter, and checks it against the allowed range.
Value parseValue(const Parameter& parameter, std::string_view text);

enum class SceneStyle {
    Tidy,       ///< Writes only what differs from the defaults.
    Commented,  ///< Writes every key that applies, with its help and unit. Defaults are commented out.
};

std::string writeScene(const Scene& scene, SceneStyle style);

}  // namespace murmur
