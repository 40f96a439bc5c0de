// The sorted boids in one vector are close together, so they share a search. This file finds the spans of the sorted
// flock that are near their bounding box.

/// Some lanes of a vector that are near its first lane. The offsets and radii of the other lanes are 0.
template <int Dimensions>
struct Cluster {
    Mask lanes;
    Word origin[Dimensions];  ///< The first lane's position.
    Real quanta[Dimensions];  ///< Each lane's offset from the origin.
    Real radius;
    float firstRadius;
};

/// Removes from `waiting` its first lane and the lanes near enough to share its search, and returns them.
template <class R>
Cluster<R::kDimensions> takeCluster(R& rules, const Grid& grid, const typename R::Position& position, Real radius,
                                    Mask& waiting) {
    const int first = __builtin_ctz(bitsOf(waiting));
    Cluster<R::kDimensions> cluster;
    cluster.lanes = waiting;
    cluster.firstRadius = laneOf(radius, first);
    for (int axis = 0; axis < R::kDimensions; ++axis) {
        cluster.origin[axis] = laneOf(position[axis], first);
        cluster.quanta[axis] = toReal(asInt(position[axis] - cluster.origin[axis]));
        // The lanes lie along a row, and a long box costs little where boids are few.
        const float farthest =
            axis == 0 ? kLanes * std::max(cluster.firstRadius, 2 * grid.spacing) : 2 * cluster.firstRadius;
        const Real apart = abs(cluster.quanta[axis]) * rules.constants.unitsPerQuantum[axis];
        cluster.lanes = cluster.lanes && apart <= Real(farthest);
    }
    for (Real& quanta : cluster.quanta) quanta = choose(cluster.lanes, quanta, Real(0.0F));
    cluster.radius = choose(cluster.lanes, radius, Real(0.0F));
    waiting = andNot(waiting, cluster.lanes);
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
    const Real place = rules.fractionOfBox(cluster.origin[axis]) +
                       cluster.quanta[axis] * (wraps ? TWO_TO_THE_MINUS_32 : TWO_TO_THE_MINUS_29);
    const Real boxes = cluster.radius * (rules.constants.boxesPerUnit[axis] * RADIUS_SLACK);
    const Real reach = min(boxes + BOX_SLACK, Real(4.0F));
    const int low = static_cast<int>(__builtin_floorf(least(place - reach) * static_cast<float>(size)));
    const int high = static_cast<int>(__builtin_floorf(greatest(place + reach) * static_cast<float>(size)));
    if (wraps) return high - low < size ? Window{low, high - low + 1} : Window{0, size};
    const int first = std::clamp(low, 0, size - 1);
    return {first, std::clamp(high, 0, size - 1) - first + 1};
}

/// A range of sorted boids in one row of a grid.
struct Span {
    std::uint32_t begin;
    std::uint32_t end;
    int row;
    int layer;

    [[nodiscard]] bool isEmpty() const { return begin >= end; }
};

/// Iterates over the spans of a grid that a cluster reaches.
template <class R>
class Spans {
public:
    Spans(R& rules, const Grid& grid, const std::uint32_t* binStarts, const Cluster<R::kDimensions>& cluster)
        : grid_(grid),
          table_(binStarts + grid.firstBin),
          rows_(windowOf(rules, grid, cluster, 1)),
          layers_(R::kDimensions == 3 ? windowOf(rules, grid, cluster, R::kDimensions - 1) : Window{0, 1}),
          columns_(windowOf(rules, grid, cluster, 0)),
          sharesRows_(rules.isFolded(grid)) {
        const int width = grid.tableColumns;
        columns_.first = wrapped(columns_.first, grid.size[0]);
        if (rules.isFolded(grid)) columns_.first %= width;
        if (columns_.count >= width) columns_ = {0, width};
        // A grid is one span if it has fewer boids than there are rows to walk, or if they would cover its table.
        const std::uint32_t boids = (table_[grid.bins] - table_[0]) & SLOT_MASK;
        const std::int64_t rows = std::int64_t{rows_.count} * layers_.count;
        if (rows > boids || rows * columns_.count > grid.bins) {
            rows_ = layers_ = {0, 1};
            columns_ = {0, grid.bins};
            sharesRows_ = false;
        } else if (columns_.first + columns_.count > width) {
            pastSeam_ = columns_.first + columns_.count - width;
            columns_.count -= pastSeam_;
        }
        marks_ = std::max(columns_.count, pastSeam_) > MAX_MARKS ? CROWD_MARK : 0;
    }

    /// If this is true, the next tier may hold boids in range.
    [[nodiscard]] bool hasMetCrowd() const { return marks_ >= CROWD_MARK; }
    /// If this is true, a span may also hold boids of other rows.
    [[nodiscard]] bool sharesRows() const { return sharesRows_; }
    [[nodiscard]] bool done() const { return columns_.count == 0; }

    Span next() {
        const int row = wrapped(rows_.first + row_, grid_.size[1]);
        const int layer = R::kDimensions == 3 ? wrapped(layers_.first + layer_, grid_.size[2]) : 0;
        const unsigned tableRow = (row + layer * static_cast<unsigned>(grid_.layerStride)) & grid_.rowMask;
        const std::uint32_t* starts = table_ + std::size_t{tableRow} * grid_.tableColumns + columns_.first;
        const std::uint32_t begin = starts[0];
        const std::uint32_t end = starts[columns_.count];
        marks_ |= end - begin;
        advance();
        return {begin & SLOT_MASK, end & SLOT_MASK, row, layer};
    }

private:
    /// Walks every row of every layer, and then all of them again for any columns past the seam.
    void advance() {
        if (++row_ < rows_.count) return;
        row_ = 0;
        if (R::kDimensions == 3 && ++layer_ < layers_.count) return;
        layer_ = 0;
        columns_ = {0, pastSeam_};
        pastSeam_ = 0;
    }

    static int wrapped(int index, int size) { return index < 0 ? index + size : index >= size ? index - size : index; }

    const Grid& grid_;
    const std::uint32_t* table_;
    Window rows_;
    Window layers_;
    Window columns_;
    bool sharesRows_;
    int pastSeam_ = 0;  ///< How many columns wrap around the table's edge.
    int row_ = 0;
    int layer_ = 0;
    std::uint32_t marks_;  ///< Has a bit of CROWD_MARK or above once a span has crossed a crowded cell.
};
