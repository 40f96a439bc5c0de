#pragma once

#include "step/flock.h"
#include "step/step_inputs.h"

namespace murmur {

namespace rule {
struct Listing;
}

/// One named force that turns a boid.
struct Force {
    const char* name;
    Point vector;
};

using Readings = std::vector<std::pair<std::string, double>>;

/// With claims, respond runs in two stages over the whole flock, and the draw is held in between.
enum class Stage { Whole, Claim, Resolve };

/// What a model reads when it runs as C++: StepInputs as plain pointers, and the whole-flock totals.
struct RuleInputs {
    /// `idsByIndex` is empty if each id equals its index, or if the functions to be called use no id.
    explicit RuleInputs(const StepInputs& step, std::span<const std::uint32_t> idsByIndex = {});
    RuleInputs(const StepInputs& step, const Flock& flock);

    /// Returns a copy for a function of one cell, which belongs to no species.
    [[nodiscard]] RuleInputs forCells() const {
        RuleInputs ofCells = *this;
        ofCells.features &= ~FEATURE_SPECIES;
        return ofCells;
    }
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
    const std::uint32_t* pictures = nullptr;
    std::uint32_t count;
    /// Each of these two reads as zeros while it is null.
    const std::uint32_t* cells = nullptr;
    const std::uint32_t* claims = nullptr;
    /// If set, respond stores each of its acts' results, by slot, in the column that this has for it.
    std::uint32_t* const* acts = nullptr;
    Stage stage = Stage::Whole;
    std::uint32_t* keptSums = nullptr;  ///< The SIMD kernels keep each boid's sums here, from stage to stage.
    Totals totals{};
    std::vector<Force>* explanation = nullptr;  ///< If set, scalar code appends each force it EXPLAINs.
    Readings* sums = nullptr;                   ///< If set, it appends the sums of a user's rule.
};

/// Returns thread-local memory that is aligned for any vector, and is valid until the thread's next call.
std::uint32_t* scratchWords(std::size_t count);

/// `inputs` must have a rule with a start().
BoidState startedByRule(const StepInputs& inputs, const CellState* cells, std::uint32_t id,
                        const BoidState& boid);

/// Returns the cells as a run starts with them.
CellState startCells(const StepInputs& step);
/// Runs a function of one cell on cells `begin` to `end`, and stores result k of cell `begin + i` at
/// `to[k * stride + i]`. Both ends are multiples of CellLayout::kPadding.
using RunOnCells = void (*)(const RuleInputs& inputs, const rule::Listing& listing, std::size_t begin,
                            std::size_t end, std::uint32_t* to, std::size_t stride);
void runOnCellsSingly(const RuleInputs& inputs, const rule::Listing& listing, std::size_t begin,
                      std::size_t end, std::uint32_t* to, std::size_t stride);
/// Sets every cell in `to` by a cell's start or update.
void changeCells(const RuleInputs& inputs, const rule::Listing& listing, RunOnCells run, CellState& to);

/// A cell's red, green, blue and straight opacity, in the layout of shaders/cells/paint_cells.comp.
using CellPaint = std::array<std::uint16_t, 4>;
/// `step` must have a rule with color(Cell).
void paintCells(const StepInputs& step, const Flock& flock, RunOnCells run, std::vector<CellPaint>& paints);

/// How a rule draws one boid, in the layout of shaders/sim/paint.comp.
struct Paint {
    std::uint32_t color = 0;  ///< Red is in the lowest byte, and opacity in the highest.
    float size = 1;

    [[nodiscard]] float channel(int index) const {
        return static_cast<float>(color >> 8 * index & 0xFF) / 255;
    }
};

/// The paints are by index. `step` must have a rule that paints.
void paintByRule(const StepInputs& step, const Flock& flock, std::vector<Paint>& paints);

/// Puts the totals of a user's rule in `inputs.totals`, where they must be 0.
void tallyByRule(RuleInputs& inputs, const Flock& flock);
/// This does so for boids that are stored in another way. `tallyPart(begin, end, findsLargest, totals)` does
/// one pass for some of them.
using TallyPart = std::function<void(std::size_t, std::size_t, bool, Totals&)>;
void tallyByRule(RuleInputs& inputs, std::size_t count, const TallyPart& tallyPart);
/// Returns the numbers that those totals stand for.
std::vector<double> valuesOfRuleTotals(const RuleInputs& inputs);

}  // namespace murmur
