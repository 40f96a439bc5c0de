#include "sim/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace murmur {

struct ThreadPool::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

ThreadPool::ThreadPool(std::optional<int> threads)
    : arena_(threads ? std::make_shared<Arena>(*threads) : nullptr) {}

void ThreadPool::run(const std::function<void()>& work) const {
    if (!arena_) return work();
    arena_->execute(work);
}

void detail::parallelFor(std::size_t count, std::size_t grain, const void* work,
                         void (*call)(const void*, std::size_t, std::size_t)) {
    if (count <= grain) {
        if (count > 0) call(work, 0, count);
        return;
    }
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, (count + grain - 1) / grain),
                      [&](const auto& pieces) {
                          call(work, pieces.begin() * grain, std::min(count, pieces.end() * grain));
                      });
}

int threadCount() {
    return tbb::this_task_arena::max_concurrency();
}

}  // namespace murmur
