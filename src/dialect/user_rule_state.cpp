#include "dialect/rule_inputs.h"

#include "base/parallel.h"
#include "dialect/scalar_interpreter.h"

namespace murmur {
namespace {

/// Calls `visit(interpreter, columns, first, count)` for each few boids from `begin` up to `end`.
template <class Visit>
void forRowsOf(const RuleInputs& inputs, const Flock& flock, std::size_t begin, std::size_t end,
               const Visit& visit) {
    scalar::withInterpreter(inputs, [&](auto interpreter) {
        FewBoids<rule::kRowsAtOnce> boids;
        for (auto first = static_cast<std::uint32_t>(begin); first < end; first += rule::kRowsAtOnce) {
            const std::size_t count = std::min<std::size_t>(rule::kRowsAtOnce, end - first);
            for (std::uint32_t row = 0; row < count; ++row) boids.set(row, flock[first + row], first + row);
            visit(interpreter, boids.columns, first, count);
        }
    });
}

}  // namespace

BoidState startedByRule(const StepInputs& inputs, const CellState* cells, std::uint32_t id,
                        const BoidState& boid) {
    FewBoids<1> one;
    one.set(0, boid, 0);
    RuleInputs own(inputs, std::span(&id, 1));
    if (cells != nullptr) own.cells = cells->words.data();
    scalar::withInterpreter(own, [&](auto interpreter) {
        interpreter.change(interpreter.listings.start, one.columns, 0, 1, one.columns);
    });
    return one[0];
}

void paintByRule(const StepInputs& step, const Flock& flock, std::vector<Paint>& paints) {
    RuleInputs inputs(step, flock);
    if (step.rule->paintReadsTotals) tallyByRule(inputs, flock);
    paints.assign(flock.count(), {});
    const auto paint = [&](auto& interpreter, const Columns& boids, std::size_t first, std::size_t count) {
        interpreter.runOnBoids(interpreter.listings.paint, boids, 0, count);
        for (const rule::Step& result : interpreter.listings.paint.results) {
            for (std::size_t row = 0; row < count; ++row) {
                const auto value = std::bit_cast<float>(interpreter.resultOf(result, row));
                Paint& own = paints[first + row];
                if (result.index == rule::kSizeResult) {
                    own.size = std::clamp(value, 0.0F, LARGEST_SIZE_FACTOR);
                } else {
                    own.color |= static_cast<std::uint32_t>(std::lrint(255 * std::clamp(value, 0.0F, 1.0F)))
                                 << 8 * result.index;
                }
            }
        }
    };
    parallelFor(flock.count(), 1024,
                [&](std::size_t begin, std::size_t end) { forRowsOf(inputs, flock, begin, end, paint); });
}

void tallyByRule(RuleInputs& inputs, std::size_t count, const TallyPart& tallyPart) {
    constexpr std::size_t kBoidsInPart = 4096;
    for (const bool findsLargest : {true, false}) {
        Totals all = inputs.totals;
        std::mutex guard;
        parallelFor((count + kBoidsInPart - 1) / kBoidsInPart, 1, [&](std::size_t begin, std::size_t end) {
            Totals own{};
            tallyPart(begin * kBoidsInPart, std::min(end * kBoidsInPart, count), findsLargest, own);
            const std::scoped_lock lock(guard);
            for (std::size_t channel = TOTAL_CHANNELS; channel < all.size(); ++channel)
                all[channel] =
                    findsLargest ? std::max(all[channel], own[channel]) : all[channel] + own[channel];
        });
        inputs.totals = all;
    }
}

void tallyByRule(RuleInputs& inputs, const Flock& flock) {
    tallyByRule(
        inputs, flock.count(), [&](std::size_t begin, std::size_t end, bool findsLargest, Totals& totals) {
            forRowsOf(inputs, flock, begin, end,
                      [&](auto& interpreter, const Columns& boids, std::size_t /*first*/, std::size_t count) {
                          interpreter.tally(boids, 0, count, findsLargest, totals);
                      });
        });
}

std::vector<double> valuesOfRuleTotals(const RuleInputs& inputs) {
    std::vector<double> values;
    scalar::withInterpreter(inputs, [&](auto interpreter) {
        for (const rule::NamedNumber& total : inputs.rule->totals) {
            const auto index = static_cast<int>(values.size());
            const std::int64_t* channels = &inputs.totals[interpreter.channelOfTotal(index)];
            // This is the value that the rule reads, before it is rounded to a float.
            const double digits =
                static_cast<double>(channels[1]) * DIGIT_BASE + static_cast<double>(channels[2]);
            values.push_back(
                total.type == rule::Scalar::Real
                    ? std::ldexp(digits, -32 - interpreter.shiftOfTotal(index))
                    : rule::numberIn(total.type, static_cast<std::uint32_t>(interpreter.wholeTotal(index))));
        }
    });
    return values;
}

}  // namespace murmur
