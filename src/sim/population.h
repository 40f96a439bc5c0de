#pragma once

#include "sim/commands.h"
#include "step/flock.h"
#include "step/step_inputs.h"

namespace murmur {

struct StartBox {
    Point low{};
    Point high{};
};

/// Returns the box in which flock.start puts boids.
StartBox startBoxOf(const Scene& scene);

/// Makes boids. Each follows from the seed, its id and the step at which it is made.
class Population {
public:
    /// `inputs` say where the ground and the obstacles are. Both must outlive this. Another `salt` gives
    /// other random draws.
    Population(const Scene& scene, const StepInputs& inputs, std::uint64_t step, std::uint64_t salt = 0);

    /// Lets a rule's start() read these cells, which must outlive this. Otherwise it reads zeros.
    void standOn(const CellState& cells) { cells_ = &cells; }

    /// Makes the cells too.
    [[nodiscard]] Flock start();
    [[nodiscard]] CellState startCells() const;
    [[nodiscard]] Flock spawn(const Spawn& spawn, std::uint32_t firstId) const;
    /// Makes a boid wherever flock.start says.
    [[nodiscard]] BoidState fresh(std::uint32_t id, std::uint32_t species) const;
    /// Makes a boid at this place. Whatever is not given is as in a spawned boid.
    [[nodiscard]] BoidState placed(std::uint32_t id, std::uint32_t species, const Coordinates& position,
                                   const std::optional<std::array<float, 3>>& velocity) const;
    /// Returns `flock` with the scene's number of each species. The last of a species leave, and newcomers
    /// start afresh.
    [[nodiscard]] Flock resized(const Flock& flock, Headcount wanted) const;

private:
    template <class Place>
    BoidState make(std::uint32_t id, std::uint32_t species, const Place& place) const;
    [[nodiscard]] BoidState started(std::uint32_t id, const BoidState& boid) const;
    [[nodiscard]] BoidState fromRow(const StartTable& table, std::uint32_t index,
                                    std::uint32_t species) const;
    [[nodiscard]] double startSpeedOf(std::uint32_t id, std::uint32_t species) const;
    [[nodiscard]] bool isFree(const BoidState& boid) const;

    const Scene& scene_;
    const StepInputs& inputs_;
    World world_;
    std::uint64_t drawStep_;
    std::uint64_t seed_;
    StartBox box_;
    std::optional<Point> heading_;  ///< If all start with the same one.
    const Model& model_;
    std::vector<double> startSpeeds_;           ///< By species; empty if the model gives none.
    std::optional<StepInputs> inputsForStart_;  ///< At this step, if a rule has a start().
    const CellState* cells_ = nullptr;
};

/// Gives the scene the counts of its start file, if it has one.
void takeCountsFromStartFile(Scene& scene);

/// Keeps each boid's place when the world changes, and its speed a second if the model is per second. Another
/// model's state words start as zeros. A cell keeps each field of the same name that the cell under its
/// middle had, and is otherwise as `population` starts it.
void carryOver(Flock& flock, const Scene& before, const Scene& after, const Population& population);
bool needsCarryingOver(const Scene& before, const Scene& after);

}  // namespace murmur
