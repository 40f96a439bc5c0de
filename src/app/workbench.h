#pragma once

#include "app/editor/music_player.h"
#include "app/panels/files_tab.h"
#include "app/panels/measure_tab.h"
#include "app/panels/panel.h"
#include "app/panels/sampling_offer.h"
#include "app/panels/screens.h"
#include "app/panels/show_tab.h"
#include "app/panels/timeline_bar.h"
#include "app/panels/tools.h"
#include "app/panels/tuning_tab.h"
#include "app/studio.h"
#include "app/window/gui.h"

namespace murmur {

/// Holds the panels, tools and shortcuts that work on a Studio. It has no loop of its own: the desktop's
/// window and the browser's page both drive it a frame at a time.
class Workbench : NonCopyable {
public:
    Workbench(Shell& shell, Window& window, Gui& gui, Studio& studio, Screens& screens);

    /// Runs the steps and the exports that are due. Returns false if no window is visible.
    bool advance(double seconds);
    /// Handles the input, and draws the flock and the panels. The caller presents the frame.
    void draw(const FrameInput& input);
    void runShortcut(const KeyEvent& press);
    /// Call this before the window closes.
    void keepLastEdits();

    Saver saver;
    Exports exports;
    Tools tools;
    ScenePicker picker;
    bool showsHelp = false;
    /// While the keyboard moves among the controls, the keys that do so are not shortcuts.
    bool isNavigating = false;

private:
    bool layOut();
    void showPanels();
    void handleKey(const KeyEvent& press);
    void runControlShortcut(int key, const KeyEvent& press);
    void escape();

    Shell& shell_;
    Window& window_;
    Gui& gui_;
    Studio& studio_;
    Screens& screens_;
    MusicPlayer music_;
    Editor& editor_ = studio_.editor;
    Documents& documents_ = studio_.documents;
    TuningTab tuningTab_{editor_, documents_, shell_};
    MeasureTab measureTab_{editor_.simulation(), studio_.stepper, shell_};
    FilesTab filesTab_{editor_, documents_, saver, exports, shell_};
    ShowTab showTab_{editor_, documents_, studio_.showRunner, saver, shell_};
    Panel panel_{editor_,
                 studio_.stepper,
                 documents_.unsaved,
                 picker,
                 {{"Tune", [this] { tuningTab_.show(); }},
                  {"Look", [this] { showLook(editor_, documents_); }},
                  {"Measure", [this] { measureTab_.show(); }},
                  {"Files", [this] { filesTab_.show(); }},
                  {"Show", [this] { showTab_.show(); }}}};
    TimelineBar timeline_{editor_};
    SamplingOffer sampling_{editor_};
    std::string title_;
};

}  // namespace murmur
