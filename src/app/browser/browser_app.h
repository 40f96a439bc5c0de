#pragma once

#include "app/browser/canvas_window.h"
#include "app/browser/page_files.h"
#include "app/browser/rule_editing.h"
#include "app/browser/stall_guard.h"
#include "app/workbench.h"

namespace murmur {

struct PageOptions {
    std::string backend = "auto";
    bool isShow = false;
    bool isTransparent = false;
    bool mayFillScreen = false;
};

/// Runs the workbench in a web page, which asks for each frame.
class BrowserApp final : Shell {
public:
    BrowserApp(Source source, const PageOptions& options);

    void frame(double seconds, const CanvasState& canvas, std::span<const PageEvent> events);
    /// Does what one of the page's own buttons asks for. Throws InputError for an unknown name.
    void press(std::string_view button);

    /// Returns whether the open scene has fewer boids than it would on a faster machine.
    [[nodiscard]] bool isThinned() const;
    /// Returns whether closing the page would lose a recording or an export.
    [[nodiscard]] bool isWriting() const;

    CanvasWindow window;
    Gui gui{window};
    Studio studio;
    Screens screens{window, studio.editor, studio.viewport, studio.showRunner};
    Workbench workbench{*this, window, gui, studio, screens};
    PageFiles files{studio.editor, studio.documents};
    RuleEditing rule{studio.editor, studio.documents.unsaved};
    /// The page sets these once it knows which films the browser can encode.
    bool encodesMp4 = false;
    bool encodesWebm = false;

private:
    void toggle(Screens::Drawer drawer);
    void followFullscreen(const FrameInput& input);
    void followBackend();
    void reportWhenChecked();

    void showRuleButton() override;
    void showReportButton() override;
    void showSharing() override;
    void showScreens() override;
    void runShortcut(int key, const KeyEvent& press) override;
    void playSounds(const Names& sounds, double seconds) override;
    [[nodiscard]] std::vector<HelpLine> help() const override;
    [[nodiscard]] std::vector<FilmFormat> filmFormats() const override;

    PageOptions options_;
    StallGuard stallGuard_{studio.editor, studio.stepper};
    bool wasFullscreen_ = false;
    bool wasOnCpuForGood_ = studio.stepper.isOnCpuForGood();
    bool wantsReport_ = false;
};

}  // namespace murmur
