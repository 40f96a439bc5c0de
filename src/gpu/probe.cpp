#include "gpu/flock_buffers.h"

#include "bindings.glsl"

namespace murmur {
namespace {

/// The header holds the number of nearby boids and the subject's previous position.
constexpr std::size_t kHeadWords = 4;

std::size_t wordsInRecord(BoidShape shape) {
    return PROBED_POSITION + 2 * shape.dimensions + shape.stateWords;
}

Neighbor decodeRecord(const std::uint32_t* words, BoidShape shape) {
    BoidState boid;
    for (int axis = 0; axis < shape.dimensions; ++axis) {
        boid.position[axis] = words[PROBED_POSITION + axis];
        boid.velocity[axis] = std::bit_cast<float>(words[PROBED_POSITION + shape.dimensions + axis]);
    }
    boid.species = std::min<std::uint32_t>(speciesInTag(words[PROBED_TAG]), kMaxSpecies - 1);
    boid.rest = words[PROBED_REST] & INDEX_MASK;
    std::copy_n(words + wordsInRecord(shape) - shape.stateWords, shape.stateWords, boid.state.begin());
    return {{words[PROBED_TAG] & INDEX_MASK, words[PROBED_ID], boid}, words[PROBED_REST] >> SAMPLE_INFO_BIT};
}

}  // namespace

std::size_t probeBytes(BoidShape shape, std::uint32_t mostNearby) {
    return (kHeadWords + std::size_t{1 + mostNearby} * wordsInRecord(shape)) * sizeof(std::uint32_t);
}

Probe decodeProbe(std::span<const std::uint32_t> words, BoidShape shape) {
    const std::size_t recordWords = wordsInRecord(shape);
    const std::size_t room = (words.size() - kHeadWords) / recordWords - 1;
    const auto record = [&](std::size_t index) {
        return decodeRecord(&words[kHeadWords + index * recordWords], shape);
    };
    Probe probe;
    probe.isFound = words[kHeadWords + PROBED_TAG] != 0;
    const Neighbor subject = record(0);
    probe.subject = {subject.index, subject.id, subject.boid};
    std::copy_n(&words[1], shape.dimensions, probe.previous.begin());
    probe.isWhole = words[0] <= room;
    for (std::size_t index = 0; index < std::min<std::size_t>(words[0], room); ++index)
        probe.nearby.push_back(record(1 + index));
    return probe;
}

}  // namespace murmur
