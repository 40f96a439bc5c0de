#pragma once

#include <memory>

#include "scene/parameters.h"

namespace murmur {

/// Files store these as numbers, so their order must not change.
enum class Ease { Linear, Smooth, Spline, Hold };
constexpr std::array<const char*, 4> kEaseNames = {"linear", "smooth", "spline", "hold"};

constexpr int kMaxTracks = 1000;
constexpr std::uint64_t kLastTrackStep = 1'000'000'000'000'000;

/// The sound that a track's points were taken from. Only a scene file keeps this, and never a .flock file.
struct TrackSound {
    static constexpr double kUsualRelease = 0.2;

    std::string file;
    std::optional<std::array<double, 2>> band{};  ///< In Hz.
    std::vector<Value> values{};                  ///< At silence, and at the band's loudest.
    double release = kUsualRelease;  ///< The seconds that it takes to fall from one to the other.
    double stepsPerSecond = 0;       ///< world.rate as it was analysed, or 0 before that.

    bool operator==(const TrackSound&) const = default;
};

/// Animates one key by giving its values at some steps, and how to interpolate between them.
struct Track {
    std::string path;
    std::vector<std::uint64_t> steps;  ///< These are strictly increasing.
    std::vector<Value> values;         ///< There is one for each step.
    Ease ease = Ease::Linear;
    bool loops = false;                 ///< After its last point, the track restarts from its first.
    std::optional<TrackSound> sound{};  ///< Editing a point drops this.

    /// Returns the interpolated value as the key's `kind`, never beyond the points on either side. It uses
    /// only + - * / and fmod, which every machine rounds alike.
    [[nodiscard]] Value valueAt(double step, const Parameter& parameter) const;
    /// Returns the value that is farthest from zero.
    [[nodiscard]] const Value& largest() const;

    [[nodiscard]] std::optional<std::size_t> pointAt(std::uint64_t step) const;
    /// Adds a point, replacing any that is already at that step.
    void setPoint(std::uint64_t step, Value value);
    void erasePoint(std::size_t index);

    /// Throws InputError unless the points are in order and of one type. It does not check against a scene.
    void validate() const;

    bool operator==(const Track&) const = default;
};

/// Returns the name that an error blames, in place of a key, when the fault is in that key's track.
inline std::string placeOfTrack(std::string_view path) {
    return "track " + std::string(path);
}

bool canHaveTrack(const Parameter& parameter);

/// Holds a scene's tracks, each of which is valid. Copies share them, because each step copies the scene.
class Tracks {
public:
    Tracks() = default;
    /// Throws InputError if a track is invalid, or if there are too many.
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
