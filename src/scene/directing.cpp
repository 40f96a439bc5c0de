#include "scene/directing.h"

#include "base/text.h"

namespace murmur {
namespace {

/// Returns the scene's features with each tracked number set as near to `wanted` as its key allows.
std::uint32_t featuresWithTracksNear(Scene scene, double wanted) {
    const Tracks tracks = scene.tracks;
    for (const Track& track : tracks.all()) {
        const Parameter parameter = scene.knownParameterAt(track.path);
        if (parameter.isUniform()) continue;
        const double number = std::clamp(wanted, parameter.allowed.low, parameter.allowed.high);
        if (parameter.kind == Kind::Number) scene.assign({track.path, number});
        if (parameter.kind == Kind::Vector)
            scene.assign({track.path, Vector::of({number, number, number}, scene.dimensions())});
    }
    return scene.features();
}

/// Returns the index of the obstacle that a key's path refers to, if it refers to one.
std::optional<std::size_t> obstacleIn(std::string_view path) {
    if (!path.starts_with("obstacle.")) return std::nullopt;
    return static_cast<std::size_t>(
        std::clamp<double>(parseNumber(split(path, '.')[1]).value_or(0), 0, kMaxObstacles));
}

}  // namespace

const Track* trackOf(const Scene& scene, std::string_view path) {
    const bool isOfSpecies = path.starts_with("species.");
    for (const Track& track : scene.tracks.all()) {
        if (track.path == path || (isOfSpecies && scene.canonical(track.path) == scene.canonical(path)))
            return &track;
    }
    return nullptr;
}

Assignment assignmentAt(const Scene& scene, const Track& track, double step) {
    return {track.path, track.valueAt(step, scene.knownParameterAt(track.path))};
}

Scene withTracksAtLargest(Scene scene) {
    std::vector<Assignment> changes;
    for (const Track& track : scene.tracks.all()) changes.push_back({track.path, track.largest()});
    scene.assignAll(changes);
    return scene;
}

std::uint32_t featuresSwitchedByTracks(const Scene& scene) {
    if (scene.tracks.all().empty()) return 0;
    // Each feature comes on when a key leaves zero, or the top of its range.
    constexpr double kBeyondAnyKey = 1e9;
    return featuresWithTracksNear(scene, 0) ^ featuresWithTracksNear(scene, kBeyondAnyKey);
}

std::uint64_t lastDirectedStep(const Scene& scene) {
    std::uint64_t last = scene.events.all().empty() ? 0 : scene.events.all().back().step;
    for (const Track& track : scene.tracks.all()) last = std::max(last, track.steps.back());
    return last;
}

Music Music::of(const Scene& scene) {
    Music music;
    for (const Track& track : scene.tracks.all()) {
        if (!track.sound) continue;
        if (std::ranges::count(music.files, track.sound->file) == 0) music.files.push_back(track.sound->file);
        music.lastStep = std::max(music.lastStep, track.steps.back());
        music.isInStep = music.isInStep && track.sound->stepsPerSecond == scene[key::world_rate];
    }
    return music;
}

Scene rewound(Scene scene, const Scene& earlier) {
    std::set<std::string> paths;
    for (const Track& track : scene.tracks.all()) paths.insert(track.path);
    for (const Event& event : scene.events.all()) {
        for (const Assignment& change : event.changes) paths.insert(change.path);
    }
    // Setting one of a group of exclusive keys unsets the others, so restore the whole group.
    for (const std::span<const int> rows : kExclusiveKeys) {
        const auto isSet = [&](int row) { return paths.contains(parameters()[row].key); };
        if (std::ranges::none_of(rows, isSet)) continue;
        for (const int row : rows) paths.insert(parameters()[row].key);
    }
    for (const std::string& path : paths) {
        try {
            const Value then = earlier.valueAt(path);
            if (then != scene.valueAt(path)) scene.assign({path, then});
        } catch (const InputError&) {
            // A species or an obstacle that was added later has no earlier value to restore.
        }
    }
    for (const auto& [name, content] : earlier.attachments) scene.attachments.try_emplace(name, content);
    return scene;
}

void removeObstacle(Scene& scene, std::size_t index) {
    scene.obstacles.erase(scene.obstacles.begin() + static_cast<std::ptrdiff_t>(index));
    const auto renumber = [&](auto& tracksOrChanges) {
        std::erase_if(tracksOrChanges, [&](const auto& each) { return obstacleIn(each.path) == index; });
        for (auto& each : tracksOrChanges) {
            if (const std::size_t own = obstacleIn(each.path).value_or(0); own > index)
                each.path = fmt::format("obstacle.{}{}", own - 1, each.path.substr(each.path.rfind('.')));
        }
    };
    std::vector<Track> tracks = scene.tracks.copies();
    renumber(tracks);
    scene.tracks = Tracks(std::move(tracks));
    if (scene.rulesVersion < 3) return;
    std::vector<Event> events;
    for (Event event : scene.events.all()) {
        const bool wasEmpty = event.changes.empty();
        renumber(event.changes);
        if (wasEmpty || !event.changes.empty()) events.push_back(std::move(event));
    }
    scene.events = Events(std::move(events));
}

void markTrackedWallsMoving(Scene& scene) {
    auto moving = std::ranges::count_if(scene.obstacles, isMoving);
    for (const Track& track : scene.tracks.all()) {
        const std::size_t index = obstacleIn(track.path).value_or(SIZE_MAX);
        const bool movesIt = track.path.ends_with(".center") || track.path.ends_with(".size");
        if (!movesIt || index >= scene.obstacles.size() || moving == kMaxMovingObstacles) continue;
        Settings& obstacle = scene.obstacles[index];
        const bool isWall = obstacle[key::obstacle_shape] != "circle" && !isMesh(obstacle);
        if (!isWall || isMoving(obstacle)) continue;
        obstacle.set(key::obstacle_moving, true);
        ++moving;
    }
}

void checkTracks(const Scene& scene) {
    std::set<std::string> tracked;
    for (const Track& track : scene.tracks.all()) {
        try {
            if (!tracked.insert(scene.canonical(track.path)).second)
                throw InputError("{} has two tracks; join them", track.path);
            const Parameter parameter = scene.knownParameterAt(track.path);
            if (!canHaveTrack(parameter))
                throw InputError("{} is {}, so it cannot have a track", track.path, parameter.accepted());
            if (parameter.isUniform()) {
                for (const Value& value : track.values) std::ignore = parameter.checked(value);
            }
            const auto* vector = std::get_if<Vector>(&track.values.front());
            if (vector != nullptr && vector->size != scene.dimensions()) {
                throw InputError("the track of {} has {} numbers a value, but the world is {}D", track.path,
                                 vector->size, scene.dimensions());
            }
        } catch (InputError& error) {
            error.key = placeOfTrack(track.path);
            throw;
        }
    }
}

}  // namespace murmur
