#include "app/window/widgets.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>

#include "base/output_file.h"

namespace murmur::ui {
namespace {

/// The margin at each end of a slider, in lines of text.
constexpr float kKnobRoom = 0.42F;

struct Places {
    const char* file = std::getenv("MURMUR_WIDGETS");
    bool areWanted = file != nullptr;
    std::string ofThisFrame;
    std::string published;
} places;

void notePlace(std::string_view label, ImVec2 corner, float width) {
    if (!places.areWanted) return;
    const ImVec2 middle(corner.x + width / 2, corner.y + ImGui::GetFrameHeight() / 2);
    const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
    places.ofThisFrame += fmt::format("{:.0f} {:.0f} {}\n", scale * middle.x, scale * middle.y,
                                      label.substr(0, label.find("##")));
}

/// Returns a printf format that shows about four significant digits, without trailing zeros.
Label formatFor(double number) {
    constexpr int kMaxDecimals = 7;
    const double size = std::abs(number);
    if (size != 0 && (size < 1e-5 || size >= 1e8)) return Label("%.2g");
    int decimals =
        size == 0 ? 0 : std::clamp(3 - static_cast<int>(std::floor(std::log10(size))), 0, kMaxDecimals);
    for (auto digits = std::llround(size * std::pow(10, decimals)); decimals > 0 && digits % 10 == 0;
         digits /= 10)
        --decimals;
    return Label("%.{}f", decimals);
}

void drawTrack(float filledFrom, float knob) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float radius = em(ImGui::IsItemHovered() || ImGui::IsItemActive() ? 0.42F : 0.34F);
    const float middle = (low.y + high.y) / 2;
    const auto xOf = [&](float fraction) {
        return std::lerp(low.x + em(kKnobRoom), high.x - em(kKnobRoom), fraction);
    };
    const auto bar = [&](float from, float to, ImU32 color) {
        ImGui::GetWindowDrawList()->AddRectFilled({xOf(std::min(from, to)), middle - em(0.13F)},
                                                  {xOf(std::max(from, to)), middle + em(0.13F)}, color,
                                                  em(0.13F));
    };
    bar(0, 1, ImGui::GetColorU32(ImGuiCol_Border));
    bar(filledFrom, knob, ImGui::GetColorU32(ImGuiCol_SliderGrab));
    ImGui::GetWindowDrawList()->AddCircleFilled({xOf(knob), middle}, radius,
                                                ImGui::GetColorU32(ImGuiCol_CheckMark), 20);
}

}  // namespace

void publishPlaces() {
    if (places.file != nullptr && places.ofThisFrame != places.published)
        writeFile(OutputGuard().claim(places.file), places.ofThisFrame);
    places.published = std::exchange(places.ofThisFrame, {});
}

void keepPlaces() {
    places.areWanted = true;
}

const std::string& publishedPlaces() {
    return places.published;
}

void prepareNext(std::string_view name, float width) {
    ImGui::SetNextItemWidth(width);
    notePlace(name, ImGui::GetCursorScreenPos(), ImGui::CalcItemWidth());
}

void nameLast(std::string_view name) {
    notePlace(name, ImGui::GetItemRectMin(), ImGui::GetItemRectSize().x);
}

Label Label::of(std::string_view name) {
    Label label("{}", name);
    std::ranges::replace(label.letters_, '_', ' ');
    label.letters_[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(label.letters_[0])));
    return label;
}

float partOfLine(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
}

void tip(const char* text) {
    if (*text == 0 || !layout.showsTips || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(std::min(em(22), ImGui::GetIO().DisplaySize.x - em(3)));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(const char* label, const char* help, float width, bool lit) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
        ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : part));
    }
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(2);
    nameLast(label);
    tip(help);
    return pressed;
}

