#pragma once

#include <memory>

namespace murmur {

/// Sets the process's maximum number of threads until the result is destroyed. It may exceed the core count.
[[nodiscard]] std::shared_ptr<void> limitThreads(int threads);

}  // namespace murmur
