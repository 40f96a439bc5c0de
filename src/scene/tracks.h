#pragma once

#include <memory>

#include "scene/parameters.h"

namespace murmur {

/// These numbers are in files.
enum class Ease { Linear, Smooth, Spline, Hold };
constexpr std::array<const char*, 4> kEaseNames = {"linear", "smooth", "spline", "hold"};

constexpr int kMostTracks = 1000;
constexpr std::uint64_t kLastTrackStep = 1'000'000'000'000'000;

/// A key's values at some steps, and how it goes from each to the next.
struct Track {
    std::string path;
    std::vector<std::uint64_t> steps;  ///< Rising.
    std::vector<Value> values;         ///< One for each step.
    Ease ease = Ease::Linear;
    bool loops = false;  ///< From its last point it goes on at its first.

    /// Of the key's `kind`, and never beyond the values on either side. It uses only + - * / and fmod, which
    /// every machine rounds alike.
    [[nodiscard]] Value valueAt(double step, Kind kind) const;
    /// The point that is farthest from zero.
    [[nodiscard]] const Value& largest() const;

    [[nodiscard]] std::optional<std::size_t> pointAt(std::uint64_t step) const;
    /// It replaces any at that step.
    void setPoint(std::uint64_t step, Value value);
    void erasePoint(std::size_t index);

    /// Throws InputError unless the points are in order and alike. It says nothing of the scene.
    void validate() const;

    bool operator==(const Track&) const = default;
};

/// What an error blames, in place of a key, for that key's track.
inline std::string placeOfTrack(std::string_view path) {
    return "track " + std::string(path);
}

bool canHaveTrack(const Parameter& parameter);

/// A scene's tracks, each of which is valid. Copies share them, because a scene is copied at each step.
class Tracks {
public:
    Tracks() = default;
    /// Throws InputError.
    explicit Tracks(std::vector<Track> tracks);

    [[nodiscard]] std::span<const Track> all() const { return list_ ? *list_ : std::span<const Track>(); }
    [[nodiscard]] std::vector<Track> copies() const { return {all().begin(), all().end()}; }

    bool operator==(const Tracks& other) const {
        return list_ == other.list_ || std::ranges::equal(all(), other.all());
    }

private:
    std::shared_ptr<const std::vector<Track>> list_;
};

}  // namespace murmur
