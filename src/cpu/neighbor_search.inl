// The neighbour search for a vector of boids. Each candidate is broadcast to all lanes, which needs no gathered loads
// and no sums across lanes. Extra candidates are harmless, because a model judges each pair by its true offset.

/// The arrays of a search. They are kept apart from it so that its other members can live in registers.
template <int Dimensions>
struct SearchArrays {
    Candidates candidates;
    /// These are for the close candidates.
    Real offsets[Dimensions][Candidates::kCapacity];
    Real squaredDistances[Candidates::kCapacity];
};

template <class R>
class NeighborSearch {
public:
    using Sums = typename R::Sums;
    using Arrays = SearchArrays<R::kDimensions>;

    /// Searches for the boids in the first `used` lanes.
    NeighborSearch(R& rules, const Workspace& work, Arrays& arrays, const typename R::Boid& boids, std::uint32_t first,
                   std::uint32_t used)
        : rules_(rules),
          work_(work),
          arrays_(arrays),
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
        if (!kIsInterpreted && anyLane(used_ && gathering.sums.contacts.coincident > Int(0))) partCoincident(gathering.sums);
        return gathering.sums;
    }

    /// If this is true of a search without FEATURE_CROWDS, its sums are wrong.
    [[nodiscard]] bool hasMetCrowd() const { return work_.tiers > 1 && hasMetCrowd_; }

    [[nodiscard]] Int neighborsWord(const Sums& sums) const {
        if (work_.tiers == 1) return sums.contacts.seen;
        const hn::Rebind<std::uint8_t, Tag<std::uint32_t>> bytes;
        return rules_.neighborsWord(sums.contacts.seen,
                                    hn::PromoteTo(Tag<std::uint32_t>(), hn::LoadU(bytes, work_.sampleInfos + first_)));
    }

