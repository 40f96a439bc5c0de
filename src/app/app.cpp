#include "app/app.h"

#include <imgui.h>

#include <thread>

#include "app/gui.h"
#include "app/navigation.h"
#include "app/overlays.h"
#include "app/panel.h"
#include "app/timeline_bar.h"
#include "process/console.h"
#include "process/interrupt.h"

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
          panel_(studio_, saver_) {
        if (options.fullscreen) window_.toggleFullscreen();
        if (!options.record.empty()) studio_.session.startRecording(studio_.guard().claim(options.record));
    }

    void run() {
        Pace pace;
        doAll(
            warn, [&] { pace = showFrames(); }, [&] { studio_.session.close(); }, [&] { saver_.stopJob(); },
            [&] { saveLastFrame(); });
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
        for (bool last = false; !last;) {
            const Window::Events& events = window_.poll();
            ++pace.frames;
            last = pace.frames == options_.frames || window_.closing() || interrupted();
            frame(events, sinceFrame.lapSeconds(), last);
            if (pace.frames == 1) sinceFirstFrame.restart();
        }
        pace.framesPerSecond = static_cast<double>(pace.frames - 1) / sinceFirstFrame.seconds();
        pace.millisecondsPerStep = studio_.millisecondsPerStep();
        return pace;
    }

    void saveLastFrame() {
        // It is claimed again, because that file may have been opened in the window since.
        if (lastFrame_) writePng(studio_.guard().claim(options_.screenshot), *lastFrame_);
    }

    void frame(const Window::Events& events, double seconds, bool last) {
        const glm::ivec2 pixels = window_.pixels();
        for (const Path& path : events.dropped) studio_.open(path.string());
        saver_.advance();
        studio_.advance(seconds, pixels);
        if (pixels.x == 0) return std::this_thread::sleep_for(std::chrono::milliseconds(15));
        if (title_ != studio_.source().name) window_.setTitle("murmur: " + studio_.source().name);
        title_ = studio_.source().name;

        gui_.beginFrame(events);
        for (const Window::KeyPress& press : events.keys) {
            if (!ImGui::GetIO().WantTextInput) obey(press);
        }
        tools_.update(window_.hovered());
        studio_.attempt([&] { tools_.selection.show(); });
        showPanels();
        // A screenshot is taken without the panel.
        studio_.viewport.cover(showsPanels_ && !wantsScreenshot_ ? Panel::covered() : glm::vec4());
        studio_.attempt([&] { studio_.viewport.draw(studio_.session.blend()); });
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        // Dear ImGui restores the program that it finds, which may have been deleted with a backend or a job.
        glUseProgram(0);
        if (wantsScreenshot_) saver_.saveScreenshot(window_.capture());
        wantsScreenshot_ = false;
        Gui::endFrame();
        if (last && !options_.screenshot.empty()) lastFrame_ = window_.capture();
        window_.present();
    }

    void showPanels() {
        if (showsHelp_) showHelp();
        if (!showsPanels_) return;
        panel_.show();
        if (showToolbar(tools_, studio_)) showsHelp_ = !showsHelp_;
        timeline_.show();
        showMessages(studio_, timeline_.height());
    }

    /// Letters go by what they type, so that they hold on any keyboard layout.
    static int meaningOf(int key) {
        const char* name = key >= GLFW_KEY_0 && key <= GLFW_KEY_9 ? nullptr : glfwGetKeyName(key, 0);
        return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : key;
    }

    void obey(const Window::KeyPress& press) {
        const int key = meaningOf(press.key);
        if (press.modified && key == 'Q') window_.close();
        if (press.modified || (press.repeats && key != GLFW_KEY_RIGHT)) return;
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
                wantsScreenshot_ = true;
                break;
            case 'V':
                saver_.toggleRecording();
                break;
            case GLFW_KEY_HOME:
                resetCamera(studio_);
                break;
            case GLFW_KEY_TAB:
                showsPanels_ = !showsPanels_;
                break;
            case 'F':
            case GLFW_KEY_F11:
                window_.toggleFullscreen();
                break;
            case 'H':
            case GLFW_KEY_F1:
            case GLFW_KEY_SLASH:
                showsHelp_ = !showsHelp_;
                break;
            case GLFW_KEY_ESCAPE:
                if (!showsHelp_ && window_.fullscreen()) window_.toggleFullscreen();
                showsHelp_ = false;
                tools_.selection.clear();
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
    Panel panel_;
    TimelineBar timeline_{studio_};
    std::string title_;
    bool showsPanels_ = true;
    bool showsHelp_ = false;
    bool wantsScreenshot_ = false;
    std::optional<Picture> lastFrame_;
};

}  // namespace

void runApp(const Source& source, const AppOptions& options) {
    OutputGuard guard = source.guard();
    if (!options.screenshot.empty()) guard.claim(options.screenshot, ".png");
    if (!options.record.empty()) guard.claim(options.record, ".flock");
    App(source, options).run();
}

}  // namespace murmur
