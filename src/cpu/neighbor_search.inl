// The neighbour search for a vector of boids. Each candidate is broadcast to all lanes, which needs no gathered loads
// and no sums across lanes. Extra candidates are harmless, because a model judges each pair by its true offset.

template <class R>
class NeighborSearch {
public:
    using Sums = typename R::Sums;

    /// Searches for the boids in the first `used` lanes.
    NeighborSearch(R& rules, const Workspace& work, const typename R::Boid& boids, std::uint32_t first,
                   std::uint32_t used)
        : rules_(rules),
          work_(work),
          boids_(boids),
          first_(first),
          grids_(rules.search.speciesGroups * (rules.has(FEATURE_CROWDS) ? work.tiers : 1)),
          senses_(rules.sensesOf(boids)),
          unitsPerQuantum_(rules.vecOf(rules.constants.unitsPerQuantum)),
          slots_(countingFrom(first)),
          used_(countingFrom(0) < Int(static_cast<int>(used))) {}

    Sums gather() {
        Gathering gathering{*this, rules_.noSums(), rules_.has(FEATURE_NEAREST) ? findNearest() : Real(FARTHEST)};
        visitGrids(used_, gathering);
        if (anyLane(used_ && gathering.sums.contacts.coincident > Int(0))) partCoincident(gathering.sums);
        return gathering.sums;
    }

    /// If this is true of a search without FEATURE_CROWDS, its sums are wrong.
    [[nodiscard]] bool hasMetCrowd() const { return work_.tiers > 1 && hasMetCrowd_; }

private:
    // These are structs because a lambda would not be compiled for this instruction set.
    struct Gathering {
        NeighborSearch& search;
        Sums sums;
        Real lastSquared;  ///< The squared distance of the k-th nearest.

        Real radius(const Grid& grid) {
            if (!search.rules_.has(FEATURE_NEAREST)) return FARTHEST;
            return search.rules_.lookingRadius(grid, search.senses_.ranges, roundedRoot(lastSquared), false);
        }
        Real closeSquared() { return search.senses_.ranges.nearSquared; }
        void take(const Grid& grid, Mask lanes) {
            search.template gatherFrom<true>(search.close_, sums, grid, lanes, lastSquared);
            search.template gatherFrom<false>(search.distant_, sums, grid, lanes, lastSquared);
        }
    };

    /// A chain of min and max keeps the k smallest squared distances, in whatever order they come.
    struct Ranking {
        NeighborSearch& search;
        Real widest;
        int wanted;
        Real nearest[MAX_NEAREST];

        Ranking(NeighborSearch& of, Real radius) : search(of), widest(radius), wanted(of.rules_.search.nearest) {
            for (int place = 0; place < wanted; ++place) nearest[place] = FARTHEST;
        }
        Real radius(const Grid& grid) {
            const Real farthest = min(widest, roundedRoot(nearest[wanted - 1]));
            return search.rules_.lookingRadius(grid, search.senses_.ranges, farthest, true);
        }
        static Real closeSquared() { return FARTHEST; }
        void take(const Grid& /*grid*/, Mask lanes) {
            for (std::uint32_t i = 0; i < search.close_.count; ++i) {
                Real squared = search.heededSquared(search.measuredPair(search.close_.places[i], lanes, true));
                for (int place = 0; place < wanted; ++place) {
                    const Real farther = max(nearest[place], squared);
                    nearest[place] = min(nearest[place], squared);
                    squared = farther;
                }
            }
        }
    };

    /// Hands the task every boid within its radius, a batch at a time, in `close_` and `distant_`.
    template <class Task>
    void visitGrids(Mask searching, Task& task) {
        const int speciesGroups = rules_.has(FEATURE_SPECIES) ? rules_.search.speciesGroups : 1;
        for (int group = 0; group < speciesGroups; ++group) {
            Mask deeper = searching;
            for (int index = group; index < grids_ && anyLane(deeper); index += speciesGroups) {
                const Grid& grid = rules_.search.grids[index];
                const Real radius = min(task.radius(grid), seenFrom(index));
                Mask waiting = deeper && seenFrom(index) > Real(0.0F);
                deeper = Mask(false);
                while (anyLane(waiting)) {
                    const auto cluster = takeCluster(rules_, grid, boids_.position, radius, waiting);
                    Candidates<R> candidates(rules_, work_, grid, cluster);
                    for (bool more = true; more;) {
                        more = candidates.findSome();
                        measure(candidates, cluster.lanes, radius, task.closeSquared());
                        task.take(grid, cluster.lanes);
                    }
                    if (candidates.hasMetCrowd()) deeper = deeper || cluster.lanes;
                }
                hasMetCrowd_ = hasMetCrowd_ || anyLane(deeper);
            }
        }
    }

