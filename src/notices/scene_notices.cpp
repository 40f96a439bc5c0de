#include "notices/scene_notices.h"

#include <fmt/ranges.h>

#include <cmath>

#include "base/files.h"
#include "base/text.h"
#include "notices/directing_checks.h"
#include "scene/directing.h"
#include "scene/key_needs.h"
#include "sim/population.h"
#include "tables/table_layout.h"
#include "world/noise.h"
#include "world/world.h"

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

std::string nameOf(const Scene& scene, key::FileKey file) {
    return fmt::format("{} {}", parameterOf(file).key, printable(Path(scene[file]).filename().string()));
}

/// Gathers places, and says which of them the world cannot hold.
class Strays {
public:
    explicit Strays(const Scene& scene) : world_(scene) {}

    void add(const double* place) {
        bool fits = true;
        for (int axis = 0; axis < world_.dimensions; ++axis) {
            const double fraction = (place[axis] - world_.origin[axis]) / world_.size[axis];
            fits = fits && std::abs(fraction - 0.5) <= 0.5 + world_.margin() + 1e-8;
            low_[axis] = std::min(low_[axis], place[axis]);
            high_[axis] = std::max(high_[axis], place[axis]);
        }
        if (!fits) ++count_;
    }

    [[nodiscard]] std::size_t count() const { return count_; }

