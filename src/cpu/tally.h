#pragma once

#include <mutex>

#include "base/parallel.h"
#include "dialect/scalar_rules.h"

namespace murmur {

struct TalliedBoid {
    BoidState state;
    int neighbors = 0;
    std::uint32_t index = 0;  ///< Only TALLY_FLIGHT needs it.
};

/// Adds one TALLY_ pass over boids `boidAt(0)` to `boidAt(count - 1)` to `inputs.totals`.
template <class BoidAt>
void tally(int pass, RuleInputs& inputs, std::uint32_t count, const BoidAt& boidAt) {
    constexpr std::size_t kBatch = 64;
    Totals totals = inputs.totals;
    std::mutex guard;
    scalar::withCommonRules(inputs, [&](auto rules) {
        using Rules = decltype(rules);
        const auto middle =
            pass == TALLY_SPIN ? rules.flockCenter(static_cast<int>(count)) : typename Rules::Position(0U);
        parallelFor(count, 64 * kBatch, [&](std::size_t begin, std::size_t end) {
            Totals own{};
            for (std::size_t first = begin; first < end; first += kBatch) {
                typename Rules::Terms terms{};
                for (std::size_t index = first; index < std::min(first + kBatch, end); ++index) {
                    const TalliedBoid tallied = boidAt(static_cast<std::uint32_t>(index));
                    const auto boid = scalar::toRules(rules, tallied.state, tallied.index);
                    if (pass == TALLY_FLIGHT) rules.tallyFlight(terms, boid);
                    if (pass == TALLY_SURVEY) rules.tallySurvey(terms, boid, tallied.neighbors);
                    if (pass == TALLY_SPIN) rules.tallySpin(terms, boid, middle);
                }
                for (int channel = 0; channel < TOTAL_CHANNELS; ++channel)
                    own[channel] += terms.channel[channel];
            }
            const std::scoped_lock lock(guard);
            for (int channel = 0; channel < TOTAL_CHANNELS; ++channel) totals[channel] += own[channel];
        });
    });
    inputs.totals = totals;
}

template <class BoidAt>
void surveyInto(RuleInputs& inputs, std::uint32_t count, const BoidAt& boidAt) {
    tally(TALLY_SURVEY, inputs, count, boidAt);
    tally(TALLY_SPIN, inputs, count, boidAt);
}

}  // namespace murmur
