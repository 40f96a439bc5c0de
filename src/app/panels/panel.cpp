#include "app/panels/panel.h"

#include <cmath>

#include "app/window/widgets.h"
#include "base/text.h"

namespace murmur {

void Panel::showScene() {
    constexpr double kSecondsBetweenEditChecks = 0.3;
    if (sinceEditCheck_.seconds() >= kSecondsBetweenEditChecks) {
        sinceEditCheck_.restart();
        editor_.attempt([&] { isEdited_ = unsaved_.hasAny(); });
    }
    ImFont* large = ImGui::GetIO().Fonts->Fonts[1];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddText(large, ui::em(1.6F), {corner.x, corner.y + (ImGui::GetFrameHeight() - ui::em(1.84F)) / 2},
                   ui::kAccent, "murmur");
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui::partOfLine(3) + ImGui::GetStyle().ItemSpacing.x);
    ImGui::BeginDisabled(editor_.session.guest() != nullptr);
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
                    editor_.source().name);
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
    if (historyButton("Undo", editor_.history.nextUndo(), "Ctrl-Z")) editor_.undo();
    if (historyButton("Redo", editor_.history.nextRedo(), "Ctrl-Shift-Z")) editor_.redo();
    if (ui::button("Surprise me", "Draws a new look and new rules. Undo brings these back. (X)",
                   ui::partOfLine(1)))
        editor_.surprise();
}

void Panel::showTransport() {
    const float width = ui::partOfLine(4);
    ImGui::BeginDisabled(editor_.session.guest() != nullptr);
    if (ui::button(editor_.session.paused ? "Play###pause" : "Pause###pause", "Space", width,
                   editor_.session.paused))
        editor_.session.paused = !editor_.session.paused;
    ImGui::SameLine();
    if (ui::button("Step", "Takes one step. (Right arrow)", width)) stepper_.stepOnce();
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ui::button("Restart", "Back to the start, with your edits. (R)", width)) editor_.restart();
    ImGui::SameLine();
    if (ui::button("Reseed", "Restarts with a new seed, and so new terrain. (N)", width)) editor_.reseed();
}

void Panel::showStatus(double crowded) const {
    const Simulation& simulation = editor_.simulation();
    const float rate = 1 / frameSeconds_;
    ui::note(ui::Label("{} boids · step {}", withCommas(simulation.recentCount()),
                       withCommas(simulation.stepCount())));
    ui::note(ui::Label("{} {:.1f} ms a step · {:.0f} ms a frame · {:.0f} fps", simulation.backend().name(),
                       stepper_.millisecondsPerStep(), 1000 / rate, rate));
    // Draw this on the boid count's line, so that the rows below never move under the pointer.
    if (crowded > 0) {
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

void Panel::showRun(double crowded) {
    showScene();
    showTransport();
    showEditing();
    showStatus(crowded);
}

void Panel::showTabs(const std::vector<Tab>& tabs) {
    const auto count = static_cast<int>(tabs.size());
    const float evenWidth = ui::partOfLine(count);
    float meanText = 0;
    for (const Tab& tab : tabs) meanText += ImGui::CalcTextSize(tab.name).x / static_cast<float>(count);
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (const Tab& tab : tabs) {
        if (&tab != tabs.data()) ImGui::SameLine();
        // A compact panel has one more tab, so the longer names take room from the shorter.
        const float width =
            evenWidth + (ui::layout.isCompact ? ImGui::CalcTextSize(tab.name).x - meanText : 0);
        if (ui::button(tab.name, "", width, openTab == tab.name)) openTab = tab.name;
    }
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::Separator();
    if (std::ranges::count(tabs, openTab, &Tab::name) == 0) openTab = tabs.front().name;
    const Tab& open = *std::ranges::find(tabs, openTab, &Tab::name);
    ui::beginScrolling(open.name);
    open.show();
    ImGui::EndChild();
}

void Panel::show(double crowded) {
    frameSeconds_ =
        std::lerp(frameSeconds_, ImGui::GetIO().DeltaTime, std::min(3 * ImGui::GetIO().DeltaTime, 1.0F));
    // Extend the panel just past the window's edges, so that only the border beside the flock shows.
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    if (ui::layout.sheetHeight > 0) {
        ui::beginFloating("panel", {-1, ui::bottomAbovePanel()}, {0, 0},
                          {screen.x + 2, ui::layout.sheetHeight + 1});
    } else {
        ui::beginFloating("panel", {-1, -1}, {0, 0}, {ui::layout.panelWidth + 1, screen.y + 2});
    }
    ImGui::PopStyleVar();
    if (ui::layout.isCompact) {
        // The rows above the tabs would leave little room for anything else, so they become a tab.
        std::vector<Tab> tabs = tabs_;
        tabs.insert(tabs.begin(), {"Run", [&] { showRun(crowded); }});
        showTabs(tabs);
    } else {
        showRun(crowded);
        showTabs(tabs_);
    }
    ImGui::End();
}

}  // namespace murmur
