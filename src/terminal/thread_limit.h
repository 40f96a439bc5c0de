#pragma once

#include <memory>

namespace murmur {

/// While the result lives, the whole process runs this many threads at once, even if there are fewer cores.
[[nodiscard]] std::shared_ptr<void> limitThreads(int threads);

}  // namespace murmur
