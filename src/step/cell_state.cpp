#include "step/cell_state.h"

#include <bit>
#include <cmath>

#include "base/portable_math.h"

namespace murmur {

std::uint64_t CellState::sumOfHashTerms() const {
    std::uint64_t sum = 0;
    for (std::size_t word = 0; word < words.size(); ++word) {
        if (words[word] != 0) sum += mix64(~(std::uint64_t{word} << 32 | words[word]));
    }
    return sum;
}

void CellState::requireFits(const Scene& scene) const {
    if (grid != scene.cellLayout()) throw InputError("the cells do not have the scene's grid and fields");
    for (std::size_t word = 0; word < words.size(); ++word) {
        const auto number = std::bit_cast<float>(words[word]);
        if (!std::isfinite(number) || rule::realBitsOf(number) != words[word])
            throw InputError("{}, which no run could reach", describe(*this, word, scene));
    }
}

std::string describe(const CellState& cells, std::size_t word, const Scene& scene) {
    const std::array<int, 3> place = cells.grid.placeOf(word % cells.grid.stride());
    const std::string depth = scene.dimensions() == 3 ? fmt::format(", {}", place[2]) : "";
    return fmt::format("cell ({}, {}{}) has {} {}", place[0], place[1], depth,
                       scene.cellFields()[word / cells.grid.stride()].name,
                       std::bit_cast<float>(cells.words[word]));
}

}  // namespace murmur
