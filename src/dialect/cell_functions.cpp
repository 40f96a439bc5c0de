// Runs the functions that a user's rule has for one cell.
#include "dialect/rule_inputs.h"

#include "base/parallel.h"
#include "dialect/scalar_interpreter.h"

namespace murmur {
namespace {

constexpr std::size_t kCellsAtOnce = 4096;

}  // namespace

void runOnCellsSingly(const RuleInputs& inputs, const rule::Listing& listing, std::size_t begin,
                      std::size_t end, std::uint32_t* to, std::size_t stride) {
    scalar::withInterpreter(
        inputs, [&](auto interpreter) { interpreter.runOnCells(listing, begin, end, to, stride); });
}

void changeCells(const RuleInputs& inputs, const rule::Listing& listing, RunOnCells run, CellState& to) {
    const RuleInputs ofCells = inputs.forCells();
    const std::size_t stride = to.grid.stride();
    parallelFor(stride, kCellsAtOnce, [&](std::size_t begin, std::size_t end) {
        run(ofCells, listing, begin, end, to.words.data() + begin, stride);
    });
    for (int field = 0; field < to.grid.fields; ++field)
        std::fill_n(to.field(field).data() + to.grid.count(), stride - to.grid.count(), 0);
}

CellState startCells(const StepInputs& step) {
    CellState cells(step.cells);
    if (step.rule && step.rule->hasCellStart)
        changeCells(RuleInputs(step), step.rule->listings->startCell, runOnCellsSingly, cells);
    return cells;
}

void paintCells(const StepInputs& step, const Flock& flock, RunOnCells run, std::vector<CellPaint>& paints) {
    RuleInputs inputs(step, flock);
    if (step.rule->paintReadsTotals) tallyByRule(inputs, flock);
    const RuleInputs ofCells = inputs.forCells();
    paints.resize(step.cells.stride());
    parallelFor(paints.size(), kCellsAtOnce, [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint32_t> channels(4 * kCellsAtOnce);
        for (; begin < end; begin += kCellsAtOnce) {
            const std::size_t count = std::min(kCellsAtOnce, end - begin);
            run(ofCells, step.rule->listings->paintCell, begin, begin + count, channels.data(), count);
            for (std::size_t channel = 0; channel < 4; ++channel) {
                for (std::size_t i = 0; i < count; ++i) {
                    const float level =
                        std::clamp(std::bit_cast<float>(channels[channel * count + i]), 0.0F, 1.0F);
                    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
                    paints[begin + i][channel] = static_cast<std::uint16_t>(level * UINT16_MAX + 0.5F);
                }
            }
        }
    });
}

}  // namespace murmur
