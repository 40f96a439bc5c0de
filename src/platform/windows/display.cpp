#include "platform/display.h"

namespace murmur::platform {

bool fullscreenStaysOnTop() {
    return true;
}

void keepDisplayAwake(bool /*keeps*/) {}

}  // namespace murmur::platform
