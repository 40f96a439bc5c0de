#include <list>
#include <thread>

#include "app/app.h"
#include "app/desktop/desktop_screens.h"
#include "app/desktop/file_browser.h"
#include "app/workbench.h"
#include "base/ffmpeg.h"
#include "platform/child_process.h"
#include "terminal/terminal.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {
namespace {

/// Runs the workbench in a window, until that is closed.
class DesktopApp final : Shell {
public:
    DesktopApp(const Source& source, const AppOptions& options)
        : options_(options), window_(options.width, options.height), gui_(window_), studio_(source, options) {
        workbench_.picker.offerUnsavedEdits();
        if (!options.record.empty()) studio_.session.startRecording(documents_.guard().claim(options.record));
    }

    void run() {
        Pace pace;
        doAll(
            warn, [&] { pace = showFrames(); }, [&] { workbench_.keepLastEdits(); },
            [&] { studio_.session.close(); }, [&] { workbench_.exports.stopJob(); },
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
        for (bool last = false, isClosing = false; !last;) {
            // Once the window is closing, stop polling but finish the input that is already queued.
            if (!isClosing) DesktopWindow::poll();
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

    void saveLastFrame() {
        // Claim the path again, because the user may have opened that file since startup.
        if (lastFrame_) writePng(documents_.guard().claim(options_.screenshot), *lastFrame_);
    }

    void frame(double seconds, bool last) {
        const FrameInput input = window_.takeInput();
        for (const Path& path : window_.takeDropped())
            studio_.editor.attempt([&] { documents_.open(path.string()); });
        for (const KeyEvent& press : screens_.takeProjectorKeys()) workbench_.runShortcut(press);
        screens_.followShow();
        const bool isSeen = workbench_.advance(seconds);
        if (window_.pixels().x == 0) {
            if (isSeen) screens_.drawPicture();
            return std::this_thread::sleep_for(std::chrono::milliseconds(isSeen ? 2 : 15));
        }
        workbench_.draw(input);
        if (last && !options_.screenshot.empty()) lastFrame_ = window_.capture();
        window_.present();
    }

    void showRuleButton() override {
        if (studio_.editor.scene().program() != nullptr && studio_.session.guest() == nullptr &&
            !documents_.watchesRule() &&
            ui::button("Edit the rule",
                       "Saves it as a .glsl file. Each time that you save that file, the flock follows.",
                       ui::partOfLine(1)))
            documents_.moveRuleToFile();
    }

    void showScreens() override { screens_.showControls(); }
    void showDialogs() override { browser_.show(); }

    void runShortcut(int key, const KeyEvent& press) override {
        if (press.isModified() && key == 'Q') window_.close();
        if (!press.isModified() && key == GLFW_KEY_TAB) screens_.showsPanels = !screens_.showsPanels;
    }

    void playSounds(const Names& sounds, double seconds) override {
        players_.clear();
        try {
            for (const std::string& file : sounds) {
                FfmpegCommand command;
                command.add(fmt::format("ffplay -nodisp -vn -autoexit -loglevel quiet -ss {:f}", seconds))
                    .addSound(file);
                if (playerLog_) players_.emplace_back(command.words, playerLog_.get());
            }
        } catch (const std::system_error& failure) {
            playerLog_.reset();
            studio_.messages.say("the sound cannot be heard here without ffplay, which comes with ffmpeg: " +
                                 failure.code().message());
        }
    }

    [[nodiscard]] std::vector<HelpLine> help() const override {
        return {{"Left drag", "Use the chosen tool"},
                {"Right drag", "Pan; in 3D, orbit (with Shift, pan)"},
                {"Wheel", "Zoom at the pointer"},
                {"Drop a file", "A scene, rule, .flock, heightmap, SVG, CSV or mesh"},
                {"1 to 0", "Choose a tool"},
                {"P, X", "Pick a scene; surprise me"},
                {"Ctrl-Z", "Undo; with Shift, redo"},
                {"Ctrl-O", "Open a file"},
                {"Ctrl-S", "Save the scene; with Shift, under a new name"},
                {"Space", "Pause or play"},
                {"Right arrow", "One step"},
                {"R, N", "Restart; restart with a new seed"},
                {"Home", "Reset the camera"},
                {"C", "Check against the CPU"},
                {"S", "Save a screenshot"},
                {"V", "Start or stop recording"},
                {"Tab", "Hide or show the panels"},
                {"F", "Fullscreen"},
                {"H, Esc", "Show this help; close it, a menu or a show"},
                {"Ctrl-Q", "Quit"}};
    }

    [[nodiscard]] std::vector<FilmFormat> filmFormats() const override {
        constexpr const char* kHelp = "A film at the size above, through ffmpeg.";
        return {
            {"MP4", ".mp4", kHelp}, {"MOV", ".mov", kHelp}, {"WebM", ".webm", kHelp}, {"GIF", ".gif", kHelp}};
    }

    const AppOptions& options_;
    DesktopWindow window_;
    Gui gui_;
    Studio studio_;
    Documents& documents_ = studio_.documents;
    DesktopScreens screens_{window_, studio_.editor, studio_.viewport, studio_.showRunner, options_};
    Workbench workbench_{*this, window_, gui_, studio_, screens_};
    FileBrowser browser_{documents_};
    std::optional<Picture> lastFrame_;
    platform::File playerLog_ = platform::createTemporary();  ///< Null once ffplay has failed to start.
    std::list<platform::ChildProcess> players_;
};

}  // namespace

void runApp(const Source& source, const AppOptions& options) {
    OutputGuard guard = source.guard();
    options.show.playlist.protectFiles(guard);
    if (!options.screenshot.empty()) guard.claim(options.screenshot, ".png");
    if (!options.record.empty()) guard.claim(options.record, ".flock");
    DesktopApp(source, options).run();
}

}  // namespace murmur
