#pragma once

#include "app/desktop/desktop_window.h"
#include "device/opengl/context.h"
#include "render/target.h"

namespace murmur {

/// A second window that shows the picture and nothing else.
class Projector : NonCopyable {
public:
    /// The window goes fullscreen on `monitor`, unless the first window is on that monitor.
    Projector(const DesktopWindow& first, const Monitor& monitor);
    ~Projector();

    /// The first window's context must be current, and is current again on return.
    void present(const Target& picture);

    DesktopWindow window;

private:
    const DesktopWindow& first_;
    GLuint reader_ = 0;  ///< A framebuffer of this window's context, as contexts cannot share them.
};

}  // namespace murmur
