#include "platform/display.h"

namespace murmur::platform {

// The browser decides all of these.

bool fullscreenStaysOnTop() {
    return false;
}

void keepDisplayAwake(bool /*keeps*/) {}

bool openOnStrongGpu(const std::function<bool()>& open) {
    return open();
}

}  // namespace murmur::platform
