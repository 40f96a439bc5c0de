// Picks the candidates from a cluster's spans: the boids that some lane may have in range. Here the vectors hold
// candidates, and the cluster's own boids are broadcast.

/// For each byte value, the positions of its set bits.
constexpr auto kSetBitPositions = [] {
    std::array<std::array<std::int32_t, 8>, 256> places{};
    for (unsigned byte = 0; byte < places.size(); ++byte) {
        std::size_t found = 0;
        for (int bit = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1) != 0) places[byte][found++] = bit;
        }
    }
    return places;
}();

/// A batch of candidates, with the arrays that it is made in. A chunk is as much of a span as fits in a vector. Vectors
/// are stored whole, so each array has room for one past its end.
struct Candidates {
    static constexpr std::uint32_t kCapacity = 192;
    static constexpr std::uint32_t kChunks = kCapacity / kLanes;

    struct List {
        std::uint32_t count;
        std::int32_t slots[kCapacity + kLanes];
    };

    List close;    ///< Those that may be within some lane's separation radius.
    List distant;  ///< The rest.

    std::uint32_t chunks;
    std::int32_t begins[kChunks + kLanes];
    std::int32_t ends[kChunks + kLanes];  ///< Where each chunk's span ends.
    std::int32_t rows[kChunks + kLanes];
    std::int32_t layers[kChunks + kLanes];
    unsigned closeLanes[kChunks];  ///< A bit for each boid of a chunk.
    unsigned distantLanes[kChunks];

    /// Cuts what is left of `span`, and the spans after it, into chunks until there is no more room.
    template <class R>
    void cut(Spans<R>& spans, Span& span) {
        std::uint32_t count = 0;
        do {
            if (span.isEmpty()) span = spans.next();
            store(countingFrom(0) * Int(kLanes) + Int(static_cast<int>(span.begin)), begins + count);
            store(Int(static_cast<int>(span.end)), ends + count);
            if (spans.sharesRows()) {
                store(Int(span.row), rows + count);
                if (R::kDimensions == 3) store(Int(span.layer), layers + count);
            }
            const std::uint32_t needed = (span.end - span.begin + kLanes - 1) / kLanes;
            const std::uint32_t taken = std::min(needed, std::min(kLanes, kChunks - count));
            count += taken;
            span.begin += taken * kLanes;
        } while (count < kChunks && !(span.isEmpty() && spans.done()));
        chunks = count;
    }

    /// Makes the lists from each chunk's bits. This is a loop of its own because a store whose address is not yet known
    /// can hold back every load that follows it.
    void list() {
        std::uint32_t closeCount = 0;
        std::uint32_t distantCount = 0;
        for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
            const std::int32_t begin = begins[chunk];
            const unsigned closeBits = closeLanes[chunk];
            const unsigned distantBits = distantLanes[chunk];
            closeCount = append(close.slots, closeCount, begin, closeBits);
            distantCount = append(distant.slots, distantCount, begin, distantBits);
        }
        close.count = closeCount;
        distant.count = distantCount;
    }

private:
    /// Appends `first + lane` to the `count` slots for each lane whose bit is set, and returns the new count.
    static std::uint32_t append(std::int32_t* slots, std::uint32_t count, std::int32_t first, unsigned lanes) {
        const hn::CappedTag<std::int32_t, 8> eight;
        for (int lane = 0; lane < int{kLanes}; lane += 8) {
            const unsigned byte = kLanes > 8 ? lanes >> lane & 0xFF : lanes;
            const auto places = hn::LoadU(eight, kSetBitPositions[byte].data());
            hn::StoreU(hn::Add(places, hn::Set(eight, first + lane)), eight, slots + count);
            count += __builtin_popcount(byte);
        }
        return count;
    }
};

