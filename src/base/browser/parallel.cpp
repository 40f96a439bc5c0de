// Threads in a browser need headers that a plain file server does not send, so the site has just one.

#include "base/parallel.h"

namespace murmur {

ThreadPool::ThreadPool(std::optional<int> /*threads*/) : hasOneThread_(true) {}

void ThreadPool::run(const std::function<void()>& work) const {
    work();
}

void detail::parallelFor(std::size_t count, std::size_t /*grain*/, const void* work,
                         void (*call)(const void*, std::size_t, std::size_t)) {
    if (count > 0) call(work, 0, count);
}

std::shared_ptr<void> limitThreads(int /*threads*/) {
    return nullptr;
}

int threadCount() {
    return 1;
}

}  // namespace murmur
