#pragma once

#include "step/flock.h"

namespace murmur {

/// A flock as a structure of arrays. Fields that the flock lacks are null.
struct Columns {
    std::array<std::uint32_t*, 3> position{};
    std::array<float*, 3> velocity{};
    std::uint32_t* tag = nullptr;
    std::int32_t* rest = nullptr;
    std::array<std::uint32_t*, kMaxStateWords> state{};
};

/// Holds a few boids in columns, so that a rule can run on boids that are stored in another way.
template <std::size_t Count>
class FewBoids {
public:
    FewBoids() {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            columns.position[axis] = position_[axis].data();
            columns.velocity[axis] = velocity_[axis].data();
        }
        columns.tag = tag_.data();
        for (std::size_t word = 0; word < state_.size(); ++word) columns.state[word] = state_[word].data();
    }
    FewBoids(const FewBoids&) = delete;

    void set(std::size_t slot, const BoidState& boid, std::uint32_t index) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            position_[axis][slot] = boid.position[axis];
            velocity_[axis][slot] = boid.velocity[axis];
        }
        tag_[slot] = tagOf(index, boid.species);
        for (std::size_t word = 0; word < state_.size(); ++word) state_[word][slot] = boid.state[word];
    }

    [[nodiscard]] BoidState operator[](std::size_t slot) const {
        BoidState boid;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            boid.position[axis] = position_[axis][slot];
            boid.velocity[axis] = velocity_[axis][slot];
        }
        boid.species = speciesInTag(tag_[slot]);
        for (std::size_t word = 0; word < state_.size(); ++word) boid.state[word] = state_[word][slot];
        return boid;
    }

    Columns columns;

private:
    std::array<std::array<std::uint32_t, Count>, 3> position_;
    std::array<std::array<float, Count>, 3> velocity_;
    std::array<std::uint32_t, Count> tag_;
    std::array<std::array<std::uint32_t, Count>, kMaxStateWords> state_;
};

}  // namespace murmur
