#pragma once

#include "sim/commands.h"
#include "step/flock.h"
#include "step/step_inputs.h"

namespace murmur {

struct StartBox {
    Point low{};
    Point high{};
};

/// Where flock.start puts boids.
StartBox startBoxOf(const Scene& scene);

/// Makes boids. Each follows from the seed, its id and the step at which it is made.
class Population {
public:
    /// `inputs` say where the ground and the obstacles are. Both must outlive this.
    Population(const Scene& scene, const StepInputs& inputs, std::uint64_t step);

    [[nodiscard]] Flock start() const;
    [[nodiscard]] Flock spawn(const Spawn& spawn, std::uint32_t firstId) const;
    /// Wherever flock.start says.
    [[nodiscard]] BoidState fresh(std::uint32_t id, std::uint32_t species) const;
    /// `flock` with the scene's number of each species: the newest leave, and newcomers start afresh.
    [[nodiscard]] Flock resized(const Flock& flock) const;

private:
    template <class Place>
    BoidState make(std::uint32_t id, std::uint32_t species, const Place& place) const;
    [[nodiscard]] BoidState started(std::uint32_t id, const BoidState& boid) const;
    [[nodiscard]] BoidState fromRow(const StartTable& table, std::uint32_t id, std::uint32_t species) const;
    [[nodiscard]] double startSpeedOf(std::uint32_t id, std::uint32_t species) const;
    [[nodiscard]] bool isFree(const BoidState& boid) const;

    const Scene& scene_;
    const StepInputs& inputs_;
    World world_;
    std::uint64_t step_;
    std::uint64_t seed_;
    StartBox box_;
    std::optional<Point> heading_;  ///< If all start with the same one.
    const Model& model_;
    std::vector<double> startSpeeds_;           ///< By species; empty if the model gives none.
    std::optional<StepInputs> inputsForStart_;  ///< At this step, if a rule has a start().
};

/// How many there are of each species; one number for a scene without any.
std::vector<std::uint32_t> headcountOf(const Scene& scene);

/// Takes boids out of a flock and its scene's counts. From the highest id down, the last boid takes the place
/// of each. Throws InputError for an id that is not there, or is given twice.
void removeBoids(Flock& flock, Scene& scene, std::vector<std::uint32_t> ids);

/// Gives the scene the counts of its start file, if it has one.
void takeCountsFromStartFile(Scene& scene);

}  // namespace murmur
