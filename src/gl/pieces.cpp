#include "gl/pieces.h"

#include <glad/gl.h>

#include <algorithm>

namespace murmur::gl {

void noteWork(double work) {
    thread_local double unsent = 0;
    if (unsent + work > kMostWork) {
        glFlush();
        unsent = 0;
    }
    unsent += work;
}

void inPieces(std::size_t items, double workEach, std::size_t grain,
              const std::function<void(std::size_t first, std::size_t count)>& launch) {
    const auto grains = static_cast<std::size_t>(kMostWork / std::max(workEach, 1.0)) / grain;
    const std::size_t piece = std::max<std::size_t>(grains, 1) * grain;
    for (std::size_t first = 0; first < items; first += piece) {
        const std::size_t count = std::min(piece, items - first);
        noteWork(static_cast<double>(count) * workEach);
        launch(first, count);
    }
}

}  // namespace murmur::gl
