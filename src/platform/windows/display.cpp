#include "platform/display.h"

#include <windows.h>

// NVIDIA's and AMD's drivers look for these among a program's exports.
extern "C" {
[[gnu::dllexport]] DWORD NvOptimusEnablement = 1;
[[gnu::dllexport]] DWORD AmdPowerXpressRequestHighPerformance = 1;
}

namespace murmur::platform {

bool fullscreenStaysOnTop() {
    return true;
}

void keepDisplayAwake(bool /*keeps*/) {}

bool openOnStrongGpu(const std::function<bool()>& open) {
    return open();
}

}  // namespace murmur::platform
