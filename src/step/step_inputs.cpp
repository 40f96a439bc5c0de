#include "step/step_inputs.h"

#include <cmath>

#include "base/portable_math.h"
#include "world/obstacle_field.h"
#include "world/shape_field.h"
#include "world/terrain.h"
#include "world/world.h"

namespace murmur {
namespace {

constexpr double kFoodLoopSteps = 2400;
constexpr std::uint64_t kEddySteps = 512;
/// The speed, in units per step, that is assumed for a model that cannot estimate its own.
constexpr double kUnknownSpeed = 3;

template <class Measure>
double largestOverSpecies(const Scene& scene, const Measure& measure) {
    double most = 0;
    for (std::size_t species = 0; species < scene.speciesCount(); ++species)
        most = std::max(most, measure(species));
    return most;
}

float asFloat(const Settings& settings, const Parameter& parameter) {
    const Value& value = settings.value(parameter);
    if (const auto* number = std::get_if<double>(&value)) return flushedToZero(*number);
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<float>(*whole);
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
    return parameter.kind == Kind::Choice ? static_cast<float>(settings.choice(parameter)) : 0;
}

Tuning tuningOf(const Scene& scene) {
    using Row = std::array<float, kTuningStride>;
    static const Row kDefaults = [] {
        Row row{};
        for (const Parameter& parameter : parameters().first(kTunedParameters))
            row[parameter.index] = asFloat(Settings(), parameter);
        return row;
    }();
    Tuning tuning{};
    for (std::size_t species = 0; species < scene.speciesCount(); ++species) {
        float* row = &tuning[species * kTuningStride];
        std::ranges::copy(kDefaults, row);
        const SpeciesKeys keys = scene.keysOf(species);
        for (const Settings* holder : {&keys.scene, &keys.own}) {
            for (const auto& [index, value] : holder->given()) {
                if (index < kTunedParameters) row[index] = asFloat(*holder, parameters()[index]);
            }
        }
        const Relations relations = scene.relationsOf(species);
        row[key::species_flocks.index] = static_cast<float>(relations.flocks);
        row[key::species_flees.index] = static_cast<float>(relations.flees);
        row[key::species_chases.index] = static_cast<float>(relations.chases);
    }
    return tuning;
}

Traits traitsOf(const Tuning& tuning) {
    Traits traits{};
    for (std::size_t row = 0; row < traits.size(); ++row) {
        for (std::size_t species = 0; species < kMaxSpecies; ++species)
            traits[row][species] = tuning[species * kTuningStride + row];
    }
    return traits;
}

void aimAt(const World& world, const Point& target, uvec4& anchor, vec4& beyond) {
    for (int axis = 0; axis < world.dimensions; ++axis) {
        const double low = world.origin[axis] - world.margin() * world.size[axis];
        const double span = (1 + 2 * world.margin()) * world.size[axis];
        const double inside =
            std::clamp(target[axis], low, low + span - (world.wraps() ? world.quantum(axis) : 0));
        anchor[axis] = world.encode(inside, axis);
        beyond[axis] = flushedToZero(target[axis] - inside);
    }
}

ObstaclePose poseOf(const RoundedBox& box, const World& world) {
    return {world.wraps() ? world.decode(world.encode(box.center)) : box.center, box.cosine, box.sine};
}

void describeMovingObstacles(const Scene& scene, const World& world, StepInputs& inputs) {
    static_assert(kMaxMovingObstacles == MAX_MOVING_OBSTACLES);
    StepConstants& constants = inputs.constants;
    constants.wedgedPassThrough = scene.rulesVersion < 3 ? ~0U : 0U;
    for (const Obstacle& obstacle : obstaclesOf(scene, true)) {
        const int index = constants.movingObstacles;
        const RoundedBox box = obstacle.asRoundedBox(world);
        inputs.movingPoses[index] = poseOf(box, world);
        aimAt(world, inputs.movingPoses[index].center, constants.movingAnchors[index],
              constants.movingBeyond[index]);
        constants.movingAnchors[index][3] = obstacle.softFacesReached();
        if (obstacle.isBall())
            (index < 32 ? constants.movingBallsLow : constants.movingBallsHigh) |= 1U << index % 32;
        for (int axis = 0; axis < world.dimensions; ++axis)
            constants.movingHalves[index][axis] = flushedToZero(box.half[axis]);
        constants.movingHalves[index][3] = flushedToZero(box.radius);
        constants.movingTurns[index] = {flushedToZero(box.cosine), flushedToZero(box.sine), 0, 0};
        ++constants.movingObstacles;
    }
}

double speedTowardShape(const Scene& scene) {
    if (scene[key::shape_speed] > 0) return std::min(scene[key::shape_speed], topSpeedOf(scene));
    if (scene.model().guessSpeed == nullptr || scene.rulesVersion < 3) return typicalSpeedOf(scene);
    return std::min(kUnknownSpeed, topSpeedOf(scene));
}

void describeShape(const Scene& scene, const ShapeField& shape, StepConstants& constants) {
    // A boid that crossed its whole range in fewer steps than this would only flicker.
    constexpr double kFewestStepsALeash = 3;
    shape.describe(constants);
    aimAt(World(scene), scene[key::shape_center].orElse(scene.center()), constants.shapeAnchor,
          constants.shapeBeyond);
    const double cruise = std::min(speedTowardShape(scene), shape.leash / kFewestStepsALeash);
    constants.shapeCruise = flushedToZero(cruise);
    constants.shapeStir = flushedToZero(cruise * scene[key::shape_stir]);
}

/// Returns the number of steps from one look at the neighbours to the next.
std::uint64_t stepsBetweenLooks(const Scene& scene) {
    const std::optional<key::NumberKey> reaction = scene.model().reactionSeconds;
    if (!reaction) return 1;
    double seconds = HUGE_VAL;
    for (std::size_t species = 0; species < scene.speciesCount(); ++species)
        seconds = std::min(seconds, scene.keysOf(species)[*reaction]);
    return std::max(std::llround(seconds * scene[key::world_rate]), 1LL);
}

double powerOfTwoAbove(double number) {
    int exponent = 0;
    const double mantissa = std::frexp(number, &exponent);
    return std::ldexp(1.0, mantissa == 0.5 ? exponent - 1 : exponent);
}

}  // namespace

PictureTable::PictureTable(std::vector<SharedAttachment> all) : pictures(std::move(all)), words{0} {
    for (const SharedAttachment& attachment : pictures) {
        if (const auto* picture = std::get_if<GreyImage>(attachment.get()))
            words.insert(words.end(), picture->colors.begin(), picture->colors.end());
    }
}

double topSpeedOf(const Scene& scene, std::size_t species) {
    const Model& model = scene.model();
    const SpeciesKeys keys = scene.keysOf(species);
    return model.topSpeed(keys) * (model.variation ? 1 + keys[*model.variation] : 1);
}

double topSpeedOf(const Scene& scene) {
    return largestOverSpecies(scene, [&](std::size_t species) { return topSpeedOf(scene, species); });
}

double typicalSpeedOf(const Scene& scene) {
    const auto guessSpeed = scene.model().guessSpeed;
    if (guessSpeed == nullptr) return topSpeedOf(scene);
    const double guess =
        largestOverSpecies(scene, [&](std::size_t species) { return guessSpeed(scene.keysOf(species)); });
    return std::min(guess > 0 ? guess : kUnknownSpeed, topSpeedOf(scene));
}

double speedCeilingOf(const Scene& scene) {
    const double push = scene.edges() == Edges::Soft ? scene[key::world_edge_push] : 0;
    return powerOfTwoAbove(std::max(1.001 * (topSpeedOf(scene) + push), 1e-9));
}

bool usesTerrain(const Scene& scene) {
    return scene.uses(FEATURE_SLOPE | FEATURE_GROUND);
}

Point foodAt(const Scene& scene, std::uint64_t step) {
    if (scene[key::food_path] == "still") return scene[key::food_position].orElse(scene.center());
    const double lap = std::fmod(static_cast<double>(step), kFoodLoopSteps) / kFoodLoopSteps;
    // A Lissajous figure across most of the box: 2 turns along x for each 3 in depth and 5 in height.
    const int depth = scene.dimensions() - 1;
    Point food = scene.center();
    food[0] += 0.38 * scene.size()[0] * sineOfTurns(2 * lap);
    food[depth] += 0.34 * scene.size()[depth] * sineOfTurns(3 * lap + 0.04);
    if (depth == 2) food[1] += 0.12 * scene.size()[1] * sineOfTurns(5 * lap);
    return food;
}

StepInputs makeStepInputs(const Scene& scene, const Maps& maps, std::uint32_t switched) {
    const World world(scene);
    const Tuning tuning = tuningOf(scene);
    StepInputs inputs{maps,
                      &scene.model(),
                      scene.dimensions(),
                      scene.features(),
                      {},
                      tuning,
                      traitsOf(tuning),
                      SearchPlan::of(scene, capacityOf(scene)),
                      {scene.rule().rule, scene.program()},
                      scene.stateWords(),
                      scene.memory()};
    inputs.switched = switched;
    inputs.cells = scene.cellLayout();
    StepConstants& constants = inputs.constants;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        constants.unitsPerQuantum[axis] = static_cast<float>(world.quantum(axis));
        constants.boxesPerUnit[axis] = static_cast<float>(1 / world.size[axis]);
    }
    constants.windWaves = WIND_WAVES;
    constants.largestTerm = largestTermOf(scene);
    constants.groundQuanta = flushedToZero(scene.groundHeight() / world.size[1] * WALLED_BOX);
    aimAt(world, scene[key::pointer_position].orElse(scene.center()), constants.pointerAnchor,
          constants.pointerBeyond);
    constants.seedKey = static_cast<std::uint32_t>(mix64(~scene.seed()));
    if (const std::optional<Perching>& perching = scene.model().perching) {
        constants.perchSeconds = flushedToZero(scene[perching->shortestSeconds]);
        constants.perchVariation = flushedToZero(scene[perching->variationSeconds]);
        constants.takeoffSpeed = flushedToZero(scene[perching->takeoffSpeed]);
    }
    if (inputs.terrain) inputs.terrain->describe(constants);
    if (inputs.has(FEATURE_OBSTACLES)) FieldLayout(world).describe(constants);
    if (inputs.has(FEATURE_MOVING_OBSTACLES)) describeMovingObstacles(scene, world, inputs);
    if (inputs.shape) describeShape(scene, *inputs.shape, constants);
    if (inputs.model->describe != nullptr) inputs.model->describe(scene, constants);
    return inputs;
}

