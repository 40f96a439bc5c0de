#pragma once

#include "app/app.h"
#include "app/desktop/projector.h"
#include "app/panels/screens.h"

namespace murmur {

/// Adds the desktop's monitors, and a projector's window, to Screens.
class DesktopScreens final : public Screens {
public:
    /// Throws InputError if the options name a monitor that does not exist.
    DesktopScreens(DesktopWindow& window, Editor& editor, Viewport& viewport, ShowRunner& showRunner,
                   const AppOptions& options);

    /// Call this after each poll.
    void followShow();
    /// Handles the projector window's fullscreen keys, and returns its other key presses.
    std::vector<KeyEvent> takeProjectorKeys();
    /// Shows the controls that choose a monitor, and start a show or the projector on it.
    void showControls();

private:
    [[nodiscard]] glm::ivec2 projectorPixels() const override;
    void project(const Target& picture) override;
    /// Opens the projector window on `monitor`, or closes it if none is given.
    void setProjector(const std::optional<Monitor>& monitor);

    DesktopWindow& desktop_;
    std::unique_ptr<Projector> projector_;
    std::optional<std::pair<bool, bool>> shown_;  ///< Whether there was a show, and a projector.
    std::optional<std::size_t> chosenMonitor_;
};

}  // namespace murmur
