#include "view/links.h"

#include <atomic>
#include <glm/geometric.hpp>
#include <numeric>

#include "base/parallel.h"
#include "view/camera.h"

namespace murmur {
namespace {

/// Sorts boids into cells as wide as the reach. Cells are hashed, so that empty space costs nothing.
class LinkGrid {
public:
    LinkGrid(const Flock& flock, const World& world, double reach)
        : dimensions_(world.dimensions),
          reachSquared_(reach * reach),
          starts_(std::bit_ceil(2 * std::size_t{flock.count()}) + 2),
          entries_(flock.count()) {
        // A cell's coordinates must fit in an int, even beyond soft edges.
        const double side = std::max(reach, std::ranges::max(world.size) * 0x1p-28);
        std::vector<Entry> unsorted;
        for (std::uint32_t index = 0; index < entries_.size(); ++index) {
            glm::dvec3 place(0);
            for (int axis = 0; axis < dimensions_; ++axis)
                place[axis] = world.decode(flock.column(axis)[index], axis) - world.origin[axis];
            unsorted.push_back({place, glm::floor(place / side), index});
            ++starts_[bucketOf(unsorted.back().cell) + 2];
        }
        std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
        for (const Entry& entry : unsorted) entries_[starts_[bucketOf(entry.cell) + 1]++] = entry;
    }

    /// Adds up to `most` links from the boid at this place in the grid. Each pair is found from one end only.
    void addLinksOf(std::size_t place, std::size_t most, std::vector<Links::Pair>& pairs) const {
        const Entry& own = entries_[place];
        const std::size_t full = pairs.size() + most;
        // Counting a 3 x 3 x 3 block row by row, the middle is 13, and half of its neighbours come after it.
        constexpr int kMiddle = 13;
        for (int around = kMiddle; around < (dimensions_ == 2 ? 18 : 27); ++around) {
            const glm::ivec3 cell = own.cell + glm::ivec3(around % 3, around / 3 % 3, around / 9) - 1;
            const std::size_t bucket = bucketOf(cell);
            const std::size_t first = around == kMiddle ? place + 1 : starts_[bucket];
            for (std::size_t at = first; at < starts_[bucket + 1] && pairs.size() < full; ++at) {
                const Entry& other = entries_[at];
                const glm::dvec3 way = other.place - own.place;
                if (other.cell == cell && glm::dot(way, way) < reachSquared_)
                    pairs.push_back({own.index, other.index});
            }
        }
    }

private:
    struct Entry {
        glm::dvec3 place;
        glm::ivec3 cell;
        std::uint32_t index;
    };

    /// The cells of a row follow each other, which suits the cache.
    [[nodiscard]] std::size_t bucketOf(const glm::ivec3& cell) const {
        const std::uint64_t row =
            std::uint64_t{static_cast<std::uint32_t>(cell.z)} << 32 | static_cast<std::uint32_t>(cell.y);
        return (mix64(row) + cell.x) & (starts_.size() - 3);
    }

    int dimensions_;
    double reachSquared_;
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};

}  // namespace

Links linksOf(const Flock& flock, const World& world, double reach, std::size_t most) {
    constexpr std::size_t kBoidsInPart = 2048;
    const LinkGrid grid(flock, world, reach);
    const std::size_t count = flock.count();
    // This gives up once it has more than `limit`, and returns whether it got to the end.
    std::vector<std::vector<Links::Pair>> parts;
    const auto search = [&](std::size_t mostEach, std::size_t limit) {
        parts.assign(count / kBoidsInPart + 1, {});
        std::atomic<std::size_t> found = 0;
        parallelFor(count, kBoidsInPart, [&](std::size_t begin, std::size_t end) {
            for (std::size_t place = begin; place < end && found <= limit; ++place) {
                std::vector<Links::Pair>& pairs = parts[place / kBoidsInPart];
                const std::size_t before = pairs.size();
                grid.addLinksOf(place, mostEach, pairs);
                if (pairs.size() > before) found += pairs.size() - before;
            }
        });
        return found <= limit;
    };
    Links links;
    links.isWhole = search(count, most);
    if (!links.isWhole) search(std::max<std::size_t>(most / count, 1), SIZE_MAX);
    for (const std::vector<Links::Pair>& part : parts)
        links.pairs.insert(links.pairs.end(), part.begin(), part.end());
    links.pairs.resize(std::min(links.pairs.size(), most));
    return links;
}

}  // namespace murmur
