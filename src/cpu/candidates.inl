// The sorted boids in one vector are close together, so they share a search. This file finds the candidates that are
// near their bounding box, testing a vector of boids at a time.

/// Some lanes of a vector, and their bounding box.
template <int Dimensions>
struct Cluster {
    Mask lanes;
    std::uint32_t middle[Dimensions];
    float halfQuanta[Dimensions];
    float radius;  ///< The largest search radius of any of the lanes.
};

/// For each byte value, the positions of its set bits.
constexpr auto kSetBitPositions = [] {
    std::array<std::array<std::uint32_t, 8>, 256> places{};
    for (unsigned byte = 0; byte < places.size(); ++byte) {
        std::size_t found = 0;
        for (unsigned bit = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1) != 0) places[byte][found++] = bit;
        }
    }
    return places;
}();

/// Removes from `waiting` its first lane and the lanes near enough to share its search, and returns them.
template <class R>
Cluster<R::kDimensions> takeCluster(R& rules, const Grid& grid, const typename R::Position& position, Real radius,
                                    Mask& waiting) {
    const int first = __builtin_ctz(bitsOf(waiting));
    const float firstRadius = laneOf(radius, first);
    Cluster<R::kDimensions> cluster;
    cluster.lanes = waiting;
    Int offsets[R::kDimensions];
    for (int axis = 0; axis < R::kDimensions; ++axis) {
        cluster.middle[axis] = laneOf(position[axis], first);
        offsets[axis] = asInt(position[axis] - Word(cluster.middle[axis]));
        // The lanes lie along a row, and a long box costs little where boids are few.
        const float farthest = axis == 0 ? kLanes * std::max(firstRadius, 2 * grid.spacing) : 2 * firstRadius;
        const Real apart = abs(toReal(offsets[axis])) * rules.constants.unitsPerQuantum[axis];
        cluster.lanes = cluster.lanes && apart <= Real(farthest);
    }
    for (int axis = 0; axis < R::kDimensions; ++axis) {
        const Int offset = choose(cluster.lanes, offsets[axis], Int(0));
        const std::int32_t low = least(offset) >> 1;
        const std::int32_t high = greatest(offset) >> 1;
        cluster.middle[axis] += static_cast<std::uint32_t>(low + high);
        cluster.halfQuanta[axis] = (static_cast<float>(high) - static_cast<float>(low) + 2) * RADIUS_SLACK;
    }
    cluster.radius = greatest(choose(cluster.lanes, radius, Real(0.0F))) * RADIUS_SLACK;
    waiting = waiting && !cluster.lanes;
    return cluster;
}

/// The range of bins that a cluster reaches on one axis. In a wrapped world, `first` may be negative.
struct Window {
    int first;
    int count;
};

template <class R>
Window windowOf(R& rules, const Grid& grid, const Cluster<R::kDimensions>& cluster, int axis) {
    const bool wraps = rules.has(FEATURE_WRAP);
    const int size = grid.size[axis];
    const std::uint32_t coordinate = cluster.middle[axis];
    const float middle = static_cast<float>(static_cast<std::int32_t>(wraps ? coordinate >> 3 : coordinate)) *
                         TWO_TO_THE_MINUS_29;
    const float units = cluster.halfQuanta[axis] * rules.constants.unitsPerQuantum[axis] + cluster.radius;
    const float half = std::min(units * rules.constants.boxesPerUnit[axis] + BOX_SLACK, 4.0F);
    const int low = static_cast<int>(__builtin_floorf((middle - half) * static_cast<float>(size)));
    const int high = static_cast<int>(__builtin_floorf((middle + half) * static_cast<float>(size)));
    if (wraps) return high - low < size ? Window{low, high - low + 1} : Window{0, size};
    const int first = std::clamp(low, 0, size - 1);
    return {first, std::clamp(high, 0, size - 1) - first + 1};
}

/// A range of sorted boids, which are all in one row unless `row` is negative.
struct Span {
    std::uint32_t begin;
    std::uint32_t end;
    int row;
    int layer;
};

/// Iterates over the spans of a grid that a cluster reaches.
template <class R>
class Spans {
public:
    Spans(R& rules, const Grid& grid, const std::uint32_t* binStarts, const Cluster<R::kDimensions>& cluster)
        : grid_(grid),
          binStarts_(binStarts),
          rows_(windowOf(rules, grid, cluster, 1)),
          layers_(R::kDimensions == 3 ? windowOf(rules, grid, cluster, R::kDimensions - 1) : Window{0, 1}) {
        const Window columns = windowOf(rules, grid, cluster, 0);
        const int width = grid.tableColumns;
        firstColumn_ = wrapped(columns.first, grid.size[0]);
        if (rules.isFolded(grid)) firstColumn_ %= width;
        if (columns.count >= width) firstColumn_ = 0;
        const int end = firstColumn_ + std::min(columns.count, width);
        endColumn_ = std::min(end, width);
        pastSeam_ = end - endColumn_;
        // A grid is one span if it has fewer boids than there are rows to walk, or if they would cover its table.
        const std::uint32_t boids = (binStarts[grid.firstBin + grid.bins] - binStarts[grid.firstBin]) & SLOT_MASK;
        const std::int64_t rows = std::int64_t{rows_.count} * layers_.count;
        isWhole_ = rows > boids || rows * (end - firstColumn_) > grid.bins;
    }

