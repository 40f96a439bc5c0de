#pragma once

namespace murmur::platform {

/// Whether GLFW keeps a window that fills the screen above all others, also once it has lost the keyboard.
bool fullscreenStaysOnTop();

/// Keeps the display from sleeping, on a system where filling the screen does not do so already.
void keepDisplayAwake(bool keeps);

}  // namespace murmur::platform
