// Loads a vector of boids from columns.

static_assert(kWidestLanes % kLanes == 0);

template <class R>
typename R::Boid loadBoids(const Columns& from, std::uint32_t first) {
    typename R::Boid boids{};
    for (int axis = 0; axis < R::kDimensions; ++axis) {
        boids.position[axis] = load(from.position[axis] + first);
        boids.velocity[axis] = load(from.velocity[axis] + first);
    }
    boids.tag = load(from.tag + first);
    boids.rest = R::kDimensions == 3 ? load(from.rest + first) : Int(0);
    for (int word = 0; word < R::kStateWords; ++word) boids.state[word] = load(from.state[word] + first);
    return boids;
}
