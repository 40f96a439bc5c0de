#include "sim/population.h"

#include "base/parallel.h"
#include "base/portable_math.h"
#include "base/text.h"
#include "dialect/rule_inputs.h"
#include "dialect/scalar_rules.h"

namespace murmur {
namespace {

/// After this many places inside an obstacle or the ground, the first step is left to move the boid out.
constexpr int kTries = 16;

/// How far above a sheet its hunters start, in multiples of flock.start_spacing.
constexpr double kHuntersHeight = 30;

/// Returns each row's species, or an empty list if the table or the scene has no species.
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

void giveMemory(const StartTable& table, const Scene& scene, Flock& flock) {
    const std::span<const rule::NamedNumber> memory = scene.memory();
    for (std::size_t word = 0; word < memory.size(); ++word) {
        const auto given = table.memory.find(memory[word].name);
        const auto words = flock.column(flock.kindWord() + 1 + word);
        for (std::uint32_t index = 0; given != table.memory.end() && index < flock.count(); ++index) {
            if (!std::isnan(given->second[index]))
                words[index] = wordInMemory(memory[word], given->second[index]);
        }
    }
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

Population::Population(const Scene& scene, const StepInputs& inputs, std::uint64_t step, std::uint64_t salt)
    : scene_(scene),
      inputs_(inputs),
      world_(scene),
      drawStep_(step + salt),
      seed_(scene.seed()),
      box_(startBoxOf(scene)),
      model_(scene.model()) {
    if (scene[key::flock_start] == "sheet") {
        const Point level = RandomStream(seed_, RandomStream::Use::Heading, 0).direction(2);
        heading_ = world_.dimensions == 2 ? level : Point{level[0], 0, level[1]};
    }
    if (inputs.rule && (inputs.rule->hasStart || inputs.rule->hasCellStart)) {
        StepInputs& own = inputsForStart_.emplace(inputs);
        setStep(own, scene, step);
        setDraws(own, scene, drawStep_);
        // This keeps start()'s random draws apart from those of the step that follows.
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
    RandomStream random(seed_, RandomStream::Use::Start, id, drawStep_);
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
    return inputsForStart_ && inputs_.rule->hasStart ? startedByRule(*inputsForStart_, cells_, id, boid)
                                                     : boid;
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

BoidState Population::fromRow(const StartTable& table, std::uint32_t index, std::uint32_t species) const {
    const std::uint32_t id = table.ids.empty() ? index : table.ids[index];
    const double* row = table.row(index);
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

CellState Population::startCells() const {
    return murmur::startCells(inputsForStart_ ? *inputsForStart_ : inputs_);
}

Flock Population::start() {
    const auto* table = scene_.attached<StartTable>(key::flock_start_file);
    Flock flock(BoidShape::of(scene_), scene_.count());
    flock.cells = startCells();
    standOn(flock.cells);
    if (table != nullptr) flock.ids.byIndex = table->ids;
    flock.reuseIds();
    const Headcount counts = scene_.headcount();
    const std::vector<std::uint8_t> given =
        table != nullptr ? speciesOfRows(*table, scene_) : std::vector<std::uint8_t>();
    std::uint32_t first = 0;
    for (std::uint32_t species = 0; species < scene_.speciesCount(); ++species) {
        parallelFor(counts[species], 1 << 14, [&](std::size_t begin, std::size_t end) {
            for (auto index = static_cast<std::uint32_t>(first + begin); index < first + end; ++index) {
                flock.set(index, table != nullptr
                                     ? fromRow(*table, index, given.empty() ? species : given[index])
                                     : fresh(index, species));
            }
        });
        first += counts[species];
    }
    if (table != nullptr)
        at(parameterOf(key::flock_start_file).key, [&] { giveMemory(*table, scene_, flock); });
    cells_ = nullptr;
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

BoidState Population::placed(std::uint32_t id, std::uint32_t species, const Coordinates& position,
                             const std::optional<std::array<float, 3>>& velocity) const {
    BoidState boid = make(id, species, [&](RandomStream&) { return world_.decode(position); });
    boid.position = position;
    boid.velocity = velocity.value_or(boid.velocity);
    boid = started(id, boid);
    boid.position = position;
    boid.velocity = velocity.value_or(boid.velocity);
    return boid;
}

Flock Population::resized(const Flock& flock, Headcount wanted) const {
    Flock kept(flock.shape(), flock.count());
    kept.cells = flock.cells;
    std::vector<std::uint32_t> ids;
    // Before rules version 3, the boids that stayed were numbered again.
    const bool keepsIds = scene_.rulesVersion >= 3 || flock.ids.retired > 0;
    bool idsHaveMoved = false;
    for (std::uint32_t index = 0; index < flock.count(); ++index) {
        if (wanted[flock.speciesAt(index)] == 0) continue;
        --wanted[flock.speciesAt(index)];
        idsHaveMoved = idsHaveMoved || flock.ids[index] != ids.size();
        kept.set(ids.size(), flock[index]);
        ids.push_back(flock.ids[index]);
    }
    kept.reshape(flock.shape(), ids.size());
    if (keepsIds) kept.ids.retired = flock.nextId() - kept.count();
    if (keepsIds && idsHaveMoved) kept.ids.byIndex = std::move(ids);

    for (std::uint32_t species = 0; species < wanted.size(); ++species) {
        if (wanted[species] == 0) continue;
        Flock newcomers(flock.shape(), wanted[species]);
        for (std::uint32_t i = 0; i < newcomers.count(); ++i)
            newcomers.set(i, fresh(kept.nextId() + i, species));
        kept.append(newcomers);
    }
    return kept;
}

void takeCountsFromStartFile(Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    if (table == nullptr) return;
    scene.assign(assignment(key::flock_count, static_cast<std::int64_t>(table->rows())));
    const std::vector<std::uint8_t> given = speciesOfRows(*table, scene);
    if (given.empty()) return;
    Headcount counts{};
    for (const std::uint8_t species : given) ++counts[species];
    scene.setHeadcount(counts);
}

}  // namespace murmur