    [[nodiscard]] std::string fateAndRemedy() const {
        Point origin = world_.origin;
        Point size = world_.size;
        for (int axis = 0; axis < world_.dimensions; ++axis) {
            // Round figures, with a little room.
            const double grain =
                std::pow(10, std::floor(std::log10(std::max(high_[axis] - low_[axis], size[axis]) / 10)));
            const bool keepsOrigin = low_[axis] >= origin[axis] && low_[axis] <= origin[axis] + size[axis];
            if (!keepsOrigin) origin[axis] = (std::ceil(low_[axis] / grain) - 1) * grain;
            size[axis] = std::max(size[axis], (std::floor((high_[axis] - origin[axis]) / grain) + 1) * grain);
        }
        return fmt::format("{}; world.size = [{:.12g}] and world.origin = [{:.12g}] would hold them",
                           world_.wraps() ? "wrapped round" : "moved to its edge",
                           fmt::join(std::span(size).first(world_.dimensions), ", "),
                           fmt::join(std::span(origin).first(world_.dimensions), ", "));
    }

private:
    World world_;
    Point low_{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Point high_{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    std::size_t count_ = 0;
};

std::string checkStartFile(const Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    if (table == nullptr) return "";
    if (table->rows() == 0) return nameOf(scene, key::flock_start_file) + " holds no boids";
    Strays strays(scene);
    for (std::size_t row = 0; row < table->rows(); ++row) strays.add(table->row(row));
    if (strays.count() == 0) return "";
    return fmt::format("{}: {} of the {} outside the world, and so {}", nameOf(scene, key::flock_start_file),
                       withCommas(strays.count()),
                       counted(table->rows(), "boid") + (strays.count() == 1 ? " is" : " are"),
                       strays.fateAndRemedy());
}

std::string checkStartHeights(const Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    for (std::size_t row = 0;
         table != nullptr && table->dimensions() > scene.dimensions() && row < table->rows(); ++row) {
        if (table->row(row)[2] != 0)
            return nameOf(scene, key::flock_start_file) +
                   " has a z that barely varies, so its boids start in the plane";
    }
    return "";
}

std::string checkStartVelocities(const Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    if (table == nullptr) return "";
    std::size_t lacking = 0;
    bool givesAny = false;
    for (std::size_t row = 0; row < table->rows(); ++row) {
        const std::span velocity(table->row(row) + table->dimensions(), scene.dimensions());
        const auto gaps = std::ranges::count_if(velocity, [](double part) { return std::isnan(part); });
        if (gaps > 0) ++lacking;
        givesAny = givesAny || gaps < std::ssize(velocity);
    }
    if (!givesAny || lacking == 0) return "";
    return fmt::format(
        "{} gives no whole velocity for {} of its {}; what is missing starts as it would without a file",
        nameOf(scene, key::flock_start_file), withCommas(lacking), counted(table->rows(), "boid"));
}

std::string checkStartMemory(const Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    for (const rule::NamedNumber& number : scene.memory()) {
        const std::string column = memoryColumnName(number.name);
        if (table == nullptr || std::ranges::count(table->header, column) == 0) continue;
        return fmt::format(
            "{} has a column '{}', but memory is not read from a start file; a snapshot keeps it",
            nameOf(scene, key::flock_start_file), column);
    }
    return "";
}

std::string checkRelationsOfRule(const Scene& scene) {
    const auto hunts = [](const Settings& own) {
        return !own[key::species_flees].empty() || !own[key::species_chases].empty();
    };
    if (!scene.model().isUsersRule || std::ranges::none_of(scene.species, hunts)) return "";
    return "a species' flees and chases have no effect on a rule, which sees all that are not ignored; test "
           "other.species in gather";
}

std::string checkMeshesOfSpecies(const Scene& scene) {
    for (std::size_t index = 0; index < scene.species.size(); ++index) {
        const Settings& own = scene.species[index];
        const bool isShown =
            scene.dimensions() == 3 && own[key::species_shape] != "disc" && own[key::species_shape] != "none";
        if (own[key::species_mesh].empty() || isShown) continue;
        return fmt::format("species.{}.mesh has no effect: it needs a 3D world, and a shape that is a bird",
                           index);
    }
    return "";
}

std::string checkStartBox(const Scene& scene) {
    if (!scene[key::flock_start_file].empty()) return "";
    Strays strays(scene);
    const StartBox box = startBoxOf(scene);
    for (const Point& corner : {box.low, box.high}) strays.add(corner.data());
    if (strays.count() == 0) return "";
    return fmt::format("the start {} reaches outside the world, so boids there are {}",
                       scene[key::flock_start], strays.fateAndRemedy());
}

std::string checkWalls(const Scene& scene) {
    const auto* image = scene.attached<GreyImage>(key::avoid_image);
    if (image == nullptr) return "";
    const auto isWall = [&](std::uint16_t level) {
        return GreyImage::isDark(level) != scene[key::avoid_invert];
    };
    if (std::ranges::none_of(image->asWalls(), isWall)) {
        return fmt::format("{} gives no walls: no part of it is {} than mid grey",
                           nameOf(scene, key::avoid_image), scene[key::avoid_invert] ? "lighter" : "darker");
    }
    if (!image->isLightAndDarkLogo) return "";
    return nameOf(scene, key::avoid_image) +
           " is a logo on transparency, so all of it is a wall, light and dark; on a white ground, only its "
           "dark parts would be";
}

std::string checkHeights(const Scene& scene) {
    constexpr double kNarrowRange = 0.25;
    const auto* image = scene.attached<GreyImage>(key::terrain_image);
    if (image == nullptr) return "";
    const std::string name = nameOf(scene, key::terrain_image);
    const bool coded = scene[key::terrain_encoding] != "grey";
    const auto [lowest, highest] = std::ranges::minmax(image->asHeights(coded));
    if (lowest == highest && !(image->isVivid && !coded)) return name + " is flat, so it gives no slope";
    if (coded)
        return image->elevations.empty() ? name +
                                               " is grey, so it holds no colour code for terrain.encoding; "
                                               "its greys are the heights"
                                         : "";
    if (image->isVivid) {
        return name +
               R"( is strongly coloured, and is read by its brightness; for an elevation tile, set terrain.encoding = "terrarium" or "mapbox")";
    }
    const double range = (highest - lowest) / 65535.0;
    if (range >= kNarrowRange || scene[key::terrain_stretch]) return "";
    return fmt::format(
        "{} spans only {:.2g}% of the range from black to white, and so of terrain.height; terrain.stretch = "
        "true spans the picture's own range",
        name, 100 * range);
}

std::string checkNoise(const Scene& scene) {
    if (!usesTerrain(scene) || !scene[key::terrain_image].empty()) return "";
    const double longest = std::max(scene.size()[0], scene.size()[scene.dimensions() - 1]);
    const double finest =
        longest * scene[key::terrain_noise_scale] * (1 << (scene[key::terrain_octaves] - 1));
    if (finest <= kMostNoiseCycles) return "";
    return fmt::format(
        "the terrain holds {} hills across the world at most, so it is coarser than terrain.noise_scale and "
        "terrain.octaves ask",
        kMostNoiseCycles);
}

std::string checkSpeed(const Scene& scene) {
    // A move of fewer than this is off by a tenth, or more.
    constexpr double kFewestQuanta = 5;
    const World world(scene);
    const Point size = scene.size();
    const auto [shortest, longest] = std::ranges::minmax(std::span(size).first(world.dimensions));
    const double least = longest / world.quantaPerBox() * (world.wraps() ? 2 : 1);
    for (std::size_t species = 0; species < scene.speciesCount(); ++species) {
        const double speed = scene.model().isUsersRule ? usualSpeedOf(scene) : topSpeedOf(scene, species);
        if (speed > 0 && speed < kFewestQuanta * least) {
            return fmt::format(
                "in a world this large, moves are rounded to {:.3g} units, so at {:.3g} a step boids {}; use "
                "a smaller world.size or a higher speed",
                least, speed, speed < least / 2 ? "do not move" : "move unevenly");
        }
        if (speed > shortest && !world.wraps())
            return fmt::format(
                "a move between walls is cut to the world's size, {:.3g}, which is less than a speed of "
                "{:.3g} a step",
                shortest, speed);
    }
    return "";
}

std::string checkObstacleKeys(const Scene& scene) {
    for (std::size_t index = 0; index < scene.obstacles.size(); ++index) {
        const Settings& keys = scene.obstacles[index];
        const std::string& shape = keys[key::obstacle_shape];
        if (isMesh(keys)) continue;
        if (keys[key::obstacle_size].size != 0 && shape != "box" && shape != "wall")
            return fmt::format(R"(obstacle.{}.size has no effect: it needs shape = "box" or "wall")", index);
        for (const key::NumberKey angle : {key::obstacle_yaw, key::obstacle_pitch, key::obstacle_roll}) {
            if (keys[angle] != 0)
                return fmt::format("obstacle.{}.{} has no effect: it needs a mesh", index,
                                   parameterOf(angle).name);
        }
    }
    return "";
}

struct Check {
    std::string (*run)(const Scene&);
    std::vector<std::string_view> after;  ///< An event that sets a key which starts so calls for it again.
};

const std::vector<Check>& checks() {
    static const std::vector<Check> all = {{checkStartFile, {"flock.start_file"}},
                                           {checkStartHeights, {"flock.start_file"}},
                                           {checkStartVelocities, {"flock.start_file"}},
                                           {checkStartMemory, {"flock.start_file"}},
                                           {checkRelationsOfRule, {}},
                                           {checkMeshesOfSpecies, {}},
                                           {checkStartBox, {}},
                                           {checkWalls, {"avoid.image", "avoid.invert"}},
                                           {checkHeights, {"terrain.image", "terrain.encoding"}},
                                           {checkNoise, {"terrain", "world"}},
                                           {checkSpeed, {""}},
                                           {checkObstacleKeys, {}},
                                           {checkOpenMeshes, {"shape.mesh", "obstacle.mesh"}},
                                           {checkTrackedEvents, {}},
                                           {checkSlowTracks, {}},
                                           {checkShapeFits, {"shape.size", "shape.center"}},
                                           {checkAddedLight, {"view.blend"}}};
    return all;
}

bool isCalledFor(const Check& check, std::string_view path) {
    return std::ranges::any_of(check.after, [&](std::string_view start) { return path.starts_with(start); });
}

}  // namespace

UnusedKeys::UnusedKeys(const Names& paths) {
    for (const std::string& path : paths) {
        // A species' own value of a model's key waits for the same things as the scene's.
        if (const Parameter& parameter = Scene::parameterAt(path); !parameter.belongsToItem()) needs_[path];
    }
}

void UnusedKeys::strikeOut(const Scene& scene) {
    for (auto entry = needs_.begin(); entry != needs_.end();) {
        const Parameter& parameter = Scene::parameterAt(entry->first);
        const std::string need = unmetNeed(parameter, scene, parameter.key != entry->first);
        if (entry->second.empty()) entry->second = need;
        entry = need.empty() ? needs_.erase(entry) : std::next(entry);
    }
}

void UnusedKeys::strikeOutThoseUsedBy(const Scene& scene) {
    followEvents(scene, [&](const Scene& state, const Event* /*event*/) {
        strikeOut(state);
        if (!state.tracks.all().empty()) strikeOut(withTracksAtLargest(state));
        return !needs_.empty();
    });
}

void UnusedKeys::report(const Notify& notify) const {
    std::map<std::string, Names> byNeed;
    for (const auto& [path, need] : needs_) byNeed[need].push_back(path);
    for (const auto& [need, paths] : byNeed) {
        notify(fmt::format("{} {} {}", joined(paths),
                           paths.size() == 1 ? "has no effect: it needs" : "have no effect: they need",
                           need));
    }
}

void noticeSurprises(const Scene& scene, const Notify& notify) {
    for (const Check& check : checks()) {
        followEvents(scene, [&](const Scene& state, const Event* event) {
            const auto callsForIt = [&](const Assignment& change) { return isCalledFor(check, change.path); };
            if (event != nullptr && std::ranges::none_of(event->changes, callsForIt)) return true;
            const std::string surprise = check.run(state);
            if (surprise.empty()) return true;
            notify(event == nullptr ? surprise : fmt::format("from step {}, {}", event->step, surprise));
            return false;
        });
    }
}

void noticeTrackedKeys(const Names& paths, const Scene& scene, const Notify& notify) {
    for (const std::string& path : paths) {
        if (trackOf(scene, path) != nullptr)
            notify(fmt::format("{} has a track, which sets it again at each step", path));
    }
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

std::string densityNotice(const Scene& scene, double meanNeighbors, double millisecondsPerStep) {
    // A boid sees about three cells' worth, and sampling saves little until cells hold more than the limit.
    constexpr double kFewestNeighbors = 4 * kSuggestedCrowdLimit;
    const bool keepsUp = millisecondsPerStep * scene[key::world_rate] < 1000;
    if (keepsUp || meanNeighbors < kFewestNeighbors || scene[key::flock_crowd_limit] >= 0) return "";
    // A sample's estimate may be more than there are.
    return fmt::format("this flock is dense, and so slow: each boid sees {} others, and a step takes {} ms",
                       withCommas(std::llround(std::min<double>(meanNeighbors, scene.count() - 1))),
                       withCommas(std::llround(millisecondsPerStep)));
}

void noticeSurprisesIn(const Parameter& file, const Scene& scene, const Notify& notify) {
    for (const Check& check : checks()) {
        if (std::ranges::count(check.after, file.key) == 0) continue;
        if (const std::string surprise = check.run(scene); !surprise.empty()) notify(surprise);
    }
}

}  // namespace murmur