void note(const char* text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color != 0 ? color : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void heading(const char* text) {
    ImGui::Dummy({0, em(0.15F)});
    note(text, kAccent);
}

void diamond(ImVec2 middle, bool isLarge, ImU32 color) {
    ImGui::GetWindowDrawList()->AddNgonFilled(middle, em(isLarge ? 0.48F : 0.36F), color, 4);
}

void beginRow(const char* label, const char* help, float spare, std::string_view overrider) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    tip(help);
    if (!overrider.empty()) {
        ImGui::SameLine(0, em(0.4F));
        constexpr float kSmaller = 0.85F;
        const float width =
            ImGui::CalcTextSize(overrider.data(), overrider.data() + overrider.size()).x * kSmaller +
            em(0.6F);
        ImGui::Dummy({width, ImGui::GetFrameHeight()});
        const ImVec2 low(ImGui::GetItemRectMin().x,
                         ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y);
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.AddRectFilled(low, {low.x + width, low.y + em(1.1F)}, kCaution & 0x30FFFFFFU, em(0.3F));
        canvas.AddText(nullptr, em(kSmaller), {low.x + em(0.3F), low.y + em(0.12F)}, kCaution,
                       overrider.data(), overrider.data() + overrider.size());
        nameLast(std::string_view(Label("{}: {}", label, overrider)));
        tip(Label("Overridden, for some boids or all, by the {}.", overrider));
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + em(kLabelWidth)));
    prepareNext(label, std::max(ImGui::GetContentRegionAvail().x - spare, em(2)));
}

bool slider(double& number, const Slider& scale) {
    const double before = number;
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::InvisibleButton("track", {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
    const bool isByKeyboard = ImGui::IsItemActivated() && !io.MouseDown[0];
    const bool wantsTyping = isByKeyboard || (ImGui::IsItemDeactivated() && io.KeyCtrl);
    if (ImGui::IsItemActive() && io.MouseDown[0] && !io.KeyCtrl) {
        const float along = io.MousePos.x - ImGui::GetItemRectMin().x - em(kKnobRoom);
        number = scale.roundValueAt(
            std::clamp(along / (ImGui::GetItemRectSize().x - 2 * em(kKnobRoom)), 0.0F, 1.0F));
    }
    drawTrack(static_cast<float>(scale.fractionOf(0)), static_cast<float>(scale.fractionOf(number)));

    ImGui::SameLine(0, em(0.1F));
    ImGui::SetNextItemWidth(em(kNumberWidth - 0.1F));
    if (wantsTyping) ImGui::SetKeyboardFocusHere();
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.15F), ImGui::GetStyle().FramePadding.y});
    ImGui::InputScalar("##", ImGuiDataType_Double, &number, nullptr, nullptr, formatFor(number),
                       ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            ImGui::GetColorU32(ImGuiCol_Border), em(0.3F));
    return number != before;
}

bool boundedSlider(double& number, Range range) {
    const bool changed = slider(number, Slider(range));
    number = std::isnan(number) ? range.low : std::clamp(number, range.low, range.high);
    return changed;
}

bool sliderRow(const char* label, const char* help, double& number, Range range) {
    ImGui::PushID(label);
    beginRow(label, help, em(kNumberWidth));
    const bool changed = boundedSlider(number, range);
    ImGui::PopID();
    return changed;
}

bool section(const char* title) {
    const bool isOpen = ImGui::CollapsingHeader(title);
    nameLast(title);
    return isOpen;
}

bool textItem(int id, std::string_view text, bool isChosen, ImU32 color, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (width == 0) width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(id);
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive));
    const bool isClicked = ImGui::Selectable(
        "##item", isChosen, ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups,
        {width, em(1.2F)});
    ImGui::PopStyleColor();
    ImGui::PopID();
    nameLast(text);
    clippedText({corner.x + em(0.4F), corner.y + em(0.1F)}, width - em(0.4F),
                color != 0 ? color : ImGui::GetColorU32(ImGuiCol_Text), text);
    return isClicked;
}

void clippedText(ImVec2 corner, float width, ImU32 color, std::string_view text) {
    const ImVec4 limits(corner.x, corner.y, corner.x + width, corner.y + em(1.5F));
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, color, text.data(), text.data() + text.size(), 0,
                                        &limits);
}

void beginScrolling(const char* name) {
#if IMGUI_VERSION_NUM >= 19090
    ImGui::BeginChild(name, {0, 0}, ImGuiChildFlags_NavFlattened);
#else
    ImGui::BeginChild(name, {0, 0}, {}, ImGuiWindowFlags_NavFlattened);
#endif
}

void beginFloating(const char* name, ImVec2 place, ImVec2 pivot, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

}  // namespace murmur::ui
