#pragma once

#include "scene/scene.h"

namespace murmur {

constexpr std::uint64_t kLargestSceneMiB = 4;

/// A scene still to be validated, with the place that each of its keys came from.
struct SceneDraft {
    Scene scene;
    std::string source;                                ///< The file or built-in scene.
    std::map<std::string, std::string> places;         ///< By path: "file:line", or another origin.
    Names eventPlaces;                                 ///< One for each of scene.events.
    std::map<std::string, std::string> trackPlaces{};  ///< By placeOfTrack().

    /// Of a key that an error blames.
    [[nodiscard]] std::string placeOf(const std::string& key) const;
    /// Applies "KEY=VALUE" from `origin`: a TOML value, with quotes optional for text. Returns the key's
    /// path.
    std::string assignText(std::string_view text, std::string_view origin);
    /// Validates the scene, and what each event from `fromStep` on makes of it. Errors name their place.
    [[nodiscard]] Scene finish(std::uint64_t fromStep = 0) const;
};

/// Reads TOML. Files that it names are not opened.
SceneDraft readScene(std::string text, const std::string& source);

/// The value that `text` spells for this parameter, checked against its range.
Value parseValue(const Parameter& parameter, std::string_view text);

}  // namespace murmur
