#include "app/panels/panel.h"

#include <cmath>

#include "app/panels/look_tab.h"
#include "app/window/widgets.h"
#include "base/text.h"

namespace murmur {
namespace {

bool isShared(const Session& session) {
    return session.host() != nullptr || session.guest() != nullptr;
}

}  // namespace

Panel::Panel(Studio& studio, Saver& saver, ScenePicker& picker, Screens& screens)
    : studio_(studio),
      picker_(picker),
      tab_(isShared(studio.session) || studio.showRunner.playing() ? Tab::Show : Tab::Tune),
      tuning_(studio),
      measure_(studio),
      files_(studio, saver),
      show_(studio, saver, screens) {}

void Panel::showScene() {
    constexpr double kSecondsBetweenLooks = 0.3;
    if (sinceLookForEdits_.seconds() >= kSecondsBetweenLooks) {
        sinceLookForEdits_.restart();
        studio_.attempt([&] { isEdited_ = studio_.unsaved.hasAny(); });
    }
    ImFont* large = ImGui::GetIO().Fonts->Fonts[1];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddText(large, ui::em(1.6F), {corner.x, corner.y - ui::em(0.15F)}, ui::kAccent, "murmur");
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui::partOfLine(3) + ImGui::GetStyle().ItemSpacing.x);
    ImGui::BeginDisabled(studio_.session.guest() != nullptr);
    if (ui::button("##scenes", "The scenes and your presets. (P)", ui::partOfLine(1), picker_.isOpen()))
        picker_.open();
    ImGui::EndDisabled();
    ui::nameLast("Scenes");
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 low(ImGui::GetItemRectMin().x + padding.x, ImGui::GetItemRectMin().y + padding.y);
    const float right = ImGui::GetItemRectMax().x - padding.x;
    const char* aside = isEdited_ ? "edited" : "scenes…";
    const float asideWidth = ImGui::CalcTextSize(aside).x;
    ui::clippedText(low, right - low.x - asideWidth - padding.x, ImGui::GetColorU32(ImGuiCol_Text),
                    studio_.source().name);
    canvas.AddText({right - asideWidth, low.y},
                   isEdited_ ? ui::kCaution : ImGui::GetColorU32(ImGuiCol_TextDisabled), aside);
}

void Panel::showEditing() {
    const float width = ui::partOfLine(4);
    const auto historyButton = [&](const char* label, std::string_view edit, const char* keys) {
        ImGui::BeginDisabled(edit.empty());
        const bool isPressed =
            ui::button(label, ui::Label("{} {} ({})", label, edit.empty() ? "an edit" : edit, keys), width);
        ImGui::EndDisabled();
        ImGui::SameLine();
        return isPressed;
    };
    if (historyButton("Undo", studio_.history.nextUndo(), "Ctrl-Z")) studio_.undo();
    if (historyButton("Redo", studio_.history.nextRedo(), "Ctrl-Shift-Z")) studio_.redo();
    if (ui::button("Surprise me", "Draws a new look and new rules. Undo brings these back. (X)",
                   ui::partOfLine(1)))
        studio_.surprise();
}

void Panel::showTransport() {
    const float width = ui::partOfLine(4);
    ImGui::BeginDisabled(studio_.session.guest() != nullptr);
    if (ui::button(studio_.session.paused ? "Play###pause" : "Pause###pause", "Space", width,
                   studio_.session.paused))
        studio_.session.paused = !studio_.session.paused;
    ImGui::SameLine();
    if (ui::button("Step", "Takes one step. (Right arrow)", width)) studio_.stepOnce();
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ui::button("Restart", "Back to the start, with your edits. (R)", width)) studio_.restart();
    ImGui::SameLine();
    if (ui::button("Reseed", "Restarts with a new seed, and so new terrain. (N)", width)) studio_.reseed();
}

void Panel::showStatus() const {
    const Simulation& simulation = studio_.simulation();
    const float rate = 1 / frameSeconds_;
    ui::note(ui::Label("{} boids · step {}", withCommas(simulation.count()),
                       withCommas(simulation.stepCount())));
    ui::note(ui::Label("{} {:.1f} ms a step · {:.0f} ms a frame · {:.0f} fps", simulation.backend().name(),
                       studio_.millisecondsPerStep(), 1000 / rate, rate));
    // On the line of the count, so that the rows below never jump under the pointer.
    if (const double crowded = measure_.latest().crowded; crowded > 0) {
        const ImVec2 below = ImGui::GetCursorPos();
        const ui::Label fraction("{:.0f}% crowded", std::max(100 * crowded, 1.0));
        ImGui::SetCursorPos({below.x + ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(fraction).x,
                             below.y - 2 * ImGui::GetTextLineHeightWithSpacing()});
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ui::kWarning), "%s",
                           static_cast<const char*>(fraction));
        ui::tip(
            "These boids are in cells that hold more than flock.crowd_limit, or without one 20,000, where "
            "others see only a weighted sample.");
        ImGui::SetCursorPos(below);
    }
}

void Panel::showTabs() {
    constexpr std::array kNames = {"Tune", "Look", "Measure", "Files", "Show"};
    const int count = kNames.size();
    const float width = ui::partOfLine(count);
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int index = 0; index < count; ++index) {
        if (index > 0) ImGui::SameLine();
        if (ui::button(kNames[index], "", width, tab_ == static_cast<Tab>(index)))
            tab_ = static_cast<Tab>(index);
    }
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::Separator();
    ImGui::BeginChild(kNames[static_cast<int>(tab_)]);
    if (tab_ == Tab::Tune) tuning_.show();
    if (tab_ == Tab::Look) showLook(studio_);
    if (tab_ == Tab::Measure) measure_.show();
    if (tab_ == Tab::Files) files_.show();
    if (tab_ == Tab::Show) show_.show();
    ImGui::EndChild();
}

void Panel::show(int pixelsWide) {
    frameSeconds_ =
        std::lerp(frameSeconds_, ImGui::GetIO().DeltaTime, std::min(3 * ImGui::GetIO().DeltaTime, 1.0F));
    studio_.attempt([&] { measure_.sample(); });
    // A little past the window's edges, so that only its right side has a border.
    const float width = ui::pointOf({pixelsWide, 0}).x;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ui::beginFloating("panel", {-1, -1}, {0, 0}, {width + 1, ImGui::GetIO().DisplaySize.y + 2});
    ImGui::PopStyleVar();
    showScene();
    showTransport();
    showEditing();
    showStatus();
    showTabs();
    ImGui::End();
}

}  // namespace murmur
