#include "app/app.h"

#include <imgui.h>

#include <thread>

#include "app/editor/navigation.h"
#include "app/panels/file_browser.h"
#include "app/panels/files_tab.h"
#include "app/panels/measure_tab.h"
#include "app/panels/overlays.h"
#include "app/panels/panel.h"
#include "app/panels/sampling_offer.h"
#include "app/panels/show_tab.h"
#include "app/panels/timeline_bar.h"
#include "app/panels/tuning_tab.h"
#include "app/studio.h"
#include "app/window/gui.h"
#include "terminal/terminal.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {
namespace {

class App {
public:
    App(const Source& source, const AppOptions& options)
        : options_(options), window_(options.width, options.height), gui_(window_), studio_(source, options) {
        const bool isShared = studio_.session.host() != nullptr || studio_.session.guest() != nullptr;
        if (isShared || studio_.showRunner.playing()) panel_.openTab = "Show";
        if (!options.record.empty()) studio_.session.startRecording(documents_.guard().claim(options.record));
    }

    void run() {
        Pace pace;
        doAll(
            warn, [&] { pace = showFrames(); }, [&] { keepLastEdits(); }, [&] { studio_.session.close(); },
            [&] { exports_.stopJob(); }, [&] { saveLastFrame(); });
        options_.finish(studio_.session, pace);
        if (!options_.screenshot.empty() && !lastFrame_)
            throw RunError("no screenshot: the window was minimised");
        if (studio_.session.lostRecording()) throw RunError("a recording could not be finished");
    }

private:
    Pace showFrames() {
        Stopwatch sinceFrame;
        Stopwatch sinceFirstFrame;
        Pace pace;
        for (bool last = false, isClosing = false; !last;) {
            // Once the window is closing, stop polling but finish the input that is already queued.
            if (!isClosing) Window::poll();
            isClosing = window_.closing() || interrupted();
            ++pace.frames;
            last = pace.frames == options_.frames || (isClosing && !window_.hasInput());
            frame(sinceFrame.lapSeconds(), last);
            if (pace.frames == 1) sinceFirstFrame.restart();
        }
        pace.framesPerSecond = static_cast<double>(pace.frames - 1) / sinceFirstFrame.seconds();
        pace.millisecondsPerStep = studio_.stepper.millisecondsPerStep();
        return pace;
    }

    void keepLastEdits() {
        // Edits made in the middle of a blend belong to the scene that it ends in.
        if (documents_.unsaved.isBehind()) editor_.attempt([&] { studio_.session.finishChange(); });
        documents_.keepEdits();
    }

    void saveLastFrame() {
        // Claim the path again, because the user may have opened that file since startup.
        if (lastFrame_) writePng(documents_.guard().claim(options_.screenshot), *lastFrame_);
    }

    void frame(double seconds, bool last) {
        const FrameInput input = window_.takeInput();
        for (const Path& path : window_.takeDropped())
            editor_.attempt([&] { documents_.open(path.string()); });
        for (const KeyEvent& press : screens_.takeProjectorKeys()) runShortcut(press);
        const bool isSeen = screens_.layOut(gui_.pixelsIn(Panel::kWidth));
        exports_.advance();
        studio_.advance(seconds);
        if (title_ != editor_.source().name) window_.setTitle("murmur: " + editor_.source().name);
        title_ = editor_.source().name;
        if (window_.pixels().x == 0) {
            if (isSeen) screens_.drawPicture();
            return std::this_thread::sleep_for(std::chrono::milliseconds(isSeen ? 2 : 15));
        }

        gui_.beginFrame(input);
        for (const KeyEvent& event : input.keys) {
            if (event.isPress()) handleKey(event);
        }
        screens_.layOut(gui_.pixelsIn(Panel::kWidth));
        if (!screens_.ignoresPointer()) {
            tools_.update(window_.hovered(), input.path);
            editor_.attempt([&] { tools_.selection.show(); });
        }
        showPanels();
        if (!ImGui::IsAnyMouseDown()) editor_.history.endGesture();
        screens_.drawPicture();
        // Dear ImGui restores the bound program, which a backend or a job may have deleted since.
        glUseProgram(0);
        Gui::endFrame();
        if (last && !options_.screenshot.empty()) lastFrame_ = window_.capture();
        window_.present();
    }

    void showPanels() {
        if (showsHelp_) showHelp();
        if (screens_.showsPanels) {
            editor_.attempt([&] { measureTab_.sample(); });
            panel_.show(gui_.pixelsIn(Panel::kWidth), measureTab_.latest().crowded);
            if (showToolbar(tools_, editor_.scene())) showsHelp_ = !showsHelp_;
            timeline_.show();
            showMessages(editor_, documents_.editError(), timeline_.height());
            picker_.show();
            sampling_.show(measureTab_.latest().meanNeighbors, studio_.stepper.millisecondsPerStep());
        }
        browser_.show();
    }

    /// Maps a letter key to the letter that it types, so that shortcuts work on any keyboard layout.
    static int meaningOf(int key) {
        const char* name = key >= GLFW_KEY_0 && key <= GLFW_KEY_9 ? nullptr : glfwGetKeyName(key, 0);
        return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : key;
    }

