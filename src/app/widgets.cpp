#include "app/widgets.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "base/output_file.h"

namespace murmur::ui {
namespace {

struct Places {
    const char* file = std::getenv("MURMUR_WIDGETS");
    std::string ofThisFrame;
    std::string published;
} places;

void notePlace(std::string_view label, ImVec2 corner, float width) {
    if (places.file == nullptr) return;
    const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
    places.ofThisFrame +=
        fmt::format("{:.0f} {:.0f} {}\n", scale * (corner.x + width / 2),
                    scale * (corner.y + ImGui::GetFrameHeight() / 2), label.substr(0, label.find("##")));
}

}  // namespace

void publishPlaces() {
    if (places.ofThisFrame != places.published)
        writeFile(OutputGuard().claim(places.file), places.ofThisFrame);
    places.published = std::exchange(places.ofThisFrame, {});
}

void nameNext(std::string_view name) {
    notePlace(name, ImGui::GetCursorScreenPos(), ImGui::CalcItemWidth());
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
    if (*text == 0 || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(22));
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
    notePlace(label, ImGui::GetItemRectMin(), ImGui::GetItemRectSize().x);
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

void beginRow(const char* label, const char* help, float spare) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    tip(help);
    ImGui::SameLine(em(8.4F));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - spare);
    nameNext(label);
}

void beginFloating(const char* name, ImVec2 place, ImVec2 pivot, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

}  // namespace murmur::ui
