#include "device/opengl/headless_context.h"

#include "base/error.h"
#include "device/opengl/context.h"

namespace murmur::device {

HeadlessContext::HeadlessContext(std::optional<int> device) {
    const int count = deviceCount();
    if (device && count > 0 && *device >= count)
        throw InputError("the devices are numbered 0 to {}", count - 1).about(Cause::NoSuchDevice);
    for (const int major : {4, 3}) {
        for (int candidate = 0; candidate < count; ++candidate) {
            if (device && candidate != *device) continue;
            // Not every driver supports reset notification.
            for (const bool reportsResets : {true, false}) {
                context_ = platform::GlContext::open(candidate, {major, debugWanted(), reportsResets});
                if (!context_) continue;
                loadFunctions(platform::GlContext::find);
                return;
            }
        }
    }
    throw RunError("{}", platform::GlContext::kNoDriver);
}

}  // namespace murmur::device