    void handleKey(const KeyEvent& press) {
        const bool isTyping = ImGui::GetIO().WantTextInput;
        if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
            if (!isTyping) runShortcut(press);
            return;
        }
        const bool closesPicker =
            picker_.isOpen() && !isTyping && meaningOf(press.key) == 'P' && !press.repeats();
        // Dear ImGui closes every popup when no window has the focus.
        if (press.key == GLFW_KEY_ESCAPE || closesPicker) ImGui::SetWindowFocus(nullptr);
        if (press.isModified() && meaningOf(press.key) == 'Q') window_.close();
    }

    void runControlShortcut(int key, const KeyEvent& press) {
        if (key == 'Z' && !press.isShifted()) editor_.undo();
        if ((key == 'Z' && press.isShifted()) || key == 'Y') editor_.redo();
        if (press.repeats()) return;
        if (key == 'O') documents_.browseToOpen();
        if (key == 'S' && press.isShifted()) editor_.attempt([&] { saver_.saveSceneAs(); });
        if (key == 'S' && !press.isShifted()) editor_.attempt([&] { saver_.saveScene(); });
        if (key == 'Q') window_.close();
    }

    void escape() {
        if (showsHelp_) {
            showsHelp_ = false;
        } else if (studio_.showRunner.isShow) {
            screens_.endShow();
        } else {
            window_.setFullscreen(false);
        }
        tools_.selection.clear();
    }

    void runShortcut(const KeyEvent& press) {
        const int key = meaningOf(press.key);
        if (press.isModified()) return runControlShortcut(key, press);
        if (press.repeats() && key != GLFW_KEY_RIGHT) return;
        if (key >= '0' && key <= '9') tools_.tool = static_cast<Tool>((key - '0' + 9) % 10);
        switch (key) {
            case GLFW_KEY_SPACE:
                studio_.session.paused = !studio_.session.paused;
                break;
            case GLFW_KEY_RIGHT:
                studio_.stepper.stepOnce();
                break;
            case 'R':
                editor_.restart();
                break;
            case 'N':
                editor_.reseed();
                break;
            case 'C':
                studio_.stepper.startCheck();
                break;
            case 'S':
                editor_.attempt([&] { saver_.saveScreenshot(screens_.screenshot()); });
                break;
            case 'V':
                exports_.toggleRecording(/*asksForName=*/false);
                break;
            case 'P':
                screens_.showsPanels = true;
                if (studio_.session.guest() == nullptr) picker_.open();
                break;
            case 'X':
                editor_.surprise();
                break;
            case GLFW_KEY_HOME:
                resetCamera(editor_);
                break;
            case GLFW_KEY_TAB:
                screens_.showsPanels = !screens_.showsPanels;
                break;
            case 'F':
            case GLFW_KEY_F11:
                window_.setFullscreen(!window_.fullscreen());
                break;
            case 'H':
            case GLFW_KEY_F1:
            case GLFW_KEY_SLASH:
                showsHelp_ = !showsHelp_;
                break;
            case GLFW_KEY_ESCAPE:
                escape();
                break;
            default:
                break;
        }
    }

    const AppOptions& options_;
    Window window_;
    Gui gui_;
    Studio studio_;
    Editor& editor_ = studio_.editor;
    Documents& documents_ = studio_.documents;
    Saver saver_{editor_, documents_, studio_.viewport};
    Exports exports_{editor_, documents_, studio_.stepper, studio_.trailHistory, studio_.shaders};
    Tools tools_{editor_, studio_.viewport};
    Screens screens_{window_, editor_, studio_.viewport, studio_.showRunner, options_};
    ScenePicker picker_{editor_, documents_, saver_};
    FileBrowser browser_{documents_};
    TuningTab tuningTab_{editor_, documents_};
    MeasureTab measureTab_{editor_.simulation(), studio_.stepper};
    FilesTab filesTab_{editor_, documents_, saver_, exports_};
    ShowTab showTab_{editor_, documents_, studio_.showRunner, saver_, screens_};
    Panel panel_{editor_,
                 studio_.stepper,
                 documents_.unsaved,
                 picker_,
                 {{"Tune", [this] { tuningTab_.show(); }},
                  {"Look", [this] { showLook(editor_, documents_); }},
                  {"Measure", [this] { measureTab_.show(); }},
                  {"Files", [this] { filesTab_.show(); }},
                  {"Show", [this] { showTab_.show(); }}}};
    TimelineBar timeline_{editor_};
    SamplingOffer sampling_{editor_};
    std::string title_;
    bool showsHelp_ = false;
    std::optional<Picture> lastFrame_;
};

}  // namespace

void runApp(const Source& source, const AppOptions& options) {
    OutputGuard guard = source.guard();
    options.show.playlist.protectFiles(guard);
    if (!options.screenshot.empty()) guard.claim(options.screenshot, ".png");
    if (!options.record.empty()) guard.claim(options.record, ".flock");
    App(source, options).run();
}

}  // namespace murmur
