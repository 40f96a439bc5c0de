#pragma once

// The shared model code for one boid at a time, on plain floats and integers.

#include "base/scalar_lanes.h"
#include "dialect/rule_inputs.h"
#include "step/flock.h"

namespace murmur::scalar {

#include "dialect/common_rules.inl"

template <class R>
typename R::Boid toRules(const R& /*rules*/, const BoidState& state, std::uint32_t index) {
    typename R::Boid boid{};
    for (int axis = 0; axis < R::kDimensions; ++axis) {
        boid.position[axis] = state.position[axis];
        boid.velocity[axis] = state.velocity[axis];
    }
    boid.tag = tagOf(index, state.species);
    boid.rest = static_cast<Int>(state.rest);
    std::copy_n(state.state.begin(), R::kStateWords, boid.state);
    return boid;
}

/// Returns `state`, updated with the position, velocity, state words and rest of `boid`.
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
