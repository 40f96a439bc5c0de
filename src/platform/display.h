#pragma once

namespace murmur::platform {

/// Returns whether GLFW keeps a fullscreen window above all others, even after it loses keyboard focus.
bool fullscreenStaysOnTop();

/// Keeps the display from sleeping, on systems where a fullscreen window does not already do so.
void keepDisplayAwake(bool keeps);

}  // namespace murmur::platform