    struct Measured {
        typename R::Vec offset;
        Real squaredDistance;
    };

    /// A list of candidates, as indices into `measured_`.
    struct List {
        std::uint32_t count;
        std::uint32_t places[Candidates<R>::kCapacity];
    };

    /// Sorts the candidates within some lane's radius into `close_`, if close to any lane, or else `distant_`.
    void measure(const Candidates<R>& candidates, Mask lanes, Real radius, Real closeSquared) {
        const Real farthest = choose(lanes, radius * radius * RADIUS_SLACK, Real(-1.0F));
        const Real closest = min(closeSquared, farthest);
        std::uint32_t close = 0;
        std::uint32_t distant = 0;
        for (std::uint32_t place = 0; place < candidates.count; ++place) {
            const typename R::Pair pair = pairWith(candidates.slots[place], lanes);
            for (int axis = 0; axis < R::kDimensions; ++axis) measured_[place].offset[axis] = pair.offset[axis];
            measured_[place].squaredDistance = pair.squaredDistance;
            // This is branchless, because a branch here would be unpredictable.
            const unsigned isClose = anyLane(pair.squaredDistance <= closest) ? 1 : 0;
            const unsigned isInRange = anyLane(pair.squaredDistance <= farthest) ? 1 : 0;
            close_.places[close] = place;
            distant_.places[distant] = place;
            close += isClose;
            distant += isInRange - isClose;
        }
        close_.count = close;
        distant_.count = distant;
        measuredSlots_ = candidates.slots;
    }

    typename R::Pair measuredPair(std::uint32_t place, Mask lanes, bool mayBeClose) {
        const std::uint32_t slot = measuredSlots_[place];
        // A boid is always close to itself, so only the close list needs to exclude it.
        typename R::Pair pair = pairWith(slot, mayBeClose ? lanes && isOther(slot) : lanes);
        for (int axis = 0; axis < R::kDimensions; ++axis) pair.offset[axis] = measured_[place].offset[axis];
        pair.squaredDistance = measured_[place].squaredDistance;
        pair.mayBeClose = mayBeClose;
        return pair;
    }

    /// Returns how far each lane looks into a grid.
    Real seenFrom(int grid) {
        const float* bySpecies = rules_.search.seenFrom[2 * grid].data();
        if (!rules_.has(FEATURE_SPECIES)) return bySpecies[0];
        return lookUpAmongEight(bySpecies, rules_.speciesOf(boids_.tag));
    }

    template <bool MayBeClose>
    void gatherFrom(const List& list, Sums& sums, const Grid& grid, Mask lanes, Real lastSquared) {
        for (std::uint32_t i = 0; i < list.count; ++i) {
            typename R::Pair pair = measuredPair(list.places[i], lanes, MayBeClose);
            if (rules_.has(FEATURE_NEAREST))
                pair.counts = pair.counts && rules_.isAmongNearest(pair, senses_.ranges, lastSquared);
            if (rules_.has(FEATURE_CROWDS)) weigh(pair, grid, measuredSlots_[list.places[i]]);
            rules_.gather(sums, senses_, pair);
        }
    }

    void weigh(typename R::Pair& pair, const Grid& grid, std::uint32_t slot) {
        const std::uint32_t sampleInfo = work_.tiers > 1 ? work_.sampleInfos[slot] : 0;
        rules_.weigh(pair, grid, sampleInfo);
        roomInSums_ -= 1 << (sampleInfo & WEIGHT_POWER_MASK);
        pair.carries = roomInSums_ < 0;
    }