/// Estimates how far other boids are from the nearest lane of a cluster. It never estimates too high, so its rounding
/// decides no result, and it may fuse operations.
///
/// With `own` and `other` as offsets from the cluster's origin, a squared distance is own² - 2 own·other + other².
/// Only the middle term depends on both, so a pair costs one multiply-add for each axis, and a minimum.
template <class R>
class DistanceFilter {
public:
    DistanceFilter(R& rules, const Cluster<R::kDimensions>& cluster, Real closeSquared) {
        Real ownSquared = 0.0F;
        for (int axis = 0; axis < R::kDimensions; ++axis) {
            origin_[axis] = cluster.origin[axis];
            scale_[axis] = scaleOf(rules, cluster, axis);
            const Real own = cluster.quanta[axis] * scale_[axis];
            store(own * -2.0F, factors_[axis]);
            ownSquared = ownSquared + own * own;
        }
        // Each lane adds a handicap to its distances, so that the first lane's radius serves for all.
        const Real squaredRadius = cluster.radius * cluster.radius;
        const Real firstSquared = cluster.firstRadius * cluster.firstRadius;
        const Real handicap = firstSquared - squaredRadius;
        // The terms nearly cancel, so each is given slack in proportion to its own size.
        const Real slack = (ownSquared + abs(handicap)) * (RADIUS_SLACK - 1);
        store(choose(cluster.lanes, ownSquared + handicap - slack, Real(HUGE_VALF)), constants_);
        rangeLimit_ = firstSquared * RADIUS_SLACK;
        const Real closeLimits = min(closeSquared, squaredRadius) * RADIUS_SLACK + handicap;
        closeLimit_ = greatest(choose(cluster.lanes, closeLimits, Real(0.0F)));
    }

    /// Fills in `closeLanes` and `distantLanes` for each chunk.
    void apply(R& rules, const Columns& sorted, const Grid& grid, bool sharesRows, Candidates& candidates) const {
        for (std::size_t chunk = 0; chunk < candidates.chunks; ++chunk) {
            const std::int32_t begin = candidates.begins[chunk];
            typename R::Position position;
            for (int axis = 0; axis < R::kDimensions; ++axis) position[axis] = load(sorted.position[axis] + begin);
            Mask inSpan = countingFrom(0) < Int(candidates.ends[chunk] - begin);
            if (sharesRows) {
                // Rows of a folded grid share bins. Reject boids from other rows, so that none is visited twice.
                const typename R::IVec at = toInt(rules.placeIn(grid, position));
                inSpan = inSpan && at[1] == Int(candidates.rows[chunk]);
                if (R::kDimensions == 3) inSpan = inSpan && at[R::kDimensions - 1] == Int(candidates.layers[chunk]);
            }
            const Real squared = leastSquared(position);
            const unsigned inRange = bitsOf(inSpan && squared <= rangeLimit_);
            const unsigned isClose = bitsOf(squared <= closeLimit_);
            candidates.closeLanes[chunk] = inRange & isClose;
            candidates.distantLanes[chunk] = inRange & ~isClose;
        }
    }

private:
    /// Returns the units in a quantum. If the search reaches halfway round a wrapped world, a pair may be nearer the
    /// other way round, so the axis is shrunk by the most that the two ways can differ.
    static float scaleOf(R& rules, const Cluster<R::kDimensions>& cluster, int axis) {
        const float scale = rules.constants.unitsPerQuantum[axis];
        const Real apart = abs(cluster.quanta[axis]) * RADIUS_SLACK;
        if (!anyLane((TWO_TO_THE_31 - apart) * scale <= cluster.radius * RADIUS_SLACK)) return scale;
        const float widest = greatest(apart);
        return scale * std::max(TWO_TO_THE_31 - widest, 0.0F) / (TWO_TO_THE_31 + widest);
    }

    [[nodiscard]] Real leastSquared(const typename R::Position& position) const {
        const typename R::Vec other = toReal(asInt(position - origin_)) * scale_;
        Real least;
#pragma GCC unroll 16
        for (std::uint32_t lane = 0; lane < kLanes; ++lane) {
            Real sum = constants_[lane];
            for (int axis = 0; axis < R::kDimensions; ++axis)
                sum = roughMultiplyAdd(other[axis], factors_[axis][lane], sum);
            least = lane == 0 ? sum : min(least, sum);
        }
        for (int axis = 0; axis < R::kDimensions; ++axis) least = roughMultiplyAdd(other[axis], other[axis], least);
        return least;
    }

    typename R::Position origin_;
    typename R::Vec scale_;
    float factors_[R::kDimensions][kLanes];
    float constants_[kLanes];
    Real rangeLimit_;
    Real closeLimit_;
};
