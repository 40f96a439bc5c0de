#include "sim/population.h"

#include "sim/parallel.h"
#include "sim/portable_math.h"
#include "sim/scalar_rules.h"

namespace murmur {
namespace {

/// Draws of a place before one inside an obstacle or the ground is left for the first step to mend.
constexpr int kTries = 16;

std::uint32_t speciesInRow(const StartTable& table, std::size_t row, std::size_t kinds) {
    const double species = table.row(row)[table.columns() - 2];
    if (species >= static_cast<double>(kinds)) {
        throw InputError("flock.start_file gives boid {} species {}, but the scene has {}, numbered from 0",
                         row, species, kinds);
    }
    return std::isnan(species) ? 0 : static_cast<std::uint32_t>(species);
}

bool namesSpecies(const StartTable& table, const Scene& scene) {
    return !scene.species.empty() && table.rows() > 0 && !std::isnan(table.row(0)[table.columns() - 2]);
}

bool rateMatters(const Scene& before, const Scene& after) {
    return before.model() == Model::Roost && after.model() == Model::Roost &&
           before[key::world_rate] != after[key::world_rate];
}

}  // namespace

Population::Population(const Scene& scene, const StepInputs& inputs, std::uint64_t step)
    : scene_(scene),
      inputs_(inputs),
      world_(scene),
      step_(step),
      model_(scene.model()),
      seed_(scene.seed()),
      low_(scene.origin()),
      high_(low_) {
    for (int axis = 0; axis < 3; ++axis) high_[axis] += world_.size[axis];
    if (scene[key::flock_start] == "center") low_ = high_ = scene.center();
    if (scene[key::flock_start] == "box") {
        low_ = scene[key::flock_start_min].orElse(low_);
        high_ = scene[key::flock_start_max].orElse(high_);
    }
    if (model_ == Model::Forage) speed_ = scene[key::forage_speed];
    if (model_ == Model::Vicsek) speed_ = scene[key::vicsek_speed];
    if (model_ == Model::Couzin) speed_ = scene[key::couzin_speed];
}

template <class Place>
BoidState Population::make(std::uint32_t id, std::uint32_t species, const Place& place) const {
    RandomStream random(seed_, RandomStream::Use::Start, id, step_);
    BoidState boid;
    boid.species = species;
    const Point heading = speed_ > 0 ? random.direction(world_.dimensions) : Point{};
    for (int axis = 0; axis < world_.dimensions; ++axis) {
        boid.velocity[axis] =
            withoutDust(model_ == Model::Steer ? random.between(-1, 1) : speed_ * heading[axis]);
    }
    for (int tries = 0; tries == 0 || (tries < kTries && !isFree(boid)); ++tries)
        boid.position = world_.encode(place(random));
    return boid;
}

bool Population::isFree(const BoidState& boid) const {
    if (!inputs_.has(FEATURE_GROUND | FEATURE_OBSTACLES)) return true;
    bool free = true;
    scalar::withCommonRules(RuleInputs(inputs_), [&](auto rules) {
        const auto position = scalar::toRules(rules, boid, 0).position;
        if (rules.has(FEATURE_GROUND)) free = rules.levelOf(position[1]) >= rules.groundAt(position);
        if (rules.has(FEATURE_OBSTACLES)) free = free && rules.isOpen(rules.fieldAt(position));
    });
    return free;
}

BoidState Population::fresh(std::uint32_t id, std::uint32_t species) const {
    return make(id, species, [&](RandomStream& random) {
        Point place{};
        for (int axis = 0; axis < world_.dimensions; ++axis)
            place[axis] = random.between(low_[axis], high_[axis]);
        return place;
    });
}

BoidState Population::fromRow(const StartTable& table, std::uint32_t id, std::uint32_t species) const {
    const double* row = table.row(id);
    const int dimensions = world_.dimensions;
    BoidState boid = make(id, species, [&](RandomStream&) {
        return Point{row[0], row[1], dimensions == 3 ? row[2] : 0};
    });
    for (int axis = 0; axis < dimensions; ++axis) {
        const double velocity = row[table.dimensions() + axis];
        if (!std::isnan(velocity)) boid.velocity[axis] = withoutDust(velocity);
    }
    if (namesSpecies(table, scene_)) boid.species = speciesInRow(table, id, scene_.species.size());
    const double rest = row[table.columns() - 1];
    if (model_ == Model::Roost && rest > 0) boid.rest = static_cast<std::uint32_t>(rest);
    return boid;
}

Flock Population::start() const {
    const auto* table = scene_.attached<StartTable>(key::flock_start_file);
    Flock flock(world_.dimensions, scene_.count());
    const std::vector<std::uint32_t> counts = headcountOf(scene_);
    std::uint32_t first = 0;
    for (std::uint32_t species = 0; species < counts.size(); first += counts[species++]) {
        parallelFor(counts[species], 1 << 14, [&](std::size_t begin, std::size_t end) {
            for (auto id = static_cast<std::uint32_t>(first + begin); id < first + end; ++id) {
                flock.set(id, table != nullptr ? fromRow(*table, id, species) : fresh(id, species));
            }
        });
    }
    return flock;
}

Flock Population::spawn(const Spawn& spawn, std::uint32_t firstId) const {
    Flock flock(world_.dimensions, spawn.count);
    for (std::uint32_t i = 0; i < spawn.count; ++i) {
        flock.set(i, make(firstId + i, spawn.species, [&](RandomStream& random) {
                      Point place = random.inBall(world_.dimensions);
                      for (int axis = 0; axis < 3; ++axis)
                          place[axis] = spawn.center[axis] + spawn.radius * place[axis];
                      return place;
                  }));
    }
    return flock;
}

Flock Population::resized(const Flock& flock) const {
    std::vector<std::uint32_t> wanted = headcountOf(scene_);
    Flock result(world_.dimensions, scene_.count());
    std::uint32_t next = 0;
    for (std::uint32_t id = 0; id < flock.count(); ++id) {
        const BoidState boid = flock[id];
        if (boid.species >= wanted.size() || wanted[boid.species] == 0) continue;
        --wanted[boid.species];
        result.set(next++, boid);
    }
    for (std::uint32_t species = 0; species < wanted.size(); ++species) {
        for (; wanted[species] > 0; --wanted[species], ++next) result.set(next, fresh(next, species));
    }
    return result;
}

std::vector<std::uint32_t> headcountOf(const Scene& scene) {
    if (scene.species.empty()) return {scene.count()};
    std::vector<std::uint32_t> counts;
    for (const Settings& kind : scene.species)
        counts.push_back(static_cast<std::uint32_t>(kind[key::species_count]));
    return counts;
}

void takeCountsFromStartFile(Scene& scene) {
    const auto* table = scene.attached<StartTable>(key::flock_start_file);
    if (table == nullptr) return;
    scene.assign(assignment(key::flock_count, static_cast<std::int64_t>(table->rows())));
    if (!namesSpecies(*table, scene)) return;
    std::vector<std::int64_t> counts(scene.species.size());
    for (std::size_t row = 0; row < table->rows(); ++row) ++counts[speciesInRow(*table, row, counts.size())];
    for (std::size_t kind = 0; kind < counts.size(); ++kind)
        scene.species[kind].set(key::species_count, counts[kind]);
}

bool needsCarryingOver(const Scene& before, const Scene& after) {
    return World(before) != World(after) || rateMatters(before, after);
}

void carryOver(Flock& flock, const Scene& before, const Scene& after) {
    const World from(before);
    const World to(after);
    const double longer = rateMatters(before, after) ? before[key::world_rate] / after[key::world_rate] : 1;
    for (std::uint32_t id = 0; id < flock.count(); ++id) {
        BoidState boid = flock[id];
        if (from != to) boid.position = to.encode(from.decode(boid.position));
        if (longer != 1) {
            for (float& part : boid.velocity)
                part = withoutDust(std::clamp(part * longer, -kFastest, kFastest));
            boid.rest = static_cast<std::uint32_t>(std::min<double>(std::ceil(boid.rest / longer), ID_MASK));
        }
        flock.set(id, boid);
    }
}

}  // namespace murmur
