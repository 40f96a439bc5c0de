#include "source/sound_tracks.h"

#include "import/sounds.h"
#include "scene/directing.h"

namespace murmur {
namespace {

/// With more points than this, a track would follow a low note's waves and not its loudness.
constexpr double kMostPointsPerSecond = 60;
/// Loudness is rounded to this many levels, which keeps a track's numbers short.
constexpr std::uint64_t kLoudnessLevels = 1000;

void takePointsFrom(const Sound& sound, const Parameter& parameter, Track& track, const TrackSound& recipe) {
    const double rate = recipe.stepsPerSecond;
    const auto stride = static_cast<std::uint64_t>(std::ceil(rate / kMostPointsPerSecond));
    const auto lastStep = std::max<std::uint64_t>(std::llround(sound.seconds() * rate), 1);
    const double interval = static_cast<double>(stride) / rate;
    const std::vector<double> loudness =
        loudnessOf(sound, recipe.band, interval, (lastStep + stride - 1) / stride);
    // Anything quieter is only the filters' own rounding.
    constexpr double kSilence = 1e-9;
    const double loudest = std::max(std::ranges::max(loudness), kSilence);

    const Track scale{track.path, {0, kLoudnessLevels}, recipe.values};
    track.steps.clear();
    track.values.clear();
    const auto addPoint = [&](std::uint64_t step, double level) {
        track.steps.push_back(step);
        track.values.push_back(scale.valueAt(std::round(level * kLoudnessLevels), parameter));
    };
    const double fall = recipe.release > interval ? interval / recipe.release : 1;
    double level = 0;
    for (std::size_t point = 0; point < loudness.size(); ++point) {
        level = std::max(loudness[point] / loudest, level - fall);
        addPoint(point * stride, level);
    }
    addPoint(lastStep, 0);
}

void requireSteadyRate(const Scene& scene) {
    const std::string& rate = parameterOf(key::world_rate).key;
    const auto setsRate = [&](const Event& event) {
        return std::ranges::count(event.changes, rate, &Assignment::path) > 0;
    };
    if (trackOf(scene, rate) != nullptr || std::ranges::any_of(scene.events.all(), setsRate))
        throw InputError("a sound sets the time of each step, so no track or event may change {}", rate);
}

}  // namespace

void analyseSounds(SceneDraft& draft, const Path& folder) {
    Scene& scene = draft.scene;
    std::vector<Track> tracks = scene.tracks.copies();
    std::map<Path, Sound> sounds;
    for (Track& track : tracks) {
        if (!track.sound) continue;
        TrackSound& recipe = *track.sound;
        // Scenes written on Windows use backslashes.
        if (std::error_code absent; !std::filesystem::exists(folder / recipe.file, absent))
            std::ranges::replace(recipe.file, '\\', '/');
        const Path file = folder / recipe.file;
        recipe.file = platform::absolute(file).string();
        recipe.stepsPerSecond = scene[key::world_rate];
        at(draft.placeOf(placeOfTrack(track.path)), [&] {
            requireSteadyRate(scene);
            const Parameter parameter = scene.knownParameterAt(track.path);
            at(file.string(), [&] {
                takePointsFrom(sounds.try_emplace(file, file).first->second, parameter, track, recipe);
            });
        });
    }
    scene.tracks = Tracks(std::move(tracks));
}

Tracks withSoundsNamed(const Tracks& tracks, const std::function<Path(const Path&)>& rename) {
    std::vector<Track> renamed = tracks.copies();
    for (Track& track : renamed) {
        if (!track.sound) continue;
        track.sound->file = rename(track.sound->file).string();
        if (track.sound->file.empty()) track.sound.reset();
    }
    return Tracks(std::move(renamed));
}

}  // namespace murmur
