#pragma once

#include "step/step_inputs.h"

namespace murmur {

/// One of the things that turn a boid.
struct Force {
    const char* name;
    Point vector;
};

/// StepInputs as plain pointers, with the totals: what the rules read when they run as C++.
struct RuleInputs {
    /// `idsByIndex` is empty if each id equals its index, or if the rules that are called use no id.
    explicit RuleInputs(const StepInputs& step, std::span<const std::uint32_t> idsByIndex = {});

    /// The same, with FEATURE_CROWDS.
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
    std::vector<Force>* explanation = nullptr;  ///< If set, the scalar rules add what they EXPLAIN.
    std::vector<double>* sums = nullptr;        ///< Likewise, those of a user's rule.
};

/// Aligned for any vector, and the calling thread's own until it asks again.
std::uint32_t* scratchWords(std::size_t count);

}  // namespace murmur
