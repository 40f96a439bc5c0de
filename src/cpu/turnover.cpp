#include "cpu/turnover.h"

namespace murmur {

void Turnover::Marks::fill(std::span<const std::uint32_t> slots, const ColumnStore& boids,
                           std::uint32_t count) {
    words.assign(count / 64 + 1, 0);
    for (const std::uint32_t slot : slots)
        words[boids.indexAt(slot) / 64] |= std::uint64_t{1} << boids.indexAt(slot) % 64;
    before.resize(words.size());
    std::transform_exclusive_scan(words.begin(), words.end(), before.begin(), 0U, std::plus(),
                                  [](std::uint64_t word) -> std::uint32_t { return std::popcount(word); });
}

void Turnover::begin(SortedFlock& flock, std::uint32_t capacity) {
    const std::uint32_t most = std::min(2 * flock.census.count, capacity);
    flock.present.reserve(most);
    flock.sorted.reserve(most);
    flock.neighbors.resize(std::max<std::size_t>(flock.neighbors.size(), most + kWidestLanes));
    for (std::vector<std::uint32_t>* list : {&dead_, &parents_, &ranks_, &spare_, &flock.ids.byIndex})
        list->reserve(std::bit_ceil(most));
    dead_.clear();
    parents_.clear();
}

void Turnover::note(const ActColumns& acts, const Batch& batch) {
    std::array<std::uint32_t, kBoidsInBatch> dead;
    std::array<std::uint32_t, kBoidsInBatch> parents;
    std::size_t deaths = 0;
    std::size_t births = 0;
    for (std::uint32_t slot = batch.begin; slot < batch.end; ++slot) {
        dead[deaths] = parents[births] = slot;
        deaths += acts.dies(slot) ? 1 : 0;
        births += acts.hatches(slot) ? 1 : 0;
    }
    const std::scoped_lock lock(guard_);
    dead_.insert(dead_.end(), dead.begin(), dead.begin() + deaths);
    parents_.insert(parents_.end(), parents.begin(), parents.begin() + births);
}

/// Ids are in the order of indices, unless a command has removed a boid or a start file has listed them. The
/// parents stay in order of slot, which suits caches.
void Turnover::rankParentsById(const SortedFlock& flock) {
    marks_.fill(parents_, flock.present, flock.census.count);
    spare_.resize(parents_.size());
    ranks_.resize(parents_.size());
    for (std::size_t parent = 0; parent < parents_.size(); ++parent) {
        const std::uint32_t index = flock.present.indexAt(parents_[parent]);
        ranks_[parent] = marks_.countBelow(index);
        spare_[ranks_[parent]] = flock.ids[index];
    }
    if (std::ranges::is_sorted(spare_)) return;
    std::ranges::sort(spare_);
    for (std::size_t parent = 0; parent < parents_.size(); ++parent) {
        const std::uint32_t id = flock.ids[flock.present.indexAt(parents_[parent])];
        ranks_[parent] = static_cast<std::uint32_t>(std::ranges::lower_bound(spare_, id) - spare_.begin());
    }
}

/// Closes the gaps that the dead leave among the indices. `count` includes the dead.
void Turnover::renumber(SortedFlock& flock, std::uint32_t count) {
    marks_.fill(dead_, flock.present, count);
    spare_.resize(count - dead_.size());
    std::uint32_t* tags = flock.present.columns().tag;
    std::uint32_t* earlierTags = flock.sorted.columns().tag;
    parallelFor(count, 1 << 14, [&](std::size_t begin, std::size_t end) {
        std::size_t kept = begin - marks_.countBelow(begin);
        for (auto index = static_cast<std::uint32_t>(begin); index < end; ++index) {
            if (!marks_.has(index)) spare_[kept++] = flock.ids[index];
        }
        for (std::size_t slot = begin; slot < end; ++slot) {
            const std::uint32_t lower = marks_.countBelow(tags[slot] & INDEX_MASK);
            tags[slot] -= lower;
            earlierTags[slot] -= lower;
        }
    });
    std::swap(flock.ids.byIndex, spare_);
}

void Turnover::apply(const ActColumns& acts, SortedFlock& flock, std::uint32_t capacity) {
    if (dead_.empty() && parents_.empty()) return;
    rankParentsById(flock);
    Census& census = flock.census;
    const Census before = census;
    renumber(flock, before.count);
    census.count -= static_cast<std::uint32_t>(dead_.size());
    const std::uint32_t survivors = census.count;
    const std::uint32_t births = admitBirths(census, static_cast<std::uint32_t>(parents_.size()), capacity);
    for (std::size_t parent = 0, kept = 0; kept < births; ++parent) {
        parents_[kept] = parents_[parent];
        ranks_[kept] = ranks_[parent];
        kept += ranks_[parent] < births ? 1 : 0;
    }

    std::erase_if(dead_, [&](std::uint32_t slot) { return slot >= census.count; });
    for (std::uint32_t slot = before.count; slot < census.count; ++slot) dead_.push_back(slot);
    auto gap = dead_.begin() + births;
    for (std::uint32_t slot = census.count; slot < before.count; ++slot) {
        if (acts.dies(slot)) continue;
        for (ColumnStore* store : {&flock.present, &flock.sorted})
            store->set(*gap, store->stateAt(slot), store->indexAt(slot));
        flock.neighbors[*gap++] = flock.neighbors[slot];
    }
    flock.ids.byIndex.resize(census.count);
    flock.ids.retired = census.nextId - census.count;
    parallelFor(births, 1 << 10, [&](std::size_t begin, std::size_t end) {
        for (auto birth = static_cast<std::uint32_t>(begin); birth < end; ++birth) {
            const BoidState child = acts.childOf(parents_[birth], flock.present.shape());
            for (ColumnStore* store : {&flock.present, &flock.sorted})
                store->set(dead_[birth], child, survivors + ranks_[birth]);
            flock.neighbors[dead_[birth]] = 0;
            flock.ids.byIndex[survivors + birth] = before.nextId + birth;
        }
    });
    flock.present.setCount(census.count);
    flock.sorted.setCount(census.count);
}

}  // namespace murmur
