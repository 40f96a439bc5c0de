#pragma once

#include <deque>

#include "device/program.h"
#include "render/target.h"

namespace murmur {

/// Keeps a run's latest strokes on the GPU, in world units, so that any camera can draw them. A stroke is one
/// step of one boid. Each has a number, which counts up from the start of the run.
class StrokePages {
public:
    static constexpr int kStrokesInPage = 1 << 18;
    /// At 32 bytes a stroke, this is 256 MiB.
    static constexpr std::size_t kMaxPages = 32;

    /// Strokes in a row that are drawn alike.
    struct Batch {
        int first = 0;  ///< Within its page.
        int count = 0;
        double width = 0;
        double opacity = 0;
        double fade = 0;  ///< fade() when they were made.
    };
    struct Page {
        Target texels;
        std::uint64_t start = 0;  ///< The number of its first stroke.
        std::vector<Batch> batches{};

        [[nodiscard]] int used() const {
            return batches.empty() ? 0 : batches.back().first + batches.back().count;
        }
    };

    /// Returns lines/record.frag, in use and set up for the boids from this place in their list on.
    using Fill = std::function<const device::Program&(int firstListed)>;
    /// This is called before the strokes below `end` make way for new ones.
    using Dropping = std::function<void(std::uint64_t end)>;

    explicit StrokePages(std::size_t maxPages = kMaxPages) : maxPages_(maxPages) {}

    void add(int count, double width, double opacity, const Fill& fill, const Dropping& dropping);
    /// Multiplies the strength of every stroke by e to the minus `amount`. One is gone once its total passes
    /// `lifetime`.
    void fadeBy(double amount, double lifetime);

    [[nodiscard]] const std::deque<Page>& pages() const { return pages_; }
    [[nodiscard]] std::uint64_t end() const { return end_; }
    [[nodiscard]] double fade() const { return fade_; }
    [[nodiscard]] bool isGone(const Batch& batch) const { return batch.fade < goneBelow_; }

private:
    Page& pageWithRoom(const Dropping& dropping);
    void dropOldest();

    std::size_t maxPages_;
    std::deque<Page> pages_;
    Target spare_;
    std::uint64_t end_ = 0;
    double fade_ = 0;
    double goneBelow_ = 0;
};

}  // namespace murmur