void setDraws(StepInputs& inputs, const Scene& scene, std::uint64_t step) {
    const std::uint64_t randomKey = mix64(mix64(scene.seed()) + scene.stepOfDraws(step));
    inputs.constants.randomKeyLow = static_cast<std::uint32_t>(randomKey);
    inputs.constants.randomKeyHigh = static_cast<std::uint32_t>(randomKey >> 32);
}

void setStep(StepInputs& inputs, const Scene& scene, std::uint64_t step) {
    StepConstants& constants = inputs.constants;
    setDraws(inputs, scene, step);
    constants.stepCount = static_cast<int>(std::min<std::uint64_t>(step, INT32_MAX));
    if (inputs.has(FEATURE_FOOD)) {
        const Point food = foodAt(scene, step);
        aimAt(World(scene), food, constants.foodAnchor, constants.foodBeyond);
        std::ranges::transform(food, constants.food.begin(), flushedToZero);
    }
    constants.shapeEddyPhase = static_cast<float>(step % kEddySteps) / kEddySteps;
    if (inputs.has(FEATURE_WIND)) describeWind(scene, step, constants);
    inputs.looks = inputs.hasNeighbors() && step % stepsBetweenLooks(scene) == 0;
}

void setFlock(StepInputs& inputs, const Scene& scene, std::uint64_t step, const Flock& flock,
              double fastest) {
    StepConstants& constants = inputs.constants;
    constants.speedCeiling = static_cast<float>(powerOfTwoAbove(std::max(speedCeilingOf(scene), fastest)));
    constants.termPerSpeed = constants.largestTerm / constants.speedCeiling;
    const bool listsIds = !flock.ids.byIndex.empty() || inputs.hasLife();
    inputs.features = listsIds ? inputs.features | FEATURE_IDS : inputs.features & ~FEATURE_IDS;
    if (inputs.model->describeStep != nullptr)
        inputs.model->describeStep(
            scene, step, [&](std::uint32_t index) { return flock.speciesAt(index); }, constants);
}

