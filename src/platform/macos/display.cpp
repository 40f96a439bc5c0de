#include "platform/display.h"

#include <IOKit/pwr_mgt/IOPMLib.h>

namespace murmur::platform {

bool fullscreenStaysOnTop() {
    return true;
}

void keepDisplayAwake(bool keeps) {
    static IOPMAssertionID held = kIOPMNullAssertionID;
    if (held != kIOPMNullAssertionID) IOPMAssertionRelease(held);
    held = kIOPMNullAssertionID;
    if (keeps)
        IOPMAssertionCreateWithName(kIOPMAssertionTypePreventUserIdleDisplaySleep, kIOPMAssertionLevelOn,
                                    CFSTR("murmur is showing a flock"), &held);
}

bool openOnStrongGpu(const std::function<bool()>& open) {
    // macOS gives the discrete GPU to every OpenGL window.
    return open();
}

}  // namespace murmur::platform
