#include "app/desktop/projector.h"

namespace murmur {
namespace {

constexpr glm::ivec2 kWindowedProjector(960, 540);

/// Makes the window current, and has the GPU finish the other context's work before it starts on this one's.
void handOverTo(const DesktopWindow& window) {
    GLsync done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    window.makeCurrent();
    glWaitSync(done, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync(done);
}

}  // namespace

Projector::Projector(const DesktopWindow& first, const Monitor& monitor)
    : window(kWindowedProjector.x, kWindowedProjector.y, "murmur's projector", first), first_(first) {
    const std::optional<Monitor> taken = first.monitor();
    window.moveTo(monitor, !taken || taken->handle != monitor.handle);
    DesktopWindow::setVsync(false);
}

Projector::~Projector() {
    DesktopWindow::setVsync(true);
}

void Projector::present(const Target& picture) {
    const glm::ivec2 pixels = window.pixels();
    window.hideCursor(window.fullscreen());
    if (pixels.x == 0 || picture.format().width == 0) return;
    handOverTo(window);
    if (reader_ == 0) glGenFramebuffers(1, &reader_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, reader_);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           device::nameOf(picture.texture().object()), 0);
    glBlitFramebuffer(0, 0, picture.format().width, picture.format().height, 0, 0, pixels.x, pixels.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    window.present();
    handOverTo(first_);
}

}  // namespace murmur