std::vector<ObstaclePose> movingPosesOf(const Scene& scene) {
    const World world(scene);
    std::vector<ObstaclePose> poses;
    for (const Obstacle& obstacle : obstaclesOf(scene, true))
        poses.push_back(poseOf(obstacle.asRoundedBox(world), world));
    return poses;
}

void setObstacleShifts(StepInputs& inputs, const Scene& scene, std::span<const ObstaclePose> lastPoses) {
    // A wall that moves over this share of the world in a step, or turns over 45 degrees, has teleported.
    constexpr double kLongestShift = 0.125;
    StepConstants& constants = inputs.constants;
    const bool sweeps = scene.rulesVersion >= 3 && std::ssize(lastPoses) == constants.movingObstacles;
    for (int index = 0; index < constants.movingObstacles; ++index) {
        const ObstaclePose& now = inputs.movingPoses[index];
        const ObstaclePose& last = sweeps ? lastPoses[index] : now;
        const double cosine = now.cosine * last.cosine + now.sine * last.sine;
        const double sine = now.sine * last.cosine - now.cosine * last.sine;
        const uint balls = index < 32 ? constants.movingBallsLow : constants.movingBallsHigh;
        bool pushes =
            (balls >> index % 32 & 1) == 0 && std::abs(sine) <= std::abs(cosine) && std::abs(cosine) < 2;
        vec4 shift{};
        for (int axis = 0; pushes && axis < inputs.dimensions; ++axis) {
            const double side = scene.size()[axis];
            double way = now.center[axis] - last.center[axis];
            if (inputs.has(FEATURE_WRAP)) way -= side * std::round(way / side);
            pushes = std::abs(way) <= kLongestShift * side;
            if (pushes) shift[axis] = flushedToZero(way);
        }
        constants.movingShifts[index] = pushes ? shift : vec4{};
        // A wall is the same from either end.
        constants.movingTurns[index][3] = pushes ? flushedToZero(cosine < 0 ? -sine : sine) : 0;
        constants.movingTurns[index][2] =
            constants.movingTurns[index][3] == 0 ? 1 : flushedToZero(std::abs(cosine));
    }
}

}  // namespace murmur
