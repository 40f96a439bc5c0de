#pragma once

#include "step/flock.h"
#include "step/step_inputs.h"

namespace murmur {

/// One named force that turns a boid.
struct Force {
    const char* name;
    Point vector;
};

/// What a model reads when it runs as C++: StepInputs as plain pointers, and the whole-flock totals.
struct RuleInputs {
    /// `idsByIndex` is empty if each id equals its index, or if the functions to be called use no id.
    explicit RuleInputs(const StepInputs& step, std::span<const std::uint32_t> idsByIndex = {});

    /// Returns a copy with FEATURE_CROWDS turned on.
    [[nodiscard]] RuleInputs forCrowds() const {
        RuleInputs crowded = *this;
        crowded.features |= FEATURE_CROWDS;
        return crowded;
    }

    const Model& model;
    const rule::Program* rule;
    int dimensions;
    int stateWords;
    std::uint32_t features;
    bool looks;
    const StepConstants* constants;
    const SearchLayout* search;
    const float* tuning;
    const Traits& traits;
    const std::uint32_t* ids;
    const std::uint32_t* slopes = nullptr;
    const std::uint32_t* heights = nullptr;
    const std::uint32_t* field = nullptr;
    const std::uint32_t* shape = nullptr;
    Totals totals{};
    std::vector<Force>* explanation = nullptr;  ///< If set, scalar code appends each force it EXPLAINs.
    std::vector<double>* sums = nullptr;        ///< If set, it appends the sums of a user's rule.
};

/// Returns thread-local memory that is aligned for any vector, and is valid until the thread's next call.
std::uint32_t* scratchWords(std::size_t count);

/// `inputs` must have a rule with a start().
BoidState startedByRule(const StepInputs& inputs, std::uint32_t id, const BoidState& boid);

/// The colours are by index, with red in the lowest byte. `inputs` must have a rule with a color().
void paintByRule(const StepInputs& inputs, const Flock& flock, std::vector<std::uint32_t>& colors);

}  // namespace murmur
