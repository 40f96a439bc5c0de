#include "app/gui.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cmath>

#include "app/widgets.h"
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
    // Or it would show the cursor again in each frame of a show.
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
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
    // Destroying just the device objects leaves 1.86 sure that its new, empty buffers have their old size.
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

void Gui::beginFrame([[maybe_unused]] const Window::Events& events) {
    fitScale();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    // That call asked for the sizes anew, and a resize may have changed one or both since the poll.
    const glm::vec2 points = glm::vec2(window_.pixels()) / scale_.y;
    ImGui::GetIO().DisplaySize = {points.x, points.y};
    ImGui::GetIO().DisplayFramebufferScale = {scale_.y, scale_.y};
#if IMGUI_VERSION_NUM < 18700
    // These versions only sample the keys, and would miss one that is pressed and let go within a frame.
    bool* down = ImGui::GetIO().KeysDown;
    for (int key = GLFW_KEY_SPACE; key <= GLFW_KEY_LAST; ++key)
        down[key] = glfwGetKey(window_.handle(), key) == GLFW_PRESS;
    for (const Window::KeyPress& press : events.keys) {
        down[press.key] = true;
        // Or a key that is pressed in two frames running would count as held.
        if (!press.repeats) ImGui::GetIO().KeysDownDuration[press.key] = -1;
        ImGui::GetIO().KeyCtrl |= press.withControl;
    }
    // Tab hides the panels, and must not also start typing in one.
    down[GLFW_KEY_TAB] = down[GLFW_KEY_TAB] && ImGui::GetIO().WantTextInput;
#endif
    ImGui::NewFrame();
}

int Gui::pixelsIn(float lines) const {
    // An even number, so that a picture which is narrower by this much has its pixels where they were.
    return 2 * static_cast<int>(std::round(lines * std::round(kTextPoints * window_.contentScale()) / 2));
}

void Gui::endFrame() {
    ui::publishPlaces();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace murmur
