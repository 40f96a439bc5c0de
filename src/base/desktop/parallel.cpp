#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <utility>

#include "platform/process.h"

namespace murmur {
namespace {

/// This is set while a single-threaded pool runs its work, which then bypasses TBB.
thread_local bool isAlone = false;

/// In a child of fork(), TBB could wait for ever on a thread that only the parent has.
bool hasLostThreads() {
    static const platform::ProcessMark firstUser;
    return firstUser.isInherited();
}

bool worksAlone() {
    return isAlone || hasLostThreads();
}

}  // namespace

struct ThreadPool::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

ThreadPool::ThreadPool(std::optional<int> threads) : hasOneThread_(threads == 1) {
    if (!threads || hasOneThread_) return;
    arena_.reset(new Arena(*threads), [](Arena* arena) {
        if (!hasLostThreads()) delete arena;
    });
}

void ThreadPool::run(const std::function<void()>& work) const {
    if (arena_ && !worksAlone()) return arena_->execute(work);
    struct Restorer {
        bool before;
        ~Restorer() { isAlone = before; }
    };
    const Restorer restorer{std::exchange(isAlone, isAlone || hasOneThread_)};
    work();
}

void detail::parallelFor(std::size_t count, std::size_t grain, const void* work,
                         void (*call)(const void*, std::size_t, std::size_t)) {
    if (count <= grain || worksAlone()) {
        if (count > 0) call(work, 0, count);
        return;
    }
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, (count + grain - 1) / grain),
                      [&](const auto& batches) {
                          call(work, batches.begin() * grain, std::min(count, batches.end() * grain));
                      });
}

std::shared_ptr<void> limitThreads(int threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

int threadCount() {
    return worksAlone() ? 1 : tbb::this_task_arena::max_concurrency();
}

}  // namespace murmur