    /// Returns the squared distance of each lane's k-th nearest, or FARTHEST if it has fewer neighbours.
    Real findNearest() {
        const Real reach = roundedRoot(rules_.widestSquared(senses_.ranges));
        Real radius = firstRadius();
        Real lastSquared = FARTHEST;
        for (Mask searching = used_; anyLane(searching);) {
            lastSquared = choose(searching, nearestWithin(radius, searching), lastSquared);
            searching = searching && lastSquared > radius * radius && radius < reach;
            radius = min(radius * WIDENING, roundedRoot(lastSquared) * RADIUS_SLACK);
        }
        return lastSquared;
    }

    /// The search starts at the range of each boid's own tier, which suits the local density.
    Real firstRadius() {
        float radii[kLanes];
        for (std::uint32_t lane = 0; lane < kLanes; ++lane) {
            const int tier = work_.tiers > 1 ? work_.sampleInfos[first_ + lane] >> TIER_BIT & (MAX_TIERS - 1) : 0;
            const int group = rules_.has(FEATURE_SPECIES) ? laneOf(rules_.speciesGroupOf(boids_.tag), lane) : 0;
            radii[lane] = rules_.search.grids[tier * rules_.search.speciesGroups + group].range;
        }
        return max(load(radii), Real(SMALLEST_RADIUS));
    }

    Real nearestWithin(Real radius, Mask searching) {
        Ranking ranking(*this, radius);
        visitGrids(searching, ranking);
        return ranking.nearest[ranking.wanted - 1];
    }

    Real heededSquared(const typename R::Pair& pair) {
        return choose(R::isHeeded(rules_, senses_, pair), pair.squaredDistance, Real(FARTHEST));
    }

    /// Boids at one point share a bin in each grid, so each bin among the lanes is visited once.
    void partCoincident(Sums& sums) {
        for (int index = 0; index < grids_; ++index) {
            const Grid& grid = rules_.search.grids[index];
            const Int bins = rules_.binIn(grid, boids_.position);
            Mask waiting = used_ && sums.contacts.coincident > Int(0) && seenFrom(index) > Real(0.0F);
            while (anyLane(waiting)) {
                const std::int32_t bin = laneOf(bins, __builtin_ctz(bitsOf(waiting)));
                const Mask lanes = waiting && bins == Int(bin);
                waiting = waiting && !lanes;
                const std::uint32_t end = work_.binStarts[bin + 1] & SLOT_MASK;
                for (std::uint32_t slot = work_.binStarts[bin] & SLOT_MASK; slot < end; ++slot) {
                    typename R::Pair pair = pairWith(slot, lanes && isOther(slot));
                    if (rules_.has(FEATURE_CROWDS)) weigh(pair, grid, slot);
                    rules_.partCoincident(sums.contacts, senses_.ranges, boids_.tag, pair);
                }
            }
        }
    }

    [[nodiscard]] Mask isOther(std::uint32_t slot) const { return !(slots_ == Int(static_cast<int>(slot))); }

    typename R::Pair pairWith(std::uint32_t slot, Mask counts) {
        typename R::Boid other{};
#pragma GCC unroll 3
        for (int axis = 0; axis < R::kDimensions; ++axis) {
            other.position[axis] = work_.sorted.position[axis][slot];
            other.velocity[axis] = work_.sorted.velocity[axis][slot];
        }
        other.tag = work_.sorted.tag[slot];
        for (int word = 0; word < R::kStateWords; ++word) other.state[word] = work_.sorted.state[word][slot];
        return rules_.pairOf(unitsPerQuantum_, boids_.position, other, counts);
    }

    R& rules_;
    const Workspace& work_;
    const typename R::Boid& boids_;
    const std::uint32_t first_;
    const int grids_;
    /// How many more of the largest terms the low word of a sum holds.
    std::int64_t roomInSums_ = static_cast<std::int64_t>(TWO_TO_THE_31 / rules_.constants.largestTerm) - 2;
    const typename R::Senses senses_;
    const typename R::Vec unitsPerQuantum_;
    const Int slots_;
    const Mask used_;
    bool hasMetCrowd_ = false;

    Measured measured_[Candidates<R>::kCapacity];
    const std::uint32_t* measuredSlots_ = nullptr;
    List close_;
    List distant_;
};
