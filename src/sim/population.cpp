#include "sim/population.h"

#include "base/parallel.h"
#include "base/portable_math.h"
#include "base/text.h"
#include "dialect/scalar_rules.h"
#include "dialect/user_rule_state.h"

namespace murmur {
namespace {

/// Draws of a place before one inside an obstacle or the ground is left for the first step to mend.
constexpr int kTries = 16;

/// Above a sheet, in its spacings.
constexpr double kHuntersHeight = 30;

/// The species of each of the table's boids; none if the table or the scene has no species.
std::vector<std::uint8_t> speciesOfRows(const StartTable& table, const Scene& scene) {
    const auto givenIn = [&](std::size_t row) { return table.row(row)[table.columns() - 2]; };
    if (scene.species.empty() || table.rows() == 0 || (table.speciesNames.empty() && std::isnan(givenIn(0))))
        return {};
    std::vector<std::optional<std::size_t>> named;
    for (const std::string& name : table.speciesNames) named.push_back(scene.findSpecies(name));
    std::vector<std::uint8_t> all(table.rows());
    for (std::size_t row = 0; row < all.size(); ++row) {
        if (std::isnan(givenIn(row))) continue;
        const auto given = static_cast<std::size_t>(givenIn(row));
        const std::size_t species = named.empty() ? given : named[given].value_or(SIZE_MAX);
        if (species >= scene.species.size()) {
            Names known;
            for (std::size_t index = 0; index < scene.species.size(); ++index)
                known.push_back(scene.speciesName(index));
            throw InputError(
                "flock.start_file gives boid {} the species '{}', but the scene has {}, numbered from 0; "
                "flock.start_columns = \"species=\" leaves that column out",
                row, named.empty() ? std::to_string(given) : printable(table.speciesNames[given]),
                joined(known));
        }
        all[row] = static_cast<std::uint8_t>(species);
    }
    return all;
}

StartBox sheetOf(const Scene& scene) {
    constexpr double kFlatness = 4;
    const double count = scene.count();
    const double across = scene.dimensions() == 2 ? std::sqrt(count) : cubeRoot(kFlatness * count);
    const Point middle = scene[key::food_position].orElse(scene.center());
    StartBox box{middle, middle};
    for (int axis = 0; axis < scene.dimensions(); ++axis) {
        const bool isThin = scene.dimensions() == 3 && axis == 1;
        const double half = across * scene[key::flock_start_spacing] / (isThin ? 2 * kFlatness : 2);
        box.low[axis] -= half;
        box.high[axis] += half;
    }
    return box;
}

}  // namespace

StartBox startBoxOf(const Scene& scene) {
    const std::string& start = scene[key::flock_start];
    if (start == "center") return {scene.center(), scene.center()};
    if (start == "sheet") return sheetOf(scene);
    StartBox world{scene.origin(), scene.origin()};
    for (int axis = 0; axis < 3; ++axis) world.high[axis] += scene.size()[axis];
    if (start == "uniform") return world;
    return {scene[key::flock_start_min].orElse(world.low), scene[key::flock_start_max].orElse(world.high)};
}

Population::Population(const Scene& scene, const StepInputs& inputs, std::uint64_t step)
    : scene_(scene),
      inputs_(inputs),
      world_(scene),
      step_(step),
      seed_(scene.seed()),
      box_(startBoxOf(scene)),
      model_(scene.model()) {
    if (scene[key::flock_start] == "sheet") {
        const Point level = RandomStream(seed_, RandomStream::Use::Heading, 0).direction(2);
        heading_ = world_.dimensions == 2 ? level : Point{level[0], 0, level[1]};
    }
    if (inputs.rule && inputs.rule->start) {
        StepInputs& own = inputsForStart_.emplace(inputs);
        setStep(own, scene, step, 0);
        // So that its draws are not those of the step that follows.
        own.constants.randomKeyHigh = ~own.constants.randomKeyHigh;
    }
    if (model_.startSpeed == nullptr) return;
    for (std::size_t species = 0; species < scene.speciesCount(); ++species)
        startSpeeds_.push_back(model_.startSpeed(scene.keysOf(species)));
}

double Population::startSpeedOf(std::uint32_t id, std::uint32_t species) const {
    if (startSpeeds_.empty()) return heading_ ? 1 : 0;
    if (!inputs_.has(FEATURE_VARIATION)) return startSpeeds_[species];
    const RuleInputs inputs(inputs_);
    const double variation = scene_.keysOf(species)[model_.variation.value()];
    return startSpeeds_[species] * (1 + variation * scalar::CommonRules<2>{inputs}.lifelongSigned(id));
}

template <class Place>
BoidState Population::make(std::uint32_t id, std::uint32_t species, const Place& place) const {
    RandomStream random(seed_, RandomStream::Use::Start, id, step_);
    BoidState boid;
    boid.species = species;
    const double speed = startSpeedOf(id, species);
    const Point heading = heading_.value_or(speed > 0 ? random.direction(world_.dimensions) : Point{});
    for (int axis = 0; axis < world_.dimensions; ++axis) {
        const bool isRandom = startSpeeds_.empty() && !heading_;
        boid.velocity[axis] = flushedToZero(isRandom ? random.between(-1, 1) : speed * heading[axis]);
    }
    for (int tries = 0; tries < kTries; ++tries) {
        boid.position = world_.encode(place(random));
        if (isFree(boid)) break;
    }
    return boid;
}

BoidState Population::started(std::uint32_t id, const BoidState& boid) const {
    return inputsForStart_ ? startedByRule(*inputsForStart_, id, boid) : boid;
}

bool Population::isFree(const BoidState& boid) const {
    if (!inputs_.has(FEATURE_GROUND | FEATURE_OBSTACLES)) return true;
    bool free = true;
    scalar::withCommonRules(RuleInputs(inputs_), [&](auto rules) {
        const auto position = scalar::toRules(rules, boid, 0).position;
        if (rules.has(FEATURE_GROUND)) free = rules.levelOf(position[1]) >= rules.groundAt(position);
        if (rules.has(FEATURE_OBSTACLES)) free = free && rules.isOpen(rules.obstacleAt(position));
    });
    return free;
}

BoidState Population::fresh(std::uint32_t id, std::uint32_t species) const {
    const BoidState boid = make(id, species, [&](RandomStream& random) {
        Point place{};
        for (int axis = 0; axis < world_.dimensions; ++axis)
            place[axis] = random.between(box_.low[axis], box_.high[axis]);
        if (heading_ && world_.dimensions == 3 && !scene_.keysOf(species)[key::species_chases].empty())
            place[1] = box_.high[1] + kHuntersHeight * scene_[key::flock_start_spacing];
        return place;
    });
    return started(id, boid);
}

BoidState Population::fromRow(const StartTable& table, std::uint32_t id, std::uint32_t species) const {
    const double* row = table.row(id);
    const int dimensions = world_.dimensions;
    BoidState boid = make(id, species, [&](RandomStream&) {
        return Point{row[0], row[1], dimensions == 3 ? row[2] : 0};
    });
    for (int axis = 0; axis < dimensions; ++axis) {
        const double velocity = row[table.dimensions() + axis];
        if (!std::isnan(velocity)) boid.velocity[axis] = flushedToZero(velocity);
    }
    const double rest = row[table.columns() - 1];
    if (model_.perching && rest > 0) boid.rest = static_cast<std::uint32_t>(rest);
    return started(id, boid);
}

Flock Population::start() const {
    const auto* table = scene_.attached<StartTable>(key::flock_start_file);
    Flock flock(BoidShape::of(scene_), scene_.count());
    const std::vector<std::uint32_t> counts = headcountOf(scene_);
    const std::vector<std::uint8_t> given =
        table != nullptr ? speciesOfRows(*table, scene_) : std::vector<std::uint8_t>();
    std::uint32_t first = 0;
    for (std::uint32_t species = 0; species < counts.size(); ++species) {
        parallelFor(counts[species], 1 << 14, [&](std::size_t begin, std::size_t end) {
            for (auto id = static_cast<std::uint32_t>(first + begin); id < first + end; ++id) {
                flock.set(id, table != nullptr ? fromRow(*table, id, given.empty() ? species : given[id])
                                               : fresh(id, species));
            }
        });
        first += counts[species];
    }
    return flock;
}

Flock Population::spawn(const Spawn& spawn, std::uint32_t firstId) const {
    Flock flock(BoidShape::of(scene_), spawn.count);
    for (std::uint32_t i = 0; i < spawn.count; ++i) {
        const BoidState boid = make(firstId + i, spawn.species, [&](RandomStream& random) {
            Point place = random.inBall(world_.dimensions);
            for (int axis = 0; axis < 3; ++axis)
                place[axis] = spawn.center[axis] + spawn.radius * place[axis];
            return place;
        });
        flock.set(i, started(firstId + i, boid));
    }
    return flock;
}

Flock Population::resized(const Flock& flock) const {
    std::vector<std::uint32_t> wanted = headcountOf(scene_);
    Flock result(BoidShape::of(scene_), scene_.count());
    std::uint32_t next = 0;
    for (std::uint32_t id = 0; id < flock.count(); ++id) {
        const BoidState boid = flock[id];
        if (boid.species >= wanted.size() || wanted[boid.species] == 0) continue;
        --wanted[boid.species];
        result.set(next, boid);
        ++next;
    }
    for (std::uint32_t species = 0; species < wanted.size(); ++species) {
        for (const std::uint32_t end = next + wanted[species]; next < end; ++next)
            result.set(next, fresh(next, species));
    }
    return result;
}

std::vector<std::uint32_t> headcountOf(const Scene& scene) {
    if (scene.species.empty()) return {scene.count()};
    std::vector<std::uint32_t> counts;
    for (const Settings& own : scene.species)
        counts.push_back(static_cast<std::uint32_t>(own[key::species_count]));
    return counts;
}

void removeBoids(Flock& flock, Scene& scene, std::vector<std::uint32_t> ids) {
    std::ranges::sort(ids, std::greater{});
    if (!ids.empty() && ids.front() >= flock.count())
        throw InputError("there is no boid {}; the flock has {}, numbered from 0", ids.front(),
                         flock.count());
    if (const auto twice = std::ranges::adjacent_find(ids); twice != ids.end())
        throw InputError("boid {} is given twice", *twice);
    std::vector<std::uint32_t> counts = headcountOf(scene);
    for (const std::uint32_t id : ids) {
        const std::uint32_t last = flock.count() - 1;
        --counts[flock[id].species];
        flock.set(id, flock[last]);
        flock.reshape(flock.shape(), last);
    }
    scene.set(key::flock_count, flock.count());
    for (std::size_t species = 0; species < scene.species.size(); ++species)
        scene.species[species].set(key::species_count, counts[species]);
}

void takeCountsFromStartFile(Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    if (table == nullptr) return;
    scene.assign(assignment(key::flock_count, static_cast<std::int64_t>(table->rows())));
    const std::vector<std::uint8_t> given = speciesOfRows(*table, scene);
    if (given.empty()) return;
    std::vector<std::int64_t> counts(scene.species.size());
    for (const std::uint8_t species : given) ++counts[species];
    for (std::size_t species = 0; species < counts.size(); ++species)
        scene.species[species].set(key::species_count, counts[species]);
}

}  // namespace murmur
