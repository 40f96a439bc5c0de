#pragma once

#include "base/messages.h"
#include "sim/backend.h"
#include "sim/rule_inputs.h"

namespace murmur {

constexpr std::array<const char*, 6> kForceNames = {"separation", "alignment", "cohesion",
                                                    "food",       "terrain",   "species"};

/// Why one boid turns.
struct Inspection {
    BoidState state;
    std::vector<std::uint32_t> neighbors;
    std::array<Point, kForceNames.size()> forces{};
    double sight = 0;
    double separationRadius = 0;
};

/// One step by the plain method: each boid looks at every other. It is slow, and easy to trust.
class ReferenceStep {
public:
    /// Both must outlive this.
    ReferenceStep(const Flock& flock, const StepInputs& step);

    struct Result {
        BoidState state;
        std::uint32_t neighbors = 0;
    };
    [[nodiscard]] Result advance(std::uint32_t id) const;
    [[nodiscard]] Inspection inspect(std::uint32_t id) const;
    [[nodiscard]] Totals survey(std::span<const std::uint32_t> neighbors) const;

private:
    struct Visible {
        BoidState state;
        std::uint32_t id;
    };

    template <class Rules, class Seen>
    typename Rules::Sums gatherAll(Rules& rules, std::uint32_t id, const Seen& onSeen) const;

    const Flock& flock_;
    const StepInputs& step_;
    RuleInputs inputs_;
    std::vector<int> crowds_;  ///< For each boid, how many are in its cell.
    std::vector<Visible> visible_;
};

/// A step of a large flock is a long task, which `progress` hears of.
std::unique_ptr<Backend> makeReferenceBackend(Progress progress = ignoreProgress);

}  // namespace murmur
