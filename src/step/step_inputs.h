#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "search/search_plan.h"
#include "search/species_group.h"
#include "step/flock.h"

namespace murmur {

struct Terrain;
struct ObstacleField;
struct ShapeField;

/// The pictures of a rule's sampler2Ds, one after another as src/models/rule.cpp places them.
struct PictureTable {
    std::vector<SharedAttachment> pictures;
    std::vector<std::uint32_t> words;

    explicit PictureTable(std::vector<SharedAttachment> all);
};

/// These are slow to build, so they are cached between scenes. Each is null unless a feature reads it.
struct Maps {
    std::shared_ptr<const Terrain> terrain;
    std::shared_ptr<const ObstacleField> field;
    std::shared_ptr<const ShapeField> shape;
    std::shared_ptr<const PictureTable> pictures;
};

/// Holds each parameter as a float, in the order of the table, once for each species. It leaves out the
/// obstacles' keys, which come last.
constexpr int kTunedParameters = key::obstacle_shape.index;
constexpr int kTuningStride = (kTunedParameters + 3) / 4 * 4;
using Tuning = std::array<float, std::size_t{kTuningStride} * kMaxSpecies>;

/// This is the transpose, so that the CPU can pick a value for many boids with one shuffle.
using Traits = std::array<std::array<float, 8>, kTunedParameters>;
static_assert(kMaxSpecies <= 8);

using Totals = std::array<std::int64_t, ALL_TOTAL_CHANNELS>;
static_assert(ALL_TOTAL_CHANNELS == TOTAL_CHANNELS + 3 * rule::kMaxTotals);

/// The position of a moving obstacle, and its rotation about the vertical.
struct ObstaclePose {
    Point center{};
    double cosine = 1;
    double sine = 0;
};

/// Holds everything that a backend needs for one step, besides the flock.
struct StepInputs : Maps {
    const Model* model = kModels.data();
    int dimensions = 2;
    std::uint32_t features = 0;
    StepConstants constants{};
    Tuning tuning{};
    Traits traits{};
    SearchPlan search;
    std::shared_ptr<const rule::Program> rule;  ///< Null for a built-in model.
    int stateWords = 0;
    std::span<const rule::NamedNumber> memory;  ///< What the first state words hold.
    /// True if boids look at their neighbours in this step. With a reaction time, they skip some steps.
    bool looks = false;
    std::uint32_t switched = 0;  ///< The features that tracks may turn on and off.
    std::array<ObstaclePose, kMaxMovingObstacles> movingPoses{};
    CellLayout cells{};

    [[nodiscard]] bool has(std::uint32_t feature) const { return (features & feature) != 0; }
    [[nodiscard]] bool hasNeighbors() const { return rule ? rule->hasGather : model->hasNeighbors(); }
    [[nodiscard]] rule::Acts acts() const {
        rule::Acts all = rule ? rule->acts : rule::Acts();
        // Species may have uniforms of their own.
        all.depositsAlike = all.depositsAlike && constants.ruleStride == 0;
        return all;
    }
    [[nodiscard]] bool hasLife() const { return acts().changesCount(); }
    [[nodiscard]] bool readsTotals() const {
        return model->readsFlockTotals || (looks && constants.talliedTag != 0);
    }
    [[nodiscard]] bool hasRuleTotals() const { return rule && !rule->totals.empty(); }
    [[nodiscard]] bool readsRuleTotals() const { return rule && rule->stepReadsTotals; }
    /// Returns a copy for a step in which boids look, to show what one of them would see now.
    [[nodiscard]] StepInputs looking() const {
        StepInputs inputs = *this;
        inputs.looks = hasNeighbors();
        return inputs;
    }
};

/// Returns the most boids of each species that there can be before the next command. Buffers and the search
/// are planned for this many. With births, only the total is known.
inline Headcount capacityOf(const Scene& scene) {
    return scene.hasLife() ? Headcount{scene.capacity()} : scene.headcount();
}

/// Makes all but the parts that change with the step, which setStep() and setFlock() fill in.
StepInputs makeStepInputs(const Scene& scene, const Maps& maps = {}, std::uint32_t switched = 0);

void setStep(StepInputs& inputs, const Scene& scene, std::uint64_t step);
/// Makes the step use the random draws of another step.
void setDraws(StepInputs& inputs, const Scene& scene, std::uint64_t step);
/// Reads only the ids and species of `flock`. `fastest` is its largest velocity component, or any value up to
/// speedCeilingOf(scene) if that is larger.
void setFlock(StepInputs& inputs, const Scene& scene, std::uint64_t step, const Flock& flock, double fastest);

/// Returns the poses of the scene's moving obstacles.
std::vector<ObstaclePose> movingPosesOf(const Scene& scene);
/// Tells the step how each moving wall and box has moved from `lastPoses`, as the last step had them.
void setObstacleShifts(StepInputs& inputs, const Scene& scene, std::span<const ObstaclePose> lastPoses);

/// Returns the highest speed of any species, in units per step.
double topSpeedOf(const Scene& scene);
double topSpeedOf(const Scene& scene, std::size_t species);
/// Estimates the boids' speed. It may be a guess, so it can colour a picture but must not move a boid.
double typicalSpeedOf(const Scene& scene);

/// Returns a power of two that bounds every velocity component after a step of this scene, unless the model
/// has mayKeepItsVelocity.
double speedCeilingOf(const Scene& scene);

bool usesTerrain(const Scene& scene);
Point foodAt(const Scene& scene, std::uint64_t step);

}  // namespace murmur
