#pragma once

// The rules for one boid at a time, on plain floats and integers.

#include <cmath>

#include "sim/flock.h"
#include "sim/rule_inputs.h"

namespace murmur::scalar {

using Real = float;
using Int = std::int32_t;
using Word = std::uint32_t;
using Mask = bool;
using std::abs;

template <class Part>
Part min(Part a, Part b) {
    return b < a ? b : a;
}
template <class Part>
Part max(Part a, Part b) {
    return a < b ? b : a;
}
template <class Part>
requires std::is_arithmetic_v<Part> Part choose(Mask wanted, Part a, Part b) {
    return wanted ? a : b;
}
template <class Part>
Part lookUp(const Part* table, Int index) {
    return table[index];
}
inline Real lookUpAmongEight(const float* table, Int index) {
    return table[index];
}
inline bool anyLane(Mask mask) {
    return mask;
}
inline Real toReal(Int value) {
    return static_cast<Real>(value);
}
inline Int toInt(Real value) {
    return static_cast<Int>(value);
}
inline Int asInt(Word bits) {
    return static_cast<Int>(bits);
}
inline Word asWord(Int value) {
    return static_cast<Word>(value);
}
inline Word bitsOf(Real value) {
    return std::bit_cast<Word>(value);
}
inline Real fromBits(Word bits) {
    return std::bit_cast<Real>(bits);
}

#include "sim/common_rules.inl"

template <class R>
typename R::Boid toRules(const R& /*rules*/, const BoidState& state, std::uint32_t id) {
    typename R::Boid boid{};
    for (int axis = 0; axis < R::kDimensions; ++axis) {
        boid.position[axis] = state.position[axis];
        boid.velocity[axis] = state.velocity[axis];
    }
    boid.tag = tagOf(id, state.species);
    boid.rest = static_cast<Int>(state.rest);
    std::copy_n(state.state.begin(), R::kStateWords, boid.state);
    return boid;
}

/// `state`, with all that these rules know of a boid taken from `boid`.
template <class R>
BoidState fromRules(const R& /*rules*/, const typename R::Boid& boid, BoidState state) {
    for (int axis = 0; axis < R::kDimensions; ++axis) {
        state.position[axis] = boid.position[axis];
        state.velocity[axis] = boid.velocity[axis];
    }
    std::copy_n(boid.state, R::kStateWords, state.state.begin());
    state.rest = static_cast<std::uint32_t>(boid.rest);
    return state;
}

}  // namespace murmur::scalar
