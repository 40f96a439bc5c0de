#include "device/batches.h"

#include <algorithm>

#include "device/calls.h"

namespace murmur::device {

void noteWork(double work) {
    thread_local double unsent = 0;
    if (unsent + work > kMaxWork) {
        flush();
        unsent = 0;
    }
    unsent += work;
}

std::size_t batchSizeOf(std::size_t items, double workEach, std::size_t grain) {
    const auto dividedUp = [](std::size_t whole, std::size_t part) {
        return std::max<std::size_t>((whole + part - 1) / part, 1);
    };
    const auto mostGrains = static_cast<std::size_t>(kMaxWork / std::max(workEach, 1.0)) / grain;
    const std::size_t grains = dividedUp(items, grain);
    return dividedUp(grains, dividedUp(grains, std::max<std::size_t>(mostGrains, 1))) * grain;
}

void inBatches(std::size_t items, double workEach, std::size_t grain,
               const std::function<void(std::size_t first, std::size_t count)>& run) {
    const std::size_t batchSize = batchSizeOf(items, workEach, grain);
    for (std::size_t first = 0; first < items; first += batchSize) {
        const std::size_t count = std::min(batchSize, items - first);
        noteWork(static_cast<double>(count) * workEach);
        run(first, count);
    }
}

}  // namespace murmur::device
