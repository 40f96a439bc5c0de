#pragma once

#include "cpu/kernels.h"
#include "rule/listing.h"

namespace murmur {

/// Holds what each boid does in a step besides changing itself, by slot, and carries out what it does to
/// cells.
class ActColumns {
public:
    /// Makes room for a step of `inputs.count` boids, withdraws all claims, and points `inputs` at the
    /// columns.
    void begin(RuleInputs& inputs, const CellLayout& grid);
    /// Enters the claims of some slots in the draws. Several threads may call this at once.
    void claim(const RuleInputs& inputs, std::uint32_t begin, std::uint32_t end, const std::uint32_t* tags);
    /// Applies the takes and the deposits, and then runs the rule's update.
    void changeCells(const RuleInputs& inputs, RunOnCells run, CellState& cells);

    [[nodiscard]] bool dies(std::uint32_t slot) const { return isSet(rule::kDiesResult, slot); }
    [[nodiscard]] bool hatches(std::uint32_t slot) const { return isSet(rule::kHatchesResult, slot); }
    [[nodiscard]] BoidState childOf(std::uint32_t slot, BoidShape shape) const;

private:
    [[nodiscard]] bool isSet(std::uint32_t result, std::uint32_t slot) const {
        return byResult_[result] != nullptr && byResult_[result][slot] != 0;
    }
    void take(const RuleInputs& inputs, int field, CellState& cells) const;
    void deposit(const RuleInputs& inputs, int field, CellState& cells);

    std::vector<std::uint32_t> words_;
    std::vector<std::uint32_t*> byResult_;  ///< Null for a result that the rule lacks.
    std::vector<std::uint32_t> claims_;
    std::vector<std::int64_t> deposits_;  ///< One field's sum for each cell. They are 0 between uses.
    CellState updated_;
};

/// Returns how many of the births that are `wanted` can happen, and counts those in `census`, whose count
/// must be that of the survivors.
std::uint32_t admitBirths(Census& census, std::uint32_t wanted, std::uint32_t capacity);

}  // namespace murmur
