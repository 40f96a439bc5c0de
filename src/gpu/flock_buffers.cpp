#include "gpu/flock_buffers.h"

#include "gpu/fetch.h"

namespace murmur {
namespace {

/// Boids are transferred in chunks of this size, to avoid a second copy of the whole flock.
constexpr std::uint32_t kChunk = 2048;
/// A readback waits for the GPU once per this many boids.
constexpr std::uint32_t kStage = 64 * kChunk;
using MotionChunk = std::array<std::uint32_t, std::size_t{kChunk} * std::max(8, kMaxStateWords)>;
using WordChunk = std::array<std::uint32_t, kChunk>;

constexpr int kRestWord = 7;

/// Returns the offset of the velocity within a boid's words.
int velocityWord(int dimensions) {
    return dimensions == 2 ? 2 : 4;
}

void pack(const BoidState& boid, int dimensions, std::uint32_t* words) {
    for (int axis = 0; axis < dimensions; ++axis) {
        words[axis] = boid.position[axis];
        words[velocityWord(dimensions) + axis] = std::bit_cast<std::uint32_t>(boid.velocity[axis]);
    }
    if (dimensions == 3) words[kRestWord] = boid.rest;
}

BoidState unpack(const std::uint32_t* words, int dimensions, std::uint32_t tag) {
    BoidState boid;
    for (int axis = 0; axis < dimensions; ++axis) {
        boid.position[axis] = words[axis];
        boid.velocity[axis] = std::bit_cast<float>(words[velocityWord(dimensions) + axis]);
    }
    if (dimensions == 3) boid.rest = words[kRestWord];
    boid.species = speciesInTag(tag);
    return boid;
}

/// Calls `visit(tag, words)` for each boid, where `words` points to its `bytesEach` bytes of `from`.
template <class Visit>
void forEachBoid(const FlockBuffers& buffers, std::uint32_t count, const device::Buffer& from,
                 std::size_t bytesEach, const Visit& visit) {
    MotionChunk words;
    WordChunk tags;
    std::optional<device::Readback> stagedWords;
    std::optional<device::Readback> stagedTags;
    for (std::uint32_t first = 0; first < count; first += kChunk) {
        const std::size_t staged = first % kStage;
        if (staged == 0) {
            const std::size_t boids = std::min(kStage, count - first);
            stagedWords.emplace(from, first * bytesEach, boids * bytesEach);
            stagedTags.emplace(buffers.tags, first * sizeof(std::uint32_t), boids * sizeof(std::uint32_t));
        }
        const std::size_t boids = std::min(kChunk, count - first);
        stagedWords->read(staged * bytesEach,
                          std::as_writable_bytes(std::span(words)).first(boids * bytesEach));
        stagedTags->read(staged * sizeof(std::uint32_t),
                         std::as_writable_bytes(std::span(tags).first(boids)));
        for (std::size_t i = 0; i < boids; ++i) {
            if ((tags[i] & INDEX_MASK) >= count)
                throw RunError("the GPU lost track of the flock").about(Cause::GpuUnusable);
            visit(tags[i], &words[i * bytesEach / sizeof(std::uint32_t)]);
        }
    }
}

void readWords(const device::Buffer& from, std::vector<std::uint32_t>& words) {
    const std::span bytes = std::as_writable_bytes(std::span(words));
    if (!bytes.empty()) device::Readback(from, 0, bytes.size()).read(0, bytes);
}

/// Reads the boids with their ids. `from` is the flock's motion, or its previous motion.
void readBoids(const FlockBuffers& buffers, const device::Buffer& from, Flock& flock) {
    buffers.requireIntact();
    const BoidShape shape = buffers.shape;
    std::uint32_t count = buffers.count;
    if (buffers.isLiving) {
        const Census census = buffers.fetchCensus().wait();
        if (census.count > count) throw RunError("the GPU lost track of the flock").about(Cause::GpuUnusable);
        count = census.count;
        flock.ids.retired = census.nextId - count;
        flock.ids.byIndex.resize(count);
        readWords(buffers.ids, flock.ids.byIndex);
    } else {
        flock.ids = buffers.hostIds;
    }
    flock.reshape(shape, count);
    forEachBoid(buffers, count, from, FlockBuffers::motionBytes(shape.dimensions),
                [&](std::uint32_t tag, const std::uint32_t* words) {
                    flock.set(tag & INDEX_MASK, unpack(words, shape.dimensions, tag));
                });
    if (shape.stateWords == 0) return;
    forEachBoid(buffers, count, buffers.state, buffers.stateBytes(),
                [&](std::uint32_t tag, const std::uint32_t* words) {
                    BoidState boid = flock[tag & INDEX_MASK];
                    std::copy_n(words, shape.stateWords, boid.state.begin());
                    flock.set(tag & INDEX_MASK, boid);
                });
}

}  // namespace

FlockBuffers::FlockBuffers(BoidShape boidShape, std::uint32_t boids)
    : shape(boidShape),
      capacity(boids),
      census(sizeof(CensusWords), device::Texel::Uint),
      motion(boids * motionBytes(shape.dimensions), device::Texel::Uvec4),
      previous(boids * motionBytes(shape.dimensions), device::Texel::Uvec4),
      tags(boids * sizeof(std::uint32_t), device::Texel::Uint),
      neighbors(boids * sizeof(std::uint32_t), device::Texel::Uint),
      state(boids * stateBytes(), device::Texel::Uint) {}

void FlockBuffers::dispatch(const char* label) const {
    if (!isLiving) return device::dispatch(label, count);
    device::dispatch(label, {census, offsetof(CensusWords, groups)});
}

void FlockBuffers::dispatchInBatches(const char* label, const device::Program& program,
                                     double workEach) const {
    const device::BatchedWork work{count, workEach};
    // An indirect dispatch has the groups of the whole flock, so it cannot be split.
    if (!isLiving || work.batchSize() < count) return device::dispatchInBatches(label, program, work);
    device::dispatchInBatches(label, program, work, {{census, offsetof(CensusWords, groups)}});
}

void FlockBuffers::requireIntact() const {
    if (recoveries != device::factOf(device::Fact::Recoveries))
        throw RunError("the GPU was reset while it held this flock");
}

FlockBuffers FlockBuffers::copy() const {
    FlockBuffers other(shape, count);
    other.count = count;
    other.isLiving = isLiving;
    other.hostIds = hostIds;
    other.census.copyFrom(census, sizeof(CensusWords));
    if (isLiving) {
        other.ids = device::Buffer(count * sizeof(std::uint32_t), device::Texel::Uint);
        other.ids.copyFrom(ids, count * sizeof(std::uint32_t));
    }
    other.grid = grid;
    other.cells = device::Buffer(grid.words() * sizeof(float), device::Texel::Uint);
    other.cells.copyFrom(cells, grid.words() * sizeof(float));
    other.motion.copyFrom(motion, count * motionBytes(shape.dimensions));
    other.tags.copyFrom(tags, count * sizeof(std::uint32_t));
    other.state.copyFrom(state, count * stateBytes());
    return other;
}

void FlockBuffers::discard() {
    for (const device::Buffer* buffer : {&census, &motion, &previous, &tags, &neighbors, &state, &ids})
        buffer->discard();
    count = 0;
}

void FlockBuffers::append(const Flock& flock, const History* history) {
    const std::size_t bytesEach = motionBytes(shape.dimensions);
    MotionChunk words{};
    WordChunk single;
    isLiving = false;
    hostIds = flock.ids;
    if (!hostIds.byIndex.empty()) {
        ids.reserve(capacity * sizeof(std::uint32_t), device::Texel::Uint);
        ids.write(0, std::as_bytes(std::span(hostIds.byIndex)));
    }
    for (std::uint32_t first = count, total = flock.count(); first < total; first += kChunk) {
        const std::uint32_t boids = std::min(kChunk, total - first);
        const auto writeMotion = [&](const Flock& from, const device::Buffer& to) {
            for (std::uint32_t i = 0; i < boids; ++i)
                pack(from[first + i], shape.dimensions, &words[i * bytesEach / sizeof(std::uint32_t)]);
            to.write(count * bytesEach, std::as_bytes(std::span(words)).first(boids * bytesEach));
        };
        const auto writeWords = [&](const device::Buffer& to, const auto& wordOf) {
            for (std::uint32_t i = 0; i < boids; ++i) single[i] = wordOf(i);
            to.write(count * sizeof(std::uint32_t), std::as_bytes(std::span(single).first(boids)));
        };
        writeMotion(flock, motion);
        writeMotion(history != nullptr ? history->previous : flock, previous);
        writeWords(tags, [&](std::uint32_t i) { return tagOf(count + i, flock[first + i].species); });
        writeWords(neighbors,
                   [&](std::uint32_t i) { return history != nullptr ? history->neighbors[first + i] : 0; });
        for (std::uint32_t i = 0; shape.stateWords > 0 && i < boids; ++i)
            std::copy_n(flock[first + i].state.begin(), shape.stateWords,
                        &words[std::size_t{i} * shape.stateWords]);
        state.write(count * stateBytes(), std::as_bytes(std::span(words)).first(boids * stateBytes()));
        count += boids;
    }
    recentCount = count;
    const CensusWords head{count, measuringShiftFor(count), flock.nextId(), 0,
                           device::groupsFor(std::max(count, 1U))};
    census.write(0, std::as_bytes(std::span(&head, 1)));
}

Future<Census> FlockBuffers::fetchCensus() const {
    return fetch(census, offsetof(CensusWords, groups)).then([](const Words& words) {
        return Census{words[0], words[2], words[3]};
    });
}

void FlockBuffers::read(Flock& flock) const {
    readBoids(*this, motion, flock);
    if (flock.cells.grid != grid) flock.cells = CellState(grid);
    readWords(cells, flock.cells.words);
}

void FlockBuffers::readHistory(History& history) const {
    readBoids(*this, previous, history.previous);
    history.neighbors.resize(history.previous.count());
    forEachBoid(
        *this, history.previous.count(), neighbors, sizeof(std::uint32_t),
        [&](std::uint32_t tag, const std::uint32_t* word) { history.neighbors[tag & INDEX_MASK] = *word; });
}

}  // namespace murmur
