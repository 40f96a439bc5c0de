#include "platform/strong_gpu.h"

namespace murmur::platform {

bool openOnStrongGpu(const std::function<bool()>& open) {
    // macOS gives the discrete GPU to every OpenGL window.
    return open();
}

}  // namespace murmur::platform
