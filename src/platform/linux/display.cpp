#include "platform/display.h"

#include <cstdlib>

#include "platform/linux/graphics_cards.h"

namespace murmur::platform {

bool fullscreenStaysOnTop() {
    return false;
}

void keepDisplayAwake(bool /*keeps*/) {}

bool openOnStrongGpu(const std::function<bool()>& open) {
    for (const char* choice :
         {"DRI_PRIME", "__NV_PRIME_RENDER_OFFLOAD", "__GLX_VENDOR_LIBRARY_NAME", "LIBGL_ALWAYS_SOFTWARE"}) {
        if (std::getenv(choice) != nullptr) return open();
    }
    const std::map<std::string, std::string> settings = settingsForStrongGpu();
    for (const auto& [name, value] : settings) setenv(name.c_str(), value.c_str(), 1);
    if (open()) return true;
    // Not every display supports rendering on another GPU.
    for (const auto& [name, value] : settings) unsetenv(name.c_str());
    return !settings.empty() && open();
}

}  // namespace murmur::platform
