#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

namespace murmur {

namespace detail {
void parallelFor(std::size_t count, std::size_t grain, const void* work,
                 void (*call)(const void*, std::size_t, std::size_t));
}

int threadCount();
/// Sets the process's maximum number of threads until the result is destroyed. It may exceed the core count.
[[nodiscard]] std::shared_ptr<void> limitThreads(int threads);

/// Calls `work(begin, end)` in parallel on ranges that cover [0, count) and start at multiples of `grain`.
template <class Work>
void parallelFor(std::size_t count, std::size_t grain, const Work& work) {
    detail::parallelFor(count, grain, &work, [](const void* erased, std::size_t begin, std::size_t end) {
        (*static_cast<const Work*>(erased))(begin, end);
    });
}

/// Calls `work(batch)` in parallel for each batch in [0, count), a few at a time. Between these stages, the
/// calling thread passes the completed fraction to `report`.
template <class Work, class Report>
void parallelInStages(std::size_t count, const Work& work, const Report& report) {
    const auto stage = 2 * static_cast<std::size_t>(threadCount());
    for (std::size_t first = 0; first < count; first += stage) {
        const std::size_t size = std::min(stage, count - first);
        parallelFor(size, 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t batch = begin; batch < end; ++batch) work(first + batch);
        });
        report(static_cast<double>(first + size) / static_cast<double>(count));
    }
}

/// Provides the threads that parallelFor() uses when it is called from inside run().
class ThreadPool {
public:
    /// Without `threads`, run() uses the pool that it is called from, or else one thread per core.
    explicit ThreadPool(std::optional<int> threads);

    /// Runs `work` on the calling thread.
    void run(const std::function<void()>& work) const;

private:
    struct Arena;
    bool hasOneThread_;
    std::shared_ptr<Arena> arena_;
};

}  // namespace murmur
