#pragma once

#include <cstddef>
#include <functional>

namespace murmur::device {

/// The maximum work in one dispatch or draw, counted in pairs of boids or in pixels. A weak laptop GPU does
/// this much in about 0.2 s, and a driver resets a GPU that takes 0.6 to 2 s.
constexpr double kMaxWork = 1 << 29;

/// Call this before a dispatch or draw. The driver's watchdog times a whole submission, which may hold many
/// small steps, so this flushes the queued work before it exceeds kMaxWork.
void noteWork(double work);

/// Returns the size of every batch but the last, when `items` are split as evenly as possible.
std::size_t batchSizeOf(std::size_t items, double workEach, std::size_t grain);

/// Splits `items` into batches of at most kMaxWork, and calls noteWork() and `run(first, count)` for each.
/// The batch size is a multiple of `grain`, and at least one grain.
void inBatches(std::size_t items, double workEach, std::size_t grain,
               const std::function<void(std::size_t first, std::size_t count)>& run);

}  // namespace murmur::device
