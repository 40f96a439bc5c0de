#pragma once

#include "cpu/kernels.h"
#include "step/flock.h"

namespace murmur {

/// Owns the arrays behind a Columns.
class ColumnStore {
public:
    ColumnStore() = default;
    explicit ColumnStore(const Flock& flock);

    /// Lets set() fill this many slots. setCount() then says how many hold boids.
    void reserve(std::uint32_t boids);
    void set(std::uint32_t slot, const BoidState& boid, std::uint32_t index);
    void setCount(std::uint32_t boids);

    [[nodiscard]] BoidShape shape() const { return shape_; }
    [[nodiscard]] Columns columns();
    [[nodiscard]] BoidState stateAt(std::uint32_t slot) const;
    [[nodiscard]] std::uint32_t indexAt(std::uint32_t slot) const { return tag_[slot] & INDEX_MASK; }
    void read(Flock& flock) const;

private:
    BoidShape shape_;
    std::uint32_t count_ = 0;
    std::array<std::vector<std::uint32_t>, 3> position_;
    std::array<std::vector<float>, 3> velocity_;
    std::vector<std::uint32_t> tag_;
    std::vector<std::int32_t> rest_;
    std::array<std::vector<std::uint32_t>, kMaxStateWords> state_;
};

}  // namespace murmur