    /// If this is true, the next tier may hold boids in range.
    [[nodiscard]] bool hasMetCrowd() const { return hasMetCrowd_; }
    [[nodiscard]] bool done() const { return layer_ == layers_.count; }

    Span next() {
        if (isWhole_) {
            layer_ = layers_.count;
            return spanOf(binStarts_ + grid_.firstBin, grid_.bins, -1, 0);
        }
        const int row = wrapped(rows_.first + row_, grid_.size[1]);
        const int layer = R::kDimensions == 3 ? wrapped(layers_.first + layer_, grid_.size[2]) : 0;
        const unsigned tableRow = row + layer * static_cast<unsigned>(grid_.layerStride);
        const std::uint32_t* starts =
            binStarts_ + grid_.firstBin + std::size_t{tableRow & grid_.rowMask} * grid_.tableColumns;
        if (pastSeam_ > 0 && !isSeamDone_) {
            isSeamDone_ = true;
            return spanOf(starts, pastSeam_, row, layer);
        }
        isSeamDone_ = false;
        ++row_;
        if (row_ == rows_.count) {
            row_ = 0;
            ++layer_;
        }
        return spanOf(starts + firstColumn_, endColumn_ - firstColumn_, row, layer);
    }

private:
    Span spanOf(const std::uint32_t* starts, int bins, int row, int layer) {
        hasMetCrowd_ = hasMetCrowd_ || starts[bins] - starts[0] >= CROWD_MARK || bins > MAX_MARKS;
        return {starts[0] & SLOT_MASK, starts[bins] & SLOT_MASK, row, layer};
    }

    static int wrapped(int index, int size) { return index < 0 ? index + size : index >= size ? index - size : index; }

    const Grid& grid_;
    const std::uint32_t* binStarts_;
    Window rows_;
    Window layers_;
    int firstColumn_;
    int endColumn_;
    int pastSeam_;  ///< How many columns wrap around the table's edge.
    bool isWhole_;
    int row_ = 0;
    int layer_ = 0;
    bool isSeamDone_ = false;
    bool hasMetCrowd_ = false;
};

/// Finds the boids that may be within a cluster's radius, a batch at a time.
template <class R>
class Candidates {
public:
    static constexpr std::uint32_t kCapacity = 64 + kLanes;

    std::uint32_t count = 0;
    std::uint32_t slots[kCapacity + 8];

    Candidates(R& rules, const Workspace& work, const Grid& grid, const Cluster<R::kDimensions>& cluster)
        : rules_(rules), work_(work), grid_(grid), cluster_(cluster), spans_(rules, grid, work.binStarts, cluster) {}

    [[nodiscard]] bool hasMetCrowd() const { return spans_.hasMetCrowd(); }

    /// Refills `slots`, and returns whether more candidates remain.
    bool findSome() {
        std::uint32_t found = 0;
        Span span = span_;
        for (;;) {
            for (; span.begin < span.end && found <= kCapacity - kLanes; span.begin += kLanes)
                found = append(found, span.begin, lanesWithin(span));
            if (span.begin < span.end || spans_.done()) break;
            span = spans_.next();
        }
        count = found;
        span_ = span;
        return span.begin < span.end;
    }

private:
    /// Returns a bit for each of the span's first kLanes boids, set if that boid is near enough.
    unsigned lanesWithin(const Span& span) {
        typename R::Position position;
        typename R::Vec gap;
        for (int axis = 0; axis < R::kDimensions; ++axis) {
            position[axis] = load(work_.sorted.position[axis] + span.begin);
            const Real quanta = abs(toReal(asInt(position[axis] - Word(cluster_.middle[axis]))));
            gap[axis] = max(quanta - cluster_.halfQuanta[axis], Real(0.0F)) * rules_.constants.unitsPerQuantum[axis];
        }
        Mask within = rules_.dotOf(gap, gap) <= Real(cluster_.radius * cluster_.radius);
        if (rules_.isFolded(grid_) && span.row >= 0) {
            // Rows of a folded grid share bins. Reject boids from other rows, so that none is visited twice.
            const typename R::IVec at = rules_.binAt(grid_, rules_.placeIn(grid_, position));
            within = within && at[1] == Int(span.row);
            if (R::kDimensions == 3) within = within && at[R::kDimensions - 1] == Int(span.layer);
        }
        return bitsOf(within) & ((1U << std::min(span.end - span.begin, kLanes)) - 1);
    }

    /// Appends `first + lane` to the `found` slots for each lane whose bit is set, and returns the new count.
    std::uint32_t append(std::uint32_t found, std::uint32_t first, unsigned lanes) {
        const hn::CappedTag<std::uint32_t, 8> eight;
        for (std::uint32_t lane = 0; lane < kLanes; lane += 8) {
            const unsigned byte = lanes >> lane & 0xFF;
            const auto places = hn::LoadU(eight, kSetBitPositions[byte].data());
            hn::StoreU(hn::Add(places, hn::Set(eight, first + lane)), eight, slots + found);
            found += __builtin_popcount(byte);
        }
        return found;
    }

    R& rules_;
    const Workspace& work_;
    const Grid& grid_;
    const Cluster<R::kDimensions> cluster_;
    Spans<R> spans_;
    Span span_{};
};
