#include "cpu/column_store.h"

#include "base/parallel.h"

namespace murmur {

ColumnStore::ColumnStore(const Flock& flock) : shape_(flock.shape()) {
    reserve(flock.count());
    for (std::uint32_t index = 0, count = flock.count(); index < count; ++index)
        set(index, flock[index], index);
    setCount(flock.count());
}

void ColumnStore::reserve(std::uint32_t boids) {
    const std::size_t padded = boids + kWidestLanes;
    if (padded <= tag_.size()) return;
    for (int axis = 0; axis < shape_.dimensions; ++axis) {
        position_[axis].resize(padded);
        velocity_[axis].resize(padded);
    }
    if (shape_.dimensions == 3) rest_.resize(padded);
    for (int word = 0; word < shape_.stateWords; ++word) state_[word].resize(padded);
    tag_.resize(padded);
}

void ColumnStore::set(std::uint32_t slot, const BoidState& boid, std::uint32_t index) {
    for (int axis = 0; axis < shape_.dimensions; ++axis) {
        position_[axis][slot] = boid.position[axis];
        velocity_[axis][slot] = boid.velocity[axis];
    }
    for (int word = 0; word < shape_.stateWords; ++word) state_[word][slot] = boid.state[word];
    tag_[slot] = tagOf(index, boid.species);
    if (shape_.dimensions == 3) rest_[slot] = static_cast<std::int32_t>(boid.rest);
}

void ColumnStore::setCount(std::uint32_t boids) {
    count_ = boids;
    // Lanes past the end are stepped too, so they must hold a boid whose index and species exist.
    std::fill_n(&tag_[count_], kWidestLanes, tagOf(0, 0));
}

Columns ColumnStore::columns() {
    Columns columns;
    for (int axis = 0; axis < shape_.dimensions; ++axis) {
        columns.position[axis] = position_[axis].data();
        columns.velocity[axis] = velocity_[axis].data();
    }
    columns.tag = tag_.data();
    columns.rest = rest_.data();
    for (int word = 0; word < shape_.stateWords; ++word) columns.state[word] = state_[word].data();
    return columns;
}

BoidState ColumnStore::stateAt(std::uint32_t slot) const {
    BoidState boid;
    for (int axis = 0; axis < shape_.dimensions; ++axis) {
        boid.position[axis] = position_[axis][slot];
        boid.velocity[axis] = velocity_[axis][slot];
    }
    for (int word = 0; word < shape_.stateWords; ++word) boid.state[word] = state_[word][slot];
    boid.species = speciesInTag(tag_[slot]);
    if (shape_.dimensions == 3) boid.rest = static_cast<std::uint32_t>(rest_[slot]);
    return boid;
}

void ColumnStore::read(Flock& flock) const {
    flock.reshape(shape_, count_);
    // Copy one column at a time, over few enough boids that their words stay in the cache.
    const auto readBatch = [&](std::uint32_t begin, std::uint32_t end) {
        const auto copy = [&](std::size_t word, const auto& from) {
            const auto to = flock.column(word);
            for (std::uint32_t slot = begin; slot < end; ++slot)
                to[indexAt(slot)] = std::bit_cast<std::uint32_t>(from[slot]);
        };
        for (int axis = 0; axis < shape_.dimensions; ++axis) {
            copy(axis, position_[axis]);
            copy(flock.velocityWord() + axis, velocity_[axis]);
        }
        for (int word = 0; word < shape_.stateWords; ++word) copy(flock.kindWord() + 1 + word, state_[word]);
        const auto kinds = flock.column(flock.kindWord());
        for (std::uint32_t slot = begin; slot < end; ++slot)
            kinds[indexAt(slot)] = speciesInTag(tag_[slot]) << INDEX_BITS | (rest_.empty() ? 0 : rest_[slot]);
    };
    parallelFor(count_, 1 << 15, [&](std::size_t begin, std::size_t end) {
        constexpr std::size_t kBatch = 256;
        for (; begin < end; begin += kBatch) readBatch(begin, std::min(begin + kBatch, end));
    });
}

}  // namespace murmur
