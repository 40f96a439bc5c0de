#pragma once

#include <functional>

namespace murmur::platform {

/// Returns whether GLFW keeps a fullscreen window above all others, even after it loses keyboard focus.
bool fullscreenStaysOnTop();

/// Keeps the display from sleeping, on systems where a fullscreen window does not already do so.
void keepDisplayAwake(bool keeps);

/// Calls `open` while requesting a hybrid laptop's discrete GPU, unless the user has chosen a GPU. If that
/// fails, it retries without the request on systems that allow this.
bool openOnStrongGpu(const std::function<bool()>& open);

}  // namespace murmur::platform
