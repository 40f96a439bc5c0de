#include "app/window/gui.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "app/window/widgets.h"
#include "base/embedded.h"

namespace murmur {
namespace {

constexpr float kTextPoints = 15;
constexpr float kTitlePoints = 24;

ImGuiStyle theme(bool isForFingers) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, isForFingers ? 9.0F : 4.0F};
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
    paint(ui::kAccent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_NavHighlight});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
    paint(0, {ImGuiCol_ScrollbarBg});
    return style;
}

/// Species and files may have names in any Latin, Greek or Cyrillic alphabet.
constexpr std::array<ImWchar, 9> kTextLetters = {0x20,   0x24F,  0x370,  0x52F, 0x1E00,
                                                 0x1EFF, 0x2010, 0x2027, 0};
/// The large font only writes the program's name, and more letters would slow the start on a dense screen.
constexpr std::array<ImWchar, 3> kTitleLetters = {' ', 'z', 0};

void addFont(float pixels, const ImWchar* letters) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(pixels);
    config.FontDataOwnedByAtlas = false;
    const std::string_view font = findEmbedded(kEmbeddedTypeface).value();
    fonts.AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                               config.SizePixels, &config, letters);
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    window.attachGui();
}

Gui::~Gui() {
    window_.detachGui();
    ImGui::DestroyContext();
}

void Gui::fitScale() {
    const glm::vec2 scale(window_.contentScale(), window_.pixelsPerPoint());
    if (scale == scale_ && isForFingers_ == window_.isForFingers()) return;
    scale_ = scale;
    isForFingers_ = window_.isForFingers();
    ImGui::GetStyle() = theme(isForFingers_);
    ImGui::GetStyle().ScaleAllSizes(scale.x / scale.y);
    ImGui::GetIO().Fonts->Clear();
    addFont(kTextPoints * scale.x, kTextLetters.data());
    addFont(kTitlePoints * scale.x, kTitleLetters.data());
    ImGui::GetIO().FontGlobalScale = 1 / scale.y;
    renderer_.uploadFonts();
}

void Gui::beginFrame(const FrameInput& input) {
    fitScale();
    window_.feedGui(input);
    // GLFW's backend has just queried the sizes again. Use the window's own, in case of a resize since its
    // poll.
    const glm::vec2 points = glm::vec2(window_.pixels()) / scale_.y;
    ImGui::GetIO().DisplaySize = {points.x, points.y};
    ImGui::GetIO().DisplayFramebufferScale = {scale_.y, scale_.y};
    ImGui::NewFrame();
}

int Gui::pixelsIn(float lines) const {
    // Round to an even number, so that cropping the picture by this much keeps its pixels aligned.
    return 2 * static_cast<int>(std::round(lines * std::round(kTextPoints * window_.contentScale()) / 2));
}

void Gui::endFrame() {
    ui::publishPlaces();
    ImGui::Render();
    renderer_.draw(*ImGui::GetDrawData());
}

}  // namespace murmur
