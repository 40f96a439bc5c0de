#pragma once

#include <cstddef>
#include <functional>

namespace murmur::gl {

/// The most work in one dispatch or draw. A unit is a pair of boids, or a pixel. A weak laptop GPU does this
/// much in about a fifth of a second, and a driver resets a GPU that takes 0.6 to 2 s.
constexpr double kMostWork = 1 << 29;

/// Call before a launch. A watchdog times all that the driver sends at once, which may be many small steps,
/// so this sends what is waiting before it comes to more than kMostWork.
void noteWork(double work);

/// How many of `items` are in each piece but the last, when they are as even as can be.
std::size_t batchSizeOf(std::size_t items, double workEach, std::size_t grain);

/// Calls `run(first, count)` for pieces of `items` of at most kMostWork, and notes their work. A piece is
/// a multiple of `grain`, and at least one grain.
void inBatches(std::size_t items, double workEach, std::size_t grain,
               const std::function<void(std::size_t first, std::size_t count)>& run);

}  // namespace murmur::gl
