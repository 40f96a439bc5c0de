#pragma once

#include <mutex>

#include "cpu/act_columns.h"
#include "cpu/column_store.h"

namespace murmur {

/// The CPU backend's flock.
struct SortedFlock {
    Census census;
    BoidIds ids;
    ColumnStore present;
    ColumnStore sorted;  ///< After a step it is the previous state, in the order of `present`.
    std::vector<std::int32_t> neighbors;
};

/// Carries out a step's deaths and births. Newborns and the last boids move into the slots of the dead, so
/// most boids stay where they are.
class Turnover {
public:
    /// Makes room for as many births as a step could have, so that apply() cannot fail.
    void begin(SortedFlock& flock, std::uint32_t capacity);
    /// Notes who dies and who hatches in a batch that has responded. Several threads may call this at once.
    void note(const ActColumns& acts, const Batch& batch);
    void apply(const ActColumns& acts, SortedFlock& flock, std::uint32_t capacity);

private:
    /// A set of indices, which can count its members below any index.
    struct Marks {
        std::vector<std::uint64_t> words;
        std::vector<std::uint32_t> before;

        void fill(std::span<const std::uint32_t> slots, const ColumnStore& boids, std::uint32_t count);
        [[nodiscard]] bool has(std::uint32_t index) const {
            return (words[index / 64] >> index % 64 & 1) != 0;
        }
        [[nodiscard]] std::uint32_t countBelow(std::uint32_t index) const {
            return before[index / 64] +
                   std::popcount(words[index / 64] & ((std::uint64_t{1} << index % 64) - 1));
        }
    };

    void rankParentsById(const SortedFlock& flock);
    void renumber(SortedFlock& flock, std::uint32_t count);

    std::mutex guard_;
    std::vector<std::uint32_t> dead_;  ///< These two hold slots.
    std::vector<std::uint32_t> parents_;
    std::vector<std::uint32_t> ranks_;  ///< Each parent's place among them, by id.
    Marks marks_;
    std::vector<std::uint32_t> spare_;
};

}  // namespace murmur
