#include "backends/checks.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "cpu/backends.h"
#include "dialect/scalar_rules.h"
#include "sim/population.h"
#include "world/obstacle.h"

namespace murmur {
namespace {

constexpr std::uint32_t kClusters = 20;
constexpr std::uint32_t kBoidsInCluster = 16;
constexpr std::uint32_t kTrialBoids = kClusters * kBoidsInCluster;
/// The trial's grid is small, because clearing the scene's own could take longer than the rest of the check.
constexpr int kMaxTrialCells = 64;
/// A rule's cells are few too, so that several boids claim each.
constexpr double kTrialCellsAcross = 11;
constexpr std::uint64_t kSteps = 8;

/// A few hundred boids spread over the scene's world would never meet, so they start in clusters.
class Trial {
public:
    Trial(Scene scene, const StepInputs& inputs, bool isCrowded) : scene_(std::move(scene)), inputs_(inputs) {
        const auto kinds = static_cast<std::uint32_t>(scene_.speciesCount());
        Headcount counts{};
        for (std::uint32_t kind = 0; kind < kinds; ++kind)
            counts[kind] = (kTrialBoids + kinds - 1 - kind) / kinds;
        scene_.setHeadcount(counts);
        scene_.set(key::flock_crowd_limit, isCrowded ? kBoidsInCluster * 3 / 4 / kinds : kTrialBoids);
        scene_.set(key::flock_start, "uniform");
        scene_.set(key::flock_capacity, kTrialBoids + kBoidsInCluster);
        scene_.set(key::cells_size, std::ranges::max(scene_.size()) / kTrialCellsAcross);
        inputs_.search = SearchPlan::of(scene_, capacityOf(scene_), kMaxTrialCells);
        inputs_.cells = scene_.cellLayout();
        if (inputs_.rule) inputs_.model->describe(scene_, inputs_.constants);
    }

    [[nodiscard]] Flock start() const {
        const Population population(scene_, inputs_, 0);
        const World world(scene_);
        const auto kinds = static_cast<std::uint32_t>(scene_.speciesCount());
        Flock flock(BoidShape::of(scene_), scene_.count());
        flock.cells = population.startCells();
        // Boids must not all find their cells empty.
        for (int field = 0; field < flock.cells.grid.fields; ++field) {
            for (std::size_t cell = 0; cell < flock.cells.grid.count(); cell += 2)
                flock.cells.field(field)[cell] =
                    std::bit_cast<std::uint32_t>(static_cast<float>(cell % 7) / 3);
        }
        if (inputs_.has(FEATURE_IDS))
            flock.ids.retired = kMaxIds - (inputs_.hasLife() ? 4 : 1) * std::int64_t{kTrialBoids};
        for (std::uint32_t index = 0; index < flock.count(); ++index) {
            const std::uint32_t id = index + flock.ids.retired;
            if (id != index) flock.ids.byIndex.push_back(id);
            const std::uint32_t cluster = index / kBoidsInCluster;
            const Point anywhere = world.decode(population.fresh(cluster, 0).position);
            const Spawn spawn{landmark(cluster).value_or(anywhere), radiusOf(cluster), 1, index % kinds};
            BoidState boid = population.spawn(spawn, id)[0];
            if (inputs_.has(FEATURE_SHAPE) && index % 4 == 1) boid.position = world.encode(homeOf(id));
            if (inputs_.has(FEATURE_PERCH) && index % kBoidsInCluster == 0) boid.rest = cluster;
            flock.set(index, boid);
        }
        return flock;
    }

    [[nodiscard]] const Scene& scene() const { return scene_; }

    const StepInputs& inputsAt(std::uint64_t step, const Flock& flock) {
        setStep(inputs_, scene_, step);
        setFlock(inputs_, scene_, step, flock, flock.fastest());
        return inputs_;
    }

private:
    [[nodiscard]] Point homeOf(std::uint32_t id) const {
        Point home = scene_[key::shape_center].orElse(scene_.center());
        scalar::withCommonRules(RuleInputs(inputs_), [&](auto rules) {
            for (int axis = 0; axis < scene_.dimensions(); ++axis) home[axis] += rules.homeOf(id)[axis];
        });
        return home;
    }

    /// Puts the first clusters at the corner, the pointer and the obstacles, where special code runs.
    [[nodiscard]] std::optional<Point> landmark(std::uint32_t cluster) const {
        if (cluster == 0) return scene_.origin();
        if (cluster == 1) return scene_[key::pointer_position].orElse(scene_.center());
        if (cluster == 2 && !scene_.obstacles.empty()) return Obstacle(scene_.obstacles[0], scene_).center();
        const auto moving = std::ranges::find_if(scene_.obstacles, isMoving);
        if (cluster == 3 && moving != scene_.obstacles.end()) return Obstacle(*moving, scene_).center();
        return std::nullopt;
    }

    /// Cluster radii range downward from the boids' reach. The last cluster is a single point.
    [[nodiscard]] double radiusOf(std::uint32_t cluster) const {
        const double widest = std::min(std::max(reachOf(scene_), typicalSpeedOf(scene_)), scene_.size()[0]);
        return cluster == kClusters - 1 ? 0 : widest / (1 << cluster % 4);
    }

    Scene scene_;
    StepInputs inputs_;
};

std::optional<Difference> compareOn(Trial trial, const GpuBackend& gpu) {
    Flock expected = trial.start();
    const std::unique_ptr<Backend> subject = gpu.sibling();
    const std::unique_ptr<Backend> reference = makeReferenceBackend();
    subject->prepare(trial.inputsAt(0, expected));
    subject->load(expected);
    reference->load(expected);

    Difference difference{0, {}, {"gpu", "reference"}, {}};
    for (Flock found; difference.step < kSteps;) {
        const StepInputs& now = trial.inputsAt(difference.step, expected);
        subject->step(now);
        reference->step(now);
        reference->read(expected);
        ++difference.step;
        try {
            subject->read(found);
        } catch (const RunError&) {
            difference.states = {"the flock is lost", counted(expected.count(), "boid")};
            return difference;
        }
        if (const std::optional<Difference> first = compare(found, expected, trial.scene()))
            return Difference{difference.step, first->boid, difference.backends, first->states};
    }
    const StepInputs& last = trial.inputsAt(kSteps, expected);
    const auto summaryOf = [&](Backend& backend) {
        return fmt::format("the flock's hash is {}, and its totals are {}",
                           hashText(backend.hash(last).wait()), fmt::join(backend.survey(last).wait(), " "));
    };
    difference.states = {summaryOf(*subject), summaryOf(*reference)};
    if (difference.states[0] == difference.states[1]) return std::nullopt;
    return difference;
}

}  // namespace

std::optional<Difference> checkKernels(const GpuBackend& gpu, const Scene& scene, const StepInputs& inputs) {
    std::optional<Difference> difference = compareOn(Trial(scene, inputs, false), gpu);
    if (difference || !inputs.hasNeighbors()) return difference;
    return compareOn(Trial(scene, inputs, true), gpu);
}

}  // namespace murmur
