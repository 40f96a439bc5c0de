#include "platform/display.h"

namespace murmur::platform {

bool fullscreenStaysOnTop() {
    return false;
}

void keepDisplayAwake(bool /*keeps*/) {}

}  // namespace murmur::platform
