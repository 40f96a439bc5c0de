#pragma once

#include "app/window/window.h"
#include "render/target.h"

namespace murmur {

/// A second window that shows the picture and nothing else.
class Projector {
public:
    /// It fills the monitor, unless the first window is on that one.
    Projector(const Window& first, const Monitor& monitor);
    ~Projector();
    Projector(const Projector&) = delete;
    Projector& operator=(const Projector&) = delete;

    /// Call it with the first window current, as it is again afterward.
    void present(const Target& picture);

    Window window;

private:
    const Window& first_;
    GLuint reader_ = 0;  ///< Contexts share no framebuffers. This one goes with its own.
};

}  // namespace murmur
