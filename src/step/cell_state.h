#pragma once

#include <span>

#include "scene/scene.h"

namespace murmur {

/// Holds the cells of a run, as the bits of their floats.
struct CellState {
    CellLayout grid;
    std::vector<std::uint32_t> words;

    CellState() = default;
    explicit CellState(const CellLayout& shape) : grid(shape), words(shape.words()) {}

    /// Returns one field of every cell, without the padding.
    [[nodiscard]] std::span<const std::uint32_t> field(std::size_t index) const {
        return std::span(words).subspan(index * grid.stride(), grid.count());
    }
    [[nodiscard]] std::span<std::uint32_t> field(std::size_t index) {
        return std::span(words).subspan(index * grid.stride(), grid.count());
    }

    /// Returns what the cells add to the sum that a flock's hash is made from. Zeros add nothing.
    [[nodiscard]] std::uint64_t sumOfHashTerms() const;
    /// Validates cells from outside. Throws InputError unless a run of `scene` could hold them.
    void requireFits(const Scene& scene) const;

    bool operator==(const CellState&) const = default;
};

/// Returns "cell (3, 4) has grass 0.5", for one of the words.
std::string describe(const CellState& cells, std::size_t word, const Scene& scene);

}  // namespace murmur
