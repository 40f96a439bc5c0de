#pragma once

#include "cli/options.h"

namespace murmur::cli {

/// Lists the runs of a sweep, numbered from 0: every combination of the varied keys, with every seed.
class SweepPlan {
public:
    /// Throws InputError unless every combination is a valid scene. Tells `notify` of keys that no run uses.
    SweepPlan(Source base, const Names& variations, std::uint64_t seeds, bool keepDensity,
              const Notify& notify);

    [[nodiscard]] std::uint64_t runs() const { return runs_; }
    [[nodiscard]] Source sourceOf(std::uint64_t run) const;
    /// These two return the first CSV columns: "run", each varied key, and "seed".
    [[nodiscard]] std::string header() const;
    [[nodiscard]] std::string fieldsOf(std::uint64_t run) const;
    [[nodiscard]] std::uint32_t largestCount() const { return largestCount_; }

private:
    struct Axis {
        std::string path;
        std::vector<Value> values;
    };
    [[nodiscard]] std::vector<Assignment> changesOf(std::uint64_t run) const;

    Source base_;
    bool keepDensity_;
    std::vector<Axis> axes_;  ///< The seed is last.
    std::uint64_t runs_ = 1;
    std::uint32_t largestCount_ = 0;
};

}  // namespace murmur::cli
