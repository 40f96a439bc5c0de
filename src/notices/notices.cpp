#include "notices/notices.h"

#include "base/text.h"
#include "notices/checks.h"
#include "scene/directing.h"
#include "scene/key_needs.h"

namespace murmur {
namespace {

/// Calls `visit(scene, event or null)` at the start and after each event, while it returns true.
template <class Visit>
void followEvents(const Scene& start, const Visit& visit) {
    Scene scene = start;
    if (!visit(scene, nullptr)) return;
    for (const Event& event : start.events.all()) {
        try {
            for (const Assignment& change : event.changes) scene.assign(change);
        } catch (const InputError&) {
            // A snapshot's past events may name obstacles that have since been erased.
            continue;
        }
        if (!visit(scene, &event)) return;
    }
}

using Check = std::function<void(const Scene&, const CheckContext&, const Notify&)>;

/// Makes a check that runs at the start and whenever one of `keys` is set. It also runs after each event that
/// changes a key whose path starts with one of `keys`.
Check ofScene(std::string (*check)(const Scene&), const std::vector<std::string_view>& keys = {}) {
    return [=](const Scene& scene, const CheckContext& context, const Notify& notify) {
        const auto isChanged = [&](const std::string& path) {
            return std::ranges::count(keys, Scene::parameterAt(path).key) > 0;
        };
        if (!context.isStart && std::ranges::none_of(context.changedKeys, isChanged)) return;
        const auto triggersCheck = [&](const Assignment& change) {
            return std::ranges::any_of(keys,
                                       [&](std::string_view key) { return change.path.starts_with(key); });
        };
        followEvents(scene, [&](const Scene& state, const Event* event) {
            if (event != nullptr && std::ranges::none_of(event->changes, triggersCheck)) return true;
            const std::string surprise = check(state);
            if (surprise.empty()) return context.isStart;
            notify(event == nullptr ? surprise : fmt::format("from step {}, {}", event->step, surprise));
            return false;
        });
    };
}

void checkTrackedKeys(const Scene& scene, const CheckContext& context, const Notify& notify) {
    for (const std::string& path : context.changedKeys) {
        if (trackOf(scene, path) != nullptr)
            notify(fmt::format("{} has a track, which sets it again at each step", path));
    }
}

/// Returns whether the boid that view.follow names exists, or will be added by an event or a track.
bool followedBoidMayExist(const Scene& scene, const Flock* flock) {
    const std::optional<std::uint32_t> id = scene.followedId();
    if (scene.hasLife()) return true;
    if (const std::optional<std::size_t> species = scene.followedSpecies())
        return scene.ruleChoosesSpecies() || scene.species[*species][key::species_count] > 0;
    if (!id) return true;
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    const bool hasIds = table != nullptr && !table->ids.empty();
    std::int64_t nextId = flock != nullptr ? flock->nextId()
                          : hasIds         ? std::ranges::max(table->ids) + 1
                                           : scene.count();
    const std::int64_t followed = *id;
    if (followed < nextId) return flock == nullptr || flock->indexOf(*id);
    std::int64_t count = scene.count();
    followEvents(scene, [&](const Scene& state, const Event* /*event*/) {
        nextId += std::max<std::int64_t>(state.count() - std::exchange(count, state.count()), 0);
        return true;
    });
    return followed < std::max<std::int64_t>(nextId, withTracksAtLargest(scene).count());
}

/// Reports the keys that stay unused in every scene, after every event and with tracks at their largest.
void checkUnusedKeys(const Scene& scene, const CheckContext& context, const Notify& notify) {
    std::map<std::string, std::string> needs;  // by key
    for (const Names* paths : {&context.changedKeys, &context.chosenKeys}) {
        // A species' override of a model's key has the same requirements as the scene's value.
        for (const std::string& path : *paths) {
            if (!Scene::parameterAt(path).belongsToItem()) needs[path];
        }
    }
    const auto removeKeysUsedBy = [&](const Scene& state) {
        for (auto entry = needs.begin(); entry != needs.end();) {
            const Parameter& parameter = Scene::parameterAt(entry->first);
            const bool followsNobody =
                parameter.index == key::view_follow.index && !followedBoidMayExist(state, context.flock);
            const std::string need = followsNobody
                                         ? "a boid with that id, or of that species"
                                         : unmetNeed(parameter, state, parameter.key != entry->first);
            if (entry->second.empty()) entry->second = need;
            entry = need.empty() ? needs.erase(entry) : std::next(entry);
        }
    };
    const VisitScene visit = [&](const Scene& start) {
        followEvents(start, [&](const Scene& state, const Event* /*event*/) {
            removeKeysUsedBy(state);
            if (!needs.empty() && !state.tracks.all().empty()) removeKeysUsedBy(withTracksAtLargest(state));
            return !needs.empty();
        });
    };
    visit(scene);
    if (!needs.empty()) context.forOtherScenes(visit);

    std::map<std::string, Names> byNeed;
    for (const auto& [path, need] : needs) byNeed[need].push_back(path);
    for (const auto& [need, paths] : byNeed) {
        notify(fmt::format("{} {} {}", joined(paths),
                           paths.size() == 1 ? "has no effect: it needs" : "have no effect: they need",
                           need));
    }
}

struct Row {
    Check check;
    Notice::Kind kind = Notice::Kind::Surprise;
};

const std::vector<Row>& table() {
    static const std::vector<std::string_view> kRuleKeys = {"rule.file", "rule.text"};
    static const std::vector<Row> rows = {{ofScene(checkSmallObstacles), Notice::Kind::Warning},
                                          {checkTrackedKeys},
                                          {ofScene(checkStartFile, {"flock.start_file"})},
                                          {ofScene(checkStartHeights, {"flock.start_file"})},
                                          {ofScene(checkStartVelocities, {"flock.start_file"})},
                                          {ofScene(checkStartMemory, {"flock.start_file"})},
                                          {ofScene(checkRelationsOfRule)},
                                          {ofScene(checkTextOfRule, kRuleKeys)},
                                          {ofScene(checkReachOfRule, kRuleKeys)},
                                          {ofScene(checkUniformsOfRule, kRuleKeys)},
                                          {ofScene(checkPicturesOfRule, kRuleKeys)},
                                          {ofScene(checkWallsOfRule, kRuleKeys)},
                                          {ofScene(checkSpeciesOfRule, kRuleKeys)},
                                          {ofScene(checkMeshesOfSpecies)},
                                          {ofScene(checkStartBoxIsInside)},
                                          {ofScene(checkWalls, {"avoid.image", "avoid.invert"})},
                                          {ofScene(checkHeights, {"terrain.image", "terrain.encoding"})},
                                          {ofScene(checkNoise, {"terrain", "world"})},
                                          {ofScene(checkSpeed, {""})},
                                          {ofScene(checkObstacleKeys)},
                                          {ofScene(checkOpenMeshes, {"shape.mesh", "obstacle.mesh"})},
                                          {ofScene(checkTrackedEvents)},
                                          {ofScene(checkSlowTracks)},
                                          {ofScene(checkShapeFits, {"shape.size", "shape.center"})},
                                          {ofScene(checkColorsOfPicture, {"view.color"})},
                                          {ofScene(checkAddedLight, {"view.blend"})},
                                          {checkUnusedKeys, Notice::Kind::UnusedKey}};
    return rows;
}

}  // namespace

std::vector<Notice> noticesOf(const Scene& scene, const CheckContext& context) {
    std::vector<Notice> notices;
    for (const Row& row : table())
        row.check(scene, context, [&](const std::string& text) { notices.push_back({text, row.kind}); });
    return notices;
}

std::string samplingNotice(std::string_view when, const Scene& scene) {
    const bool isUnweighted = scene[key::flock_sampling] == "unweighted";
    std::string limit = "flock.crowd_limit";
    if (scene[key::flock_crowd_limit] < 0) {
        const bool isOld = isUnweighted || (scene.rulesVersion < 3 &&
                                            scene.model().crowdLimitBeforeRules3 < kLargestExactCrowd);
        limit = isOld ? "the limit that this file was saved with" : withCommas(kLargestExactCrowd) + " boids";
    }
    return fmt::format("in {}, cells held more than {}, so neighbours there were sampled; {}", when, limit,
                       isUnweighted ? "--set flock.sampling=weighted does so more truly"
                                    : "flock.crowd_limit = 0 never samples");
}

bool isSlowedByDensity(const Scene& scene, double meanNeighbors, double millisecondsPerStep) {
    // A boid sees about three cells' worth, and sampling saves little until cells hold more than the limit.
    constexpr double kMinNeighbors = 4 * kSuggestedCrowdLimit;
    const bool keepsUp = millisecondsPerStep * scene[key::world_rate] < 1000;
    return !keepsUp && meanNeighbors >= kMinNeighbors && scene[key::flock_crowd_limit] < 0;
}

std::string densityNotice(const Scene& scene, double meanNeighbors, double millisecondsPerStep) {
    // An estimate from a sample can exceed the number of other boids, so clamp it.
    return fmt::format("this flock is dense, and so slow: each boid sees {} others, and a step takes {} ms",
                       withCommas(std::llround(std::min<double>(meanNeighbors, scene.count() - 1))),
                       withCommas(std::llround(millisecondsPerStep)));
}

}  // namespace murmur
