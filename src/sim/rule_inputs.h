#pragma once

#include "sim/step_inputs.h"

namespace murmur {

/// One of the things that turn a boid.
struct Force {
    const char* name;
    Point vector;
};

/// StepInputs as plain pointers, with the totals: what the rules read when they run as C++.
struct RuleInputs {
    explicit RuleInputs(const StepInputs& step);

    /// The same, with FEATURE_CROWDS.
    [[nodiscard]] RuleInputs forCrowds() const {
        RuleInputs crowded = *this;
        crowded.features |= FEATURE_CROWDS;
        return crowded;
    }

    const Model& model;
    int dimensions;
    std::uint32_t features;
    const StepConstants* constants;
    const SearchLayout* search;
    const float* tuning;
    const Traits& traits;
    const std::uint32_t* slopes = nullptr;
    const std::uint32_t* heights = nullptr;
    const std::uint32_t* field = nullptr;
    Totals totals{};
    std::vector<Force>* explanation = nullptr;  ///< If set, the scalar rules add what they EXPLAIN.
};

}  // namespace murmur
