#include "app/browser/browser_app.h"

#include "app/browser/fitted_count.h"
#include "app/browser/page.h"
#include "base/text.h"
#include "device/calls.h"

namespace murmur {
namespace {

/// In a canvas with fewer CSS pixels than these, the panel and the tools stay hidden until they are asked
/// for.
constexpr glm::vec2 kSmallestRoomyCanvas(720, 400);

AppOptions appOptionsOf(const PageOptions& page) {
    AppOptions options;
    options.backend = page.backend;
    options.show.isShow = page.isShow;
    options.notify = ignoreNotice;
    return options;
}

void fitIfSlow(Source& source, bool isOnCpu) {
    const bool isSoftware = device::queryDriver().software;
    if ((isOnCpu || isSoftware) && mayFitCount(source)) fitCount(source, isSoftware);
}

Source fitted(Source source, const PageOptions& options) {
    fitIfSlow(source,
              !device::queryDriver().computes || (options.backend != "auto" && options.backend != "gpu"));
    return source;
}

}  // namespace

BrowserApp::BrowserApp(Source source, const PageOptions& options)
    : studio(fitted(std::move(source), options), appOptionsOf(options)), options_(options) {
    screens.fillsHeight = true;
    studio.viewport.isTransparent = options.isTransparent;
    studio.documents.adapt = [this](Source& opened) { fitIfSlow(opened, studio.stepper.isOnCpuForGood()); };
}

void BrowserApp::frame(double seconds, const CanvasState& canvas, std::span<const PageEvent> events) {
    const FrameInput input = window.beginFrame(seconds, canvas, events);
    workbench.isNavigating = CanvasWindow::isNavigating();
    const glm::vec2 size = glm::vec2(canvas.pixels) / canvas.scale;
    screens.isCompact = size.x < kSmallestRoomyCanvas.x || size.y < kSmallestRoomyCanvas.y;
    followFullscreen(input);
    try {
        stallGuard_.advance();
        workbench.advance(seconds);
        followBackend();
        workbench.draw(input);
        device::present();
    } catch (const device::ContextLost&) {
        // A later frame finds the device recovered.
        CanvasWindow::abandonFrame();
    } catch (const std::exception&) {
        CanvasWindow::abandonFrame();
        throw;
    }
    reportWhenChecked();
    rule.follow();
    files.advance();
}

void BrowserApp::followFullscreen(const FrameInput& input) {
    // The browser keeps Esc to itself in fullscreen, and a phone has no such key.
    const bool hasLeft = std::exchange(wasFullscreen_, window.fullscreen()) && !window.fullscreen();
    // If the browser has refused to fill the screen, a tap ends the show.
    const bool isDismissed = !window.fullscreen() && input.buttons[0];
    if ((hasLeft || isDismissed) && studio.showRunner.isShow && !options_.isShow) screens.endShow();
}

void BrowserApp::followBackend() {
    const bool isOnCpu = studio.stepper.isOnCpuForGood();
    const bool hasFailed =
        !std::exchange(wasOnCpuForGood_, isOnCpu) && isOnCpu && studio.stepper.backendChoice() == "auto";
    const SharedSource& source = studio.session.source();
    if (!hasFailed || !mayFitCount(*source) || source->isThinned || studio.documents.unsaved.hasAny()) return;
    // The scene was opened for a GPU, which has since failed its check.
    studio.editor.attempt([&] {
        fitCount(*source, studio.stepper.driver.software);
        if (source->isThinned) studio.session.submit(LoadScene{source->scene, true});
    });
}

bool BrowserApp::isThinned() const {
    return studio.editor.source().isThinned &&
           studio.editor.scene().count() == studio.editor.source().scene.count();
}

bool BrowserApp::isWriting() const {
    return workbench.exports.job() != nullptr || studio.session.recorder() != nullptr;
}

void BrowserApp::toggle(Screens::Drawer drawer) {
    workbench.picker.close();
    workbench.showsHelp = false;
    const bool hides = screens.shows(drawer);
    screens.drawer = hides ? Screens::Drawer::None : drawer;
    screens.showsPanels = screens.isCompact || !hides;
}

void BrowserApp::press(std::string_view button) {
    if (button == "panel") return toggle(Screens::Drawer::Panel);
    if (button == "tools") return toggle(Screens::Drawer::Tools);
    if (button == "undo") return studio.editor.undo();
    if (button == "surprise") return studio.editor.surprise();
    if (button == "scenes" && workbench.picker.isOpen()) {
        workbench.picker.close();
    } else if (button == "scenes") {
        screens.showsPanels = true;
        screens.drawer = Screens::Drawer::None;
        workbench.picker.open();
    } else {
        throw InputError("the page has no button '{}'", printable(button));
    }
}

void BrowserApp::runShortcut(int key, const KeyEvent& press) {
    if (press.isModified()) return;
    if (key == 'T') toggle(Screens::Drawer::Panel);
    if (key == 'E') page::openRuleEditor();
    if (key == 'L') page::copyLink();
}

void BrowserApp::showRuleButton() {
    const bool hasRule = studio.editor.scene().program() != nullptr;
    if (ui::button(hasRule ? "Edit the rule" : "Write a rule",
                   "Opens a text editor. The flock follows as you type. (E)", ui::partOfLine(1)))
        page::openRuleEditor();
}

void BrowserApp::showReportButton() {
    if (!ui::button("Make a report",
                    "Checks the flock, and gives the adapter, the verdict and the speed as text to copy.",
                    ui::partOfLine(1), wantsReport_))
        return;
    wantsReport_ = true;
    if (studio.stepper.check() == nullptr) studio.stepper.startCheck();
}

void BrowserApp::reportWhenChecked() {
    const Stepper& stepper = studio.stepper;
    if (stepper.check() != nullptr || !std::exchange(wantsReport_, false)) return;
    const Simulation& simulation = studio.editor.simulation();
    const std::string lines =
        fmt::format("murmur " MURMUR_VERSION
                    "\nScene: {}, {} in {}D\nExactness: {}\nSpeed: {:.2f} ms a step on the {} backend",
                    studio.editor.source().name, counted(simulation.recentCount(), "boid"),
                    simulation.scene().dimensions(),
                    stepper.verdict() != nullptr ? stepper.verdict()->text : "The check did not finish.",
                    stepper.millisecondsPerStep(), simulation.backend().name());
    page::showReport(lines.c_str());
}

void BrowserApp::showSharing() {
    const float width = ui::partOfLine(2);
    if (ui::button("Copy link", "An address that holds the scene and its rule. (L)", width)) page::copyLink();
    ImGui::SameLine();
    if (ui::button("Embed…", "HTML that shows this scene in another page.", width)) page::showEmbedCode();
}

void BrowserApp::showScreens() {
    if (!options_.mayFillScreen) return ui::note("This page may not fill the screen.");
    if (ui::button("Start the show",
                   "Fills the screen, with no panel or cursor, and loops a recording. Esc ends it.",
                   ui::partOfLine(1)))
        screens.startShow();
}

std::vector<HelpLine> BrowserApp::help() const {
    if (window.isForFingers()) {
        return {{"One finger", "Use the chosen tool"},
                {"Two fingers", "Pan; in 3D, orbit"},
                {"Pinch", "Zoom"},
                {"Hold a control", "See what it does"},
                {"Tap a number", "Type a new one"}};
    }
    return {{"Left drag", "Use the chosen tool"},
            {"Right drag", "Pan; in 3D, orbit (with Shift, pan)"},
            {"Wheel", "Zoom at the pointer"},
            {"Drop a file", "A scene, rule, .flock, heightmap, SVG, CSV or mesh"},
            {"1 to 0", "Choose a tool"},
            {"P, X", "Pick a scene; surprise me"},
            {"E, L", "Edit the rule; copy a link"},
            {"Ctrl-Z", "Undo; with Shift, redo"},
            {"Ctrl-O, Ctrl-S", "Open a file; download the scene"},
            {"Space", "Pause or play"},
            {"Right arrow", "One step"},
            {"Down arrow", "Move among the controls; Enter uses one"},
            {"R, N", "Restart; restart with a new seed"},
            {"Home", "Reset the camera"},
            {"C", "Check against the CPU"},
            {"S", "Download a screenshot"},
            {"V", "Start or stop recording"},
            {"T", "Hide or show the panels"},
            {"F", "Fullscreen"},
            {"H, Esc", "Show this help; close it, a menu or a show"}};
}

void BrowserApp::playSounds(const Names& sounds, double seconds) {
    page::playSounds(joined(sounds, "\n").c_str(), seconds);
}

std::vector<FilmFormat> BrowserApp::filmFormats() const {
    constexpr const char* kHelp = "A film at the size above, made frame by frame.";
    std::vector<FilmFormat> formats;
    if (encodesMp4) formats.push_back({"MP4", ".mp4", kHelp});
    if (encodesWebm) formats.push_back({"WebM", ".webm", kHelp});
    return formats;
}

}  // namespace murmur