private:
    static constexpr bool kIsInterpreted = requires(R rules) { rules.interpreter; };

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
            const Candidates& candidates = search.arrays_.candidates;
            if constexpr (kIsInterpreted) {
                search.rules_.gatherFrom(candidates, sums, PairSource{search, grid, lanes, lastSquared});
            } else {
                search.template gatherFrom<true>(candidates.close, sums, grid, lanes, lastSquared);
                search.template gatherFrom<false>(candidates.distant, sums, grid, lanes, lastSquared);
            }
        }
    };

    /// Makes the pairs of a batch of candidates, for a user's rule.
    struct PairSource {
        NeighborSearch& search;
        const Grid& grid;
        Mask lanes;
        Real lastSquared;

        /// Returns the pair of each lane with one candidate. It counts only if the rule sees it.
        [[nodiscard]] typename R::Pair judged(std::uint32_t slot, bool mayBeClose) const {
            typename R::Pair pair =
                search.pairWith(slot, mayBeClose ? search.othersAmong(lanes, slot) : lanes);
            search.judge(pair, grid, slot, lastSquared);
            pair.counts = search.rules_.heeds(search.senses_, pair);
            return pair;
        }

        /// Returns the pair of each lane with a candidate of its own. Only its geometry is set.
        [[nodiscard]] typename R::Pair measured(Int slots, Mask counts) const {
            typename R::Boid other{};
            for (int axis = 0; axis < R::kDimensions; ++axis)
                other.position[axis] = lookUp(search.work_.sorted.position[axis], slots);
            return search.rules_.pairOf(search.unitsPerQuantum_, search.boids_.position, other, counts);
        }
    };

    /// A chain of min and max keeps the k smallest squared distances, in whatever order they come.
    struct Ranking {
        /// The chain is run a few links at a time, so that they stay in registers.
        static constexpr int kLinksAtOnce = 4;
        static_assert(MAX_NEAREST % kLinksAtOnce == 0);

        NeighborSearch& search;
        Real widest;
        int wanted;
        Real nearest[MAX_NEAREST];

        Ranking(NeighborSearch& of, Real radius) : search(of), widest(radius), wanted(of.rules_.search.nearest) {
            for (Real& squared : nearest) squared = FARTHEST;
        }
        Real radius(const Grid& grid) {
            const Real farthest = min(widest, roundedRoot(nearest[wanted - 1]));
            return search.rules_.lookingRadius(grid, search.senses_.ranges, farthest, true);
        }
        static Real closeSquared() { return FARTHEST; }
        void take(const Grid& /*grid*/, Mask lanes) {
            const Candidates::List& list = search.arrays_.candidates.close;
            const std::span<Real> squares(search.arrays_.squaredDistances, list.count);
            for (std::size_t i = 0; i < squares.size(); ++i) {
                const std::uint32_t slot = list.slots[i];
                squares[i] = search.heededSquared(search.pairWith(slot, search.othersAmong(lanes, slot))).raw;
            }
            for (int first = 0; first < wanted; first += kLinksAtOnce) keepNearest(nearest + first, squares);
        }

        /// Swaps any nearer distances into `links`, and leaves the rest for the next links.
        static void keepNearest(Real* links, std::span<Real> squares) {
            Real kept[kLinksAtOnce];
            for (int link = 0; link < kLinksAtOnce; ++link) kept[link] = links[link];
            for (Real& stored : squares) {
                Real squared = stored;
                for (Real& link : kept) {
                    const Real farther = max(link, squared);
                    link = min(link, squared);
                    squared = farther;
                }
                stored = squared;
            }
            for (int link = 0; link < kLinksAtOnce; ++link) links[link] = kept[link];
        }
    };

    /// Hands the task every boid within its radius, a batch at a time, in the lists of candidates.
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
                    if (visitCluster(grid, cluster, task)) deeper = deeper || cluster.lanes;
                }
                hasMetCrowd_ = hasMetCrowd_ || anyLane(deeper);
            }
        }
    }

    /// Returns whether the cluster met a crowd.
    template <class Task>
    bool visitCluster(const Grid& grid, const Cluster<R::kDimensions>& cluster, Task& task) {
        Spans<R> spans(rules_, grid, work_.binStarts, cluster);
        const DistanceFilter<R> filter(rules_, cluster, task.closeSquared());
        Span span{};
        do {
            arrays_.candidates.cut(spans, span);
            filter.apply(rules_, work_.sorted, grid, spans.sharesRows(), arrays_.candidates);
            arrays_.candidates.list();
            task.take(grid, cluster.lanes);
        } while (!span.isEmpty() || !spans.done());
        return spans.hasMetCrowd();
    }

    /// Returns how far each lane looks into a grid.
    Real seenFrom(int grid) {
        const float* bySpecies = rules_.search.seenFrom[2 * grid].data();
        if (!rules_.has(FEATURE_SPECIES)) return bySpecies[0];
        return lookUpAmongEight(bySpecies, rules_.speciesOf(boids_.tag));
    }

    /// Close pairs are measured in a loop of their own. With separation, one loop would be so long a chain of dependent
    /// operations that the processor could not overlap its iterations.
    void measure(const Candidates::List& list) {
        for (std::size_t i = 0; i < list.count; ++i) {
            const typename R::Pair pair = pairWith(list.slots[i], used_);
            for (int axis = 0; axis < R::kDimensions; ++axis) arrays_.offsets[axis][i] = pair.offset[axis].raw;
            arrays_.squaredDistances[i] = pair.squaredDistance.raw;
        }
    }

    template <bool MayBeClose>
    void gatherFrom(const Candidates::List& list, Sums& sums, const Grid& grid, Mask lanes, Real lastSquared) {
        if (MayBeClose) measure(list);
        for (std::size_t i = 0; i < list.count; ++i) {
            const std::uint32_t slot = list.slots[i];
            // A boid is always close to itself, so only the close list needs to exclude it.
            typename R::Pair pair = pairWith(slot, MayBeClose ? othersAmong(lanes, slot) : lanes);
            pair.mayBeClose = MayBeClose;
            if (MayBeClose) {
                for (int axis = 0; axis < R::kDimensions; ++axis) pair.offset[axis] = arrays_.offsets[axis][i];
                pair.squaredDistance = arrays_.squaredDistances[i];
            }
            judge(pair, grid, slot, lastSquared);
            rules_.gather(sums, senses_, pair);
        }
    }

    void judge(typename R::Pair& pair, const Grid& grid, std::uint32_t slot, Real lastSquared) {
        if (rules_.has(FEATURE_NEAREST))
            pair.counts = pair.counts && rules_.isAmongNearest(pair, senses_.ranges, lastSquared);
        if (rules_.has(FEATURE_CROWDS)) weigh(pair, grid, slot);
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
                    typename R::Pair pair = pairWith(slot, othersAmong(lanes, slot));
                    if (rules_.has(FEATURE_CROWDS)) weigh(pair, grid, slot);
                    rules_.partCoincident(sums.contacts, senses_.ranges, boids_.tag, pair);
                }
            }
        }
    }

    [[nodiscard]] Mask othersAmong(Mask lanes, std::uint32_t slot) const {
        return andNot(lanes, slots_ == Int(static_cast<int>(slot)));
    }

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
    Arrays& arrays_;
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
};
