// Sorted boids in one vector are close together, so they share a search: each candidate near any of them
// is broadcast to all lanes. That needs no gathered loads and no sums across lanes, and the extra
// candidates change nothing, because the rules judge each pair by its true offset.

template <class R>
class NeighborSearch {
public:
    using Sums = typename R::Sums;

    NeighborSearch(R& rules, const Workspace& work, const typename R::Boid& boids, std::uint32_t first)
        : rules_(rules),
          constants_(rules.constants),
          work_(work),
          boids_(boids),
          senses_(rules.sensesOf(boids)),
          unitsPerQuantum_(rules.vecOf(constants_.unitsPerQuantum)),
          slots_(countingFrom(first)) {}

    /// For the first `used` lanes.
    Sums gather(std::uint32_t used) {
        Sums sums = rules_.noSums();
        const typename R::Vec place = rules_.placeInGrid(boids_.position);
        const typename R::IVec at = rules_.binAt(place);
        std::int32_t rows[kLanes];
        std::int32_t layers[kLanes];
        float across[kLanes];
        store(at[1], rows);
        store(R::kDimensions == 3 ? at[R::kDimensions - 1] : Int(0), layers);
        store(place[0], across);

        // Lanes search together while they are in one row, with no wide gap between them.
        const float widestGap = 3 * constants_.reachInBins[0] + 1;
        for (std::uint32_t from = 0; from < used;) {
            float left = across[from];
            float right = left;
            std::uint32_t to = from + 1;
            for (; to < used; ++to) {
                const bool sameRow = rows[to] == rows[from] && layers[to] == layers[from];
                if (!sameRow || __builtin_fabsf(across[to] - across[to - 1]) >= widestGap) break;
                left = across[to] < left ? across[to] : left;
                right = across[to] > right ? across[to] : right;
            }
            const Int lane = countingFrom(0);
            const Mask active = Int(static_cast<int>(from)) <= lane && lane < Int(static_cast<int>(to));
            gatherAround(sums, active, left, right, rows[from], layers[from]);
            from = to;
        }
        if (anyLane(sums.contacts.coincident > Int(0))) partCoincident(sums, used);
        return sums;
    }

private:
    struct Span {
        std::uint32_t begin;
        std::uint32_t end;
    };

    /// The row or layer `offset` from this one, or -1 past a wall.
    [[nodiscard]] int beside(int index, int offset, int axis) const {
        const int size = constants_.gridSize[axis];
        const int next = index + offset;
        if (next >= 0 && next < size) return next;
        return constants_.gridWraps[axis] == 0 ? -1 : next < 0 ? size - 1 : 0;
    }

    void gatherAround(Sums& sums, Mask active, float left, float right, int row, int layer) {
        const int columns = constants_.gridSize[0];
        const float reach = constants_.reachInBins[0] + COLUMN_SLACK;
        int low = static_cast<int>(left - reach + kColumnsAboveZero) - static_cast<int>(kColumnsAboveZero);
        int high = static_cast<int>(right + reach) + 1;
        // The part that lies round the seam.
        int lowBeyond = 0;
        int highBeyond = 0;
        if (constants_.gridWraps[0] != 0 && high - low >= columns) {
            low = 0;
            high = columns;
        } else if (constants_.gridWraps[0] != 0 && low < 0) {
            lowBeyond = low + columns;
            highBeyond = columns;
        } else if (constants_.gridWraps[0] != 0 && high > columns) {
            highBeyond = high - columns;
        }
        low = low < 0 ? 0 : low;
        high = high > columns ? columns : high;

        // Up to nine rows, each on both sides of the seam.
        Span spans[9 * 2];
        int count = 0;
        constexpr int kLayersAside = R::kDimensions == 3 ? 1 : 0;
        for (int layerOffset = -kLayersAside; layerOffset <= kLayersAside; ++layerOffset) {
            for (int rowOffset = -1; rowOffset <= 1; ++rowOffset) {
                const int y = beside(row, rowOffset, 1);
                const int z = beside(layer, layerOffset, 2);
                if (y < 0 || z < 0) continue;
                const std::uint32_t* binStarts =
                    work_.binStarts + (static_cast<std::ptrdiff_t>(z) * constants_.gridSize[1] + y) * columns;
                spans[count] = {binStarts[low], binStarts[high]};
                ++count;
                if (highBeyond == 0) continue;
                spans[count] = {binStarts[lowBeyond], binStarts[highBeyond]};
                ++count;
            }
        }
        for (int i = 0; i < count; ++i) {
            for (std::uint32_t slot = spans[i].begin; slot < spans[i].end; ++slot)
                rules_.gather(sums, senses_, pairWith(slot, active));
        }
    }

    /// Boids at one point share a bin, so each bin among the lanes is visited once.
    void partCoincident(Sums& sums, std::uint32_t used) {
        const Int bin = rules_.binOf(boids_.position);
        std::int32_t bins[kLanes];
        store(bin, bins);
        Mask waiting = sums.contacts.coincident > Int(0);
        for (std::uint32_t lane = 0; lane < used; ++lane) {
            const Mask active = waiting && bin == Int(bins[lane]);
            if (!anyLane(active)) continue;
            waiting = waiting && !active;
            for (std::uint32_t slot = work_.binStarts[bins[lane]]; slot < work_.binStarts[bins[lane] + 1];
                 ++slot) {
                rules_.partCoincident(sums.contacts, senses_.ranges, boids_.tag, pairWith(slot, active));
            }
        }
    }

    typename R::Pair pairWith(std::uint32_t slot, Mask active) {
        typename R::Boid other{};
#pragma GCC unroll 3
        for (int axis = 0; axis < R::kDimensions; ++axis) {
            other.position[axis] = work_.sorted.position[axis][slot];
            other.velocity[axis] = work_.sorted.velocity[axis][slot];
        }
        other.tag = work_.sorted.tag[slot];
        for (int word = 0; word < R::kStateWords; ++word) other.state[word] = work_.sorted.state[word][slot];
        const Mask counts = active && !(slots_ == Int(static_cast<int>(slot)));
        return rules_.pairOf(unitsPerQuantum_, boids_.position, other, counts);
    }

    /// Added before truncating, so that truncation rounds down.
    static constexpr float kColumnsAboveZero = 8;

    R& rules_;
    const StepConstants& constants_;
    const Workspace& work_;
    const typename R::Boid& boids_;
    const typename R::Senses senses_;
    const typename R::Vec unitsPerQuantum_;
    const Int slots_;
};
