#include "app/app.h"

#include <imgui.h>

#include <thread>

#include "app/editor/navigation.h"
#include "app/panels/file_browser.h"
#include "app/panels/overlays.h"
#include "app/panels/panel.h"
#include "app/panels/sampling_offer.h"
#include "app/panels/timeline_bar.h"
#include "app/window/gui.h"
#include "terminal/console.h"
#include "terminal/interrupt.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {
namespace {

class App {
public:
    App(const Source& source, const AppOptions& options)
        : options_(options),
          window_(options.width, options.height),
          gui_(window_),
          studio_(source, options),
          saver_(studio_),
          tools_(studio_),
          screens_(window_, studio_, options),
          picker_(studio_, saver_),
          panel_(studio_, saver_, picker_, screens_) {
        if (!options.record.empty()) studio_.session.startRecording(studio_.guard().claim(options.record));
    }

    void run() {
        Pace pace;
        doAll(
            warn, [&] { pace = showFrames(); }, [&] { keepLastEdits(); }, [&] { studio_.session.close(); },
            [&] { saver_.stopJob(); }, [&] { saveLastFrame(); });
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
            // Once it is to close, it takes no more input, but carries out what was clicked before.
            if (!isClosing) Window::poll();
            isClosing = window_.closing() || interrupted();
            ++pace.frames;
            last = pace.frames == options_.frames || (isClosing && !window_.hasInput());
            frame(sinceFrame.lapSeconds(), last);
            if (pace.frames == 1) sinceFirstFrame.restart();
        }
        pace.framesPerSecond = static_cast<double>(pace.frames - 1) / sinceFirstFrame.seconds();
        pace.millisecondsPerStep = studio_.millisecondsPerStep();
        return pace;
    }

    void keepLastEdits() {
        // Edits made in the middle of a blend belong to the scene that it ends in.
        if (studio_.unsaved.isBehind()) studio_.attempt([&] { studio_.session.finishChange(); });
        studio_.keepEdits();
    }

    void saveLastFrame() {
        // It is claimed again, because that file may have been opened in the window since.
        if (lastFrame_) writePng(studio_.guard().claim(options_.screenshot), *lastFrame_);
    }

    void frame(double seconds, bool last) {
        const FrameInput input = window_.takeInput();
        for (const Path& path : window_.takeDropped()) studio_.attempt([&] { studio_.open(path.string()); });
        for (const KeyEvent& press : screens_.takeProjectorKeys()) obey(press);
        const bool isSeen = screens_.layOut(gui_.pixelsIn(Panel::kWidth));
        saver_.advance();
        studio_.advance(seconds);
        if (title_ != studio_.source().name) window_.setTitle("murmur: " + studio_.source().name);
        title_ = studio_.source().name;
        if (window_.pixels().x == 0) {
            if (isSeen) screens_.drawPicture();
            return std::this_thread::sleep_for(std::chrono::milliseconds(isSeen ? 2 : 15));
        }

        gui_.beginFrame(input);
        for (const KeyEvent& event : input.keys) {
            if (event.isPress()) hear(event);
        }
        screens_.layOut(gui_.pixelsIn(Panel::kWidth));
        if (!screens_.ignoresPointer()) {
            tools_.update(window_.hovered(), input.path);
            studio_.attempt([&] { tools_.selection.show(); });
        }
        showPanels();
        if (!ImGui::IsAnyMouseDown()) studio_.history.endGesture();
        screens_.drawPicture();
        // Dear ImGui restores the program that it finds, which may have been deleted with a backend or a job.
        glUseProgram(0);
        Gui::endFrame();
        if (last && !options_.screenshot.empty()) lastFrame_ = window_.capture();
        window_.present();
    }

    void showPanels() {
        if (showsHelp_) showHelp();
        if (screens_.showsPanels) {
            panel_.show(gui_.pixelsIn(Panel::kWidth));
            if (showToolbar(tools_, studio_)) showsHelp_ = !showsHelp_;
            timeline_.show();
            showMessages(studio_, timeline_.height());
            picker_.show();
            sampling_.show(panel_.statistics().meanNeighbors);
        }
        browser_.show();
    }

    /// Letters go by what they type, so that they hold on any keyboard layout.
    static int meaningOf(int key) {
        const char* name = key >= GLFW_KEY_0 && key <= GLFW_KEY_9 ? nullptr : glfwGetKeyName(key, 0);
        return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : key;
    }

    void hear(const KeyEvent& press) {
        const bool isTyping = ImGui::GetIO().WantTextInput;
        if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
            if (!isTyping) obey(press);
            return;
        }
        const bool closesPicker =
            picker_.isOpen() && !isTyping && meaningOf(press.key) == 'P' && !press.repeats();
        // With the focus on no window, Dear ImGui closes every popup.
        if (press.key == GLFW_KEY_ESCAPE || closesPicker) ImGui::SetWindowFocus(nullptr);
        if (press.isModified() && meaningOf(press.key) == 'Q') window_.close();
    }

    void obeyWithControl(int key, const KeyEvent& press) {
        if (key == 'Z' && !press.isShifted()) studio_.undo();
        if ((key == 'Z' && press.isShifted()) || key == 'Y') studio_.redo();
        if (press.repeats()) return;
        if (key == 'O') studio_.browseToOpen();
        if (key == 'S' && press.isShifted()) studio_.attempt([&] { saver_.saveSceneAs(); });
        if (key == 'S' && !press.isShifted()) studio_.attempt([&] { saver_.saveScene(); });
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

    void obey(const KeyEvent& press) {
        const int key = meaningOf(press.key);
        if (press.isModified()) return obeyWithControl(key, press);
        if (press.repeats() && key != GLFW_KEY_RIGHT) return;
        if (key >= '0' && key <= '9') tools_.tool = static_cast<Tool>((key - '0' + 9) % 10);
        switch (key) {
            case GLFW_KEY_SPACE:
                studio_.session.paused = !studio_.session.paused;
                break;
            case GLFW_KEY_RIGHT:
                studio_.stepOnce();
                break;
            case 'R':
                studio_.restart();
                break;
            case 'N':
                studio_.reseed();
                break;
            case 'C':
                studio_.startCheck();
                break;
            case 'S':
                studio_.attempt([&] { saver_.saveScreenshot(screens_.screenshot()); });
                break;
            case 'V':
                saver_.toggleRecording(/*asksForName=*/false);
                break;
            case 'P':
                screens_.showsPanels = true;
                if (studio_.session.guest() == nullptr) picker_.open();
                break;
            case 'X':
                studio_.surprise();
                break;
            case GLFW_KEY_HOME:
                resetCamera(studio_);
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
    Saver saver_;
    Tools tools_;
    Screens screens_;
    ScenePicker picker_;
    FileBrowser browser_{studio_};
    Panel panel_;
    TimelineBar timeline_{studio_};
    SamplingOffer sampling_{studio_};
    std::string title_;
    bool showsHelp_ = false;
    std::optional<Picture> lastFrame_;
};

}  // namespace

void runApp(const Source& source, const AppOptions& options) {
    OutputGuard guard = source.guard();
    options.showRunner.playlist.protectFiles(guard);
    if (!options.screenshot.empty()) guard.claim(options.screenshot, ".png");
    if (!options.record.empty()) guard.claim(options.record, ".flock");
    App(source, options).run();
}

}  // namespace murmur
