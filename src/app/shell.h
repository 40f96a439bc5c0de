#pragma once

#include <vector>

#include "app/window/input_queue.h"
#include "platform/non_copyable.h"

namespace murmur {

/// One line of the help: a key or a gesture, and what it does.
struct HelpLine {
    const char* cause;
    const char* effect;
};

struct FilmFormat {
    const char* label;
    const char* extension;
    const char* help;
};

/// Supplies the controls that differ between the desktop program and the site. The panels are otherwise the
/// same in both.
class Shell : NonCopyable {
public:
    virtual ~Shell() = default;

    /// Each of these adds to a tab: Tune, Measure, Files and Show.
    virtual void showRuleButton() = 0;
    virtual void showReportButton() {}
    virtual void showSharing() {}
    virtual void showScreens() = 0;
    /// This is called once a frame, outside any other Dear ImGui window.
    virtual void showDialogs() {}
    /// This receives every shortcut that Workbench does not know. `key` is the meaning of the pressed key.
    virtual void runShortcut(int key, const KeyEvent& press) = 0;

    /// Stops any sounds, and plays these files together from `seconds` on.
    virtual void playSounds(const std::vector<std::string>& sounds, double seconds) = 0;

    [[nodiscard]] virtual std::vector<HelpLine> help() const = 0;
    [[nodiscard]] virtual std::vector<FilmFormat> filmFormats() const = 0;
};

}  // namespace murmur
