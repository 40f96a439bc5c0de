#include "app/panel.h"

#include <cmath>

#include "app/share_tab.h"
#include "app/widgets.h"
#include "base/text.h"
#include "scene/builtin.h"

namespace murmur {
namespace {

bool isShared(const Session& session) {
    return session.host() != nullptr || session.guest() != nullptr;
}

}  // namespace

Panel::Panel(Studio& studio, Saver& saver)
    : studio_(studio),
      tab_(isShared(studio.session) ? Tab::Share : Tab::Tune),
      tuning_(studio),
      measure_(studio),
      save_(studio, saver) {}

void Panel::showScenePicker() {
    ImFont* large = ImGui::GetIO().Fonts->Fonts[1];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddText(large, ui::em(1.6F), {corner.x, corner.y - ui::em(0.15F)},
                                        ui::kAccent, "murmur");
    ui::beginRow("", "");
    if (!ImGui::BeginCombo("##scene", studio_.source().name.c_str(), ImGuiComboFlags_HeightLargest)) return;
    for (const BuiltinScene& scene : builtinScenes()) {
        if (ImGui::Selectable(scene.name.c_str(), scene.name == studio_.source().name))
            studio_.open(scene.name);
        ui::tip(scene.summary.c_str());
    }
    ImGui::EndCombo();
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
    if (ui::button("Restart", "Back to the start, with the present values. (R)", width)) studio_.restart();
    ImGui::SameLine();
    if (ui::button("Reseed", "Restarts with a new seed, and so new terrain. (N)", width)) studio_.reseed();
}

void Panel::showStatus() const {
    const Simulation& simulation = studio_.simulation();
    const float rate = 1 / frameSeconds_;
    ui::note(ui::Label("{} boids · step {}", withCommas(simulation.scene().count()),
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
            "These boids are in cells that hold more than flock.crowd_limit, where others see only a "
            "weighted sample.");
        ImGui::SetCursorPos(below);
    }
}

void Panel::showTabs() {
    constexpr std::array kNames = {"Tune", "Look", "Measure", "Save", "Share"};
    const int count = isShared(studio_.session) ? 5 : 4;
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
    if (tab_ == Tab::Tune) tuning_.showRules();
    if (tab_ == Tab::Look) tuning_.showLook();
    if (tab_ == Tab::Measure) measure_.show();
    if (tab_ == Tab::Save) save_.show();
    if (tab_ == Tab::Share) showSharing(studio_.session);
    ImGui::EndChild();
}

glm::vec4 Panel::covered() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float top = 1 - 2 * ui::em(kMargin) / size.y;
    return {2 * ui::em(kMargin) / size.x - 1, -top, 2 * ui::em(kRightEdge) / size.x - 1, top};
}

void Panel::show() {
    frameSeconds_ =
        std::lerp(frameSeconds_, ImGui::GetIO().DeltaTime, std::min(3 * ImGui::GetIO().DeltaTime, 1.0F));
    studio_.attempt([&] { measure_.sample(); });
    const float margin = ui::em(kMargin);
    ui::beginFloating("panel", {margin, margin}, {0, 0},
                      {ui::em(kRightEdge) - margin, ImGui::GetIO().DisplaySize.y - 2 * margin});
    showScenePicker();
    showTransport();
    showStatus();
    showTabs();
    ImGui::End();
}

}  // namespace murmur
