#pragma once

#include <array>
#include <cstddef>

namespace murmur {

/// The shape of a rule's cells. They are stored one field after another, and within a field by z, y and then
/// x.
struct CellLayout {
    /// Past these, the shaders' arithmetic on a cell's place would not be exact.
    static constexpr int kLongestSide = 1 << 16;
    static constexpr int kMaxNumbers = 1 << 26;
    /// Each field is padded with zeros to a multiple of this, so that kernels need no tail loop.
    static constexpr std::size_t kPadding = 16;

    std::array<int, 3> counts{};  ///< Along z it is 1 in 2D. All are 0 if there are no cells.
    int fields = 0;

    [[nodiscard]] std::size_t count() const { return std::size_t{1} * counts[0] * counts[1] * counts[2]; }
    [[nodiscard]] std::size_t stride() const { return (count() + kPadding - 1) / kPadding * kPadding; }
    [[nodiscard]] std::size_t words() const { return stride() * fields; }
    /// Returns a cell's place along each axis.
    [[nodiscard]] std::array<int, 3> placeOf(std::size_t cell) const {
        const auto index = static_cast<int>(cell);
        return {index % counts[0], index / counts[0] % counts[1], index / counts[0] / counts[1]};
    }

    bool operator==(const CellLayout&) const = default;
};

}  // namespace murmur
