#include "app/workbench.h"

#include "app/editor/navigation.h"
#include "app/panels/overlays.h"
#include "app/window/key_codes.h"

namespace murmur {

Workbench::Workbench(Shell& shell, Window& window, Gui& gui, Studio& studio, Screens& screens)
    : saver(studio.editor, studio.documents, studio.viewport),
      exports(studio.editor, studio.documents, studio.stepper, studio.trailHistory, studio.shaders),
      tools(studio.editor, studio.viewport),
      picker(studio.editor, studio.documents, saver),
      shell_(shell),
      window_(window),
      gui_(gui),
      studio_(studio),
      screens_(screens),
      music_(shell, studio.session) {
    const bool isShared = studio.session.host() != nullptr || studio.session.guest() != nullptr;
    if (isShared || studio.showRunner.playing()) panel_.openTab = "Show";
}

bool Workbench::layOut() {
    return screens_.layOut(gui_.pixelsIn(Panel::kWidth));
}

bool Workbench::advance(double seconds) {
    const bool isSeen = layOut();
    // This comes first, because it also recovers a lost device.
    studio_.advance(seconds);
    exports.advance();
    music_.advance(seconds);
    if (title_ != editor_.source().name) window_.setTitle("murmur: " + editor_.source().name);
    title_ = editor_.source().name;
    return isSeen;
}

void Workbench::draw(const FrameInput& input) {
    gui_.beginFrame(input);
    for (const KeyEvent& event : input.keys) {
        if (event.isPress()) handleKey(event);
    }
    layOut();
    if (!screens_.ignoresPointer()) {
        tools.update(window_.hovered(), input.path);
        editor_.attempt([&] { tools.selection.show(); });
    }
    if (showsHelp && !showHelp(shell_.help())) showsHelp = false;
    if (screens_.showsPanels) showPanels();
    shell_.showDialogs();
    if (!ImGui::IsAnyMouseDown()) editor_.history.endGesture();
    screens_.drawPicture();
    gui_.endFrame();
}

void Workbench::keepLastEdits() {
    // Edits made in the middle of a blend belong to the scene that it ends in.
    if (documents_.unsaved.isBehind()) editor_.attempt([&] { studio_.session.finishChange(); });
    documents_.keepEdits();
}

void Workbench::showPanels() {
    editor_.attempt([&] { measureTab_.sample(); });
    if (screens_.shows(Screens::Drawer::Panel)) panel_.show(measureTab_.latest().crowded);
    const bool showsTools = screens_.shows(Screens::Drawer::Tools);
    if (showsTools && showToolbar(tools, editor_.scene())) showsHelp = !showsHelp;
    timeline_.show(showsTools);
    showMessages(editor_, documents_.editError(), timeline_.height());
    picker.show();
    sampling_.show(measureTab_.latest().meanNeighbors, studio_.stepper.millisecondsPerStep());
}

void Workbench::handleKey(const KeyEvent& press) {
    const bool isTyping = ImGui::GetIO().WantTextInput;
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        const bool navigates =
            press.key == GLFW_KEY_SPACE || press.key == GLFW_KEY_RIGHT || press.key == GLFW_KEY_HOME;
        if (!isTyping && !(isNavigating && navigates)) runShortcut(press);
        return;
    }
    const int key = window_.meaningOf(press.key);
    const bool closesPicker = picker.isOpen() && !isTyping && key == 'P' && !press.repeats();
    // Dear ImGui closes every popup when no window has the focus.
    if (press.key == GLFW_KEY_ESCAPE || closesPicker) ImGui::SetWindowFocus(nullptr);
    if (press.isModified() && key == 'Q') shell_.runShortcut(key, press);
}

void Workbench::runControlShortcut(int key, const KeyEvent& press) {
    if (key == 'Z' && !press.isShifted()) editor_.undo();
    if ((key == 'Z' && press.isShifted()) || key == 'Y') editor_.redo();
    if (press.repeats()) return;
    if (key == 'O') documents_.browseToOpen();
    if (key == 'S' && press.isShifted()) editor_.attempt([&] { saver.saveSceneAs(); });
    if (key == 'S' && !press.isShifted()) editor_.attempt([&] { saver.saveScene(); });
    shell_.runShortcut(key, press);
}

void Workbench::escape() {
    if (showsHelp) {
        showsHelp = false;
    } else if (studio_.showRunner.isShow) {
        screens_.endShow();
    } else {
        window_.setFullscreen(false);
    }
    tools.selection.clear();
}

void Workbench::runShortcut(const KeyEvent& press) {
    const int key = window_.meaningOf(press.key);
    if (press.isModified()) return runControlShortcut(key, press);
    if (press.repeats() && key != GLFW_KEY_RIGHT) return;
    if (key >= '0' && key <= '9') tools.tool = static_cast<Tool>((key - '0' + 9) % 10);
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
            editor_.attempt([&] { saver.saveScreenshot(screens_.screenshot()); });
            break;
        case 'V':
            exports.toggleRecording(/*asksForName=*/false);
            break;
        case 'P':
            screens_.showsPanels = true;
            if (studio_.session.guest() == nullptr) picker.open();
            break;
        case 'X':
            editor_.surprise();
            break;
        case GLFW_KEY_HOME:
            resetCamera(editor_);
            break;
        case 'F':
        case GLFW_KEY_F11:
            window_.setFullscreen(!window_.fullscreen());
            break;
        case 'H':
        case GLFW_KEY_F1:
        case GLFW_KEY_SLASH:
            showsHelp = !showsHelp;
            break;
        case GLFW_KEY_ESCAPE:
            escape();
            break;
        default:
            shell_.runShortcut(key, press);
            break;
    }
}

}  // namespace murmur
