#include "app/window/gui.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>

#include "app/window/widgets.h"
#include "base/embedded.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace murmur {
namespace {

constexpr const char* kGlslVersion = "#version 330";
constexpr float kTextPoints = 15;
constexpr bool kScalesFontsItself = IMGUI_VERSION_NUM >= 19200;

ImGuiStyle theme() {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.WindowRounding = 9;
    style.FrameRounding = style.TabRounding = style.PopupRounding = 5;
    style.GrabRounding = 3;
    style.GrabMinSize = 6;
    style.ScrollbarSize = 9;
    style.IndentSpacing = 10;

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(IM_COL32(226, 232, 240, 255), {ImGuiCol_Text});
    paint(IM_COL32(140, 153, 170, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(14, 18, 26, 255), {ImGuiCol_WindowBg});
    paint(IM_COL32(26, 33, 45, 255), {ImGuiCol_PopupBg, ImGuiCol_Header, ImGuiCol_TableHeaderBg});
    paint(IM_COL32(34, 43, 58, 255), {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint(IM_COL32(48, 61, 81, 255),
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
           ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(IM_COL32(24, 112, 104, 255),
          {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
    paint(IM_COL32(38, 160, 142, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(ui::kAccent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
    paint(0, {ImGuiCol_ScrollbarBg});
    return style;
}

void addFont(float pixels) {
    // Species and files may have names in any Latin, Greek or Cyrillic alphabet.
    static constexpr std::array<ImWchar, 9> kLetters = {0x20,   0x24F,  0x370,  0x52F, 0x1E00,
                                                        0x1EFF, 0x2010, 0x2027, 0};
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(pixels);
    config.FontDataOwnedByAtlas = false;
    const std::string_view font = findEmbedded(kEmbeddedTypeface).value();
    fonts.AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                               config.SizePixels, &config, kLetters.data());
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // Otherwise Dear ImGui would unhide the cursor in every frame of a show.
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    // Input comes from the window's InputQueue, not from Dear ImGui's callbacks.
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), /*install_callbacks=*/false);
    ImGui_ImplOpenGL3_Init(kGlslVersion);
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::fitScale() {
    const glm::vec2 scale(window_.contentScale(), window_.pixelsPerPoint());
    if (scale == scale_) return;
    scale_ = scale;
    // If only the device objects are destroyed, ImGui 1.86 assumes that its new buffers have the old size.
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplOpenGL3_Init(kGlslVersion);
    ImGui::GetStyle() = theme();
    ImGui::GetStyle().ScaleAllSizes(scale.x / scale.y);
    ImGui::GetIO().Fonts->Clear();
    for (const float points : {kTextPoints, 24.0F})
        addFont(points * scale.x / (kScalesFontsItself ? scale.y : 1));
#if IMGUI_VERSION_NUM < 19200
    ImGui::GetIO().FontGlobalScale = 1 / scale.y;
#endif
}

void Gui::forwardInput(const FrameInput& input) const {
    ImGuiIO& io = ImGui::GetIO();
    const bool hasPointer =
        window_.hovered() || window_.focused() || std::ranges::count(input.buttons, true) > 0;
    const glm::vec2 pointer = hasPointer ? glm::vec2(input.pointer) : glm::vec2(-FLT_MAX);
    for (const unsigned letter : input.letters) io.AddInputCharacter(letter);
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(pointer.x, pointer.y);
    for (int button = 0; button < std::ssize(input.buttons); ++button)
        io.AddMouseButtonEvent(button, input.buttons[button]);
    if (input.wheel != glm::dvec2(0))
        io.AddMouseWheelEvent(static_cast<float>(input.wheel.x), static_cast<float>(input.wheel.y));
    for (const KeyEvent& event : input.keys)
        ImGui_ImplGlfw_KeyCallback(window_.handle(), event.key, event.scancode, event.action,
                                   event.modifiers);
#else
    io.MousePos = {pointer.x, pointer.y};
    std::ranges::copy(input.buttons, io.MouseDown);
    io.MouseWheelH = static_cast<float>(input.wheel.x);
    io.MouseWheel = static_cast<float>(input.wheel.y);
    for (int key = 0; key <= GLFW_KEY_LAST; ++key) io.KeysDown[key] = input.heldKeys.contains(key);
    for (const KeyEvent& event : input.keys) {
        // Register a key that is pressed and released within one frame, or pressed in consecutive frames.
        if (event.isPress()) io.KeysDown[event.key] = true;
        if (event.action == GLFW_PRESS) io.KeysDownDuration[event.key] = -1;
    }
    const auto isDown = [&](int left, int right) {
        return input.heldKeys.contains(left) || input.heldKeys.contains(right);
    };
    io.KeyCtrl = isDown(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
    io.KeyShift = isDown(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
    io.KeyAlt = isDown(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT);
    io.KeySuper = isDown(GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER);
    // Tab hides the panels, and must not also start typing in one.
    io.KeysDown[GLFW_KEY_TAB] = io.KeysDown[GLFW_KEY_TAB] && io.WantTextInput;
#endif
}

void Gui::beginFrame(const FrameInput& input) {
    fitScale();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    // The GLFW backend has just queried the sizes again. Use those from the poll, in case of a resize since.
    const glm::vec2 points = glm::vec2(window_.pixels()) / scale_.y;
    ImGui::GetIO().DisplaySize = {points.x, points.y};
    ImGui::GetIO().DisplayFramebufferScale = {scale_.y, scale_.y};
    forwardInput(input);
    ImGui::NewFrame();
}

int Gui::pixelsIn(float lines) const {
    // Round to an even number, so that cropping the picture by this much keeps its pixels aligned.
    return 2 * static_cast<int>(std::round(lines * std::round(kTextPoints * window_.contentScale()) / 2));
}

void Gui::endFrame() {
    ui::publishPlaces();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace murmur
