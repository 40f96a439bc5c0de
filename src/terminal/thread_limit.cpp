#include "terminal/thread_limit.h"

#include <tbb/global_control.h>

namespace murmur {

std::shared_ptr<void> limitThreads(int threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace murmur
