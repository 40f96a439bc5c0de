#include "app/panels/overlays.h"

#include "app/window/widgets.h"
#include "base/text.h"

namespace murmur {
namespace {

/// A rule's error ends with a line of code and a caret. The font is proportional, so the caret is positioned
/// by measuring the code rather than with spaces.
void showMessage(const std::string& text, ImU32 color) {
    const std::vector<std::string_view> lines = split(text, '\n');
    if (lines.size() < 3 || !text.ends_with('^')) return ui::note(text.c_str(), color);
    const std::string_view code = lines[lines.size() - 2];
    ui::note(std::string(text.data(), code.data() - 1).c_str(), color);
    const std::string_view before = firstCharacters(code, lines.back().size() - 1);
    const float left = ImGui::GetCursorPosX();
    ImGui::PushTextWrapPos(-1);
    ImGui::TextUnformatted(code.data(), code.data() + code.size());
    ImGui::SetCursorPosX(left + ImGui::CalcTextSize(before.data(), before.data() + before.size()).x);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color), "^");
    ImGui::PopTextWrapPos();
}

void showInfluence(Tools::Influence& influence) {
    const bool isStacked = ui::layout.isCompact && ui::widthBesidePanel() < ui::em(32);
    const auto control = [&](const char* name, const char* help, double& number, Range range) {
        ImGui::PushID(name);
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(name);
        ui::tip(help);
        ImGui::SameLine(isStacked ? ui::em(5.5F) : 0);
        ui::prepareNext(name, isStacked ? ui::em(10) : std::min(ui::em(10), ui::widthBesidePanel() / 6));
        ui::boundedSlider(number, range);
        ImGui::PopID();
    };
    ImGui::SetCursorPosX(ui::em(0.9F));
    control("Radius", "How far the pointer reaches, as a fraction of the picture's height.", influence.radius,
            {0.02, 1});
    if (isStacked) {
        ImGui::SetCursorPosX(ui::em(0.9F));
    } else {
        ImGui::SameLine(0, ui::em(1));
    }
    control("Strength", "How sharply boids within it turn.", influence.strength, {0.01, 1});
}

}  // namespace

bool showToolbar(Tools& tools, const Scene& scene) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::em(0.4F), ui::em(0.4F)});
    // If the toolbar does not fit, it runs off the window rather than over the panel.
    const bool fits = ui::layout.isCompact || ui::widthBesidePanel() > ui::em(23);
    ui::beginFloating("tools",
                      {fits ? ui::middleBesidePanel() : ui::layout.panelWidth + ui::em(0.3F), ui::em(0.7F)},
                      {fits ? 0.5F : 0, 0});
    ImGui::PopStyleVar();
    const bool narrow = ui::widthBesidePanel() < ui::em(43);
    for (std::size_t index = 0; index < kToolLabels.size(); ++index) {
        const auto tool = static_cast<Tool>(index);
        const ui::Label help("{} ({})", kToolLabels[index].help, (index + 1) % 10);
        if (ui::button(kToolLabels[index].name, help, 0, tools.tool == tool)) tools.tool = tool;
        if (tool != Tool::Camera || !narrow) ImGui::SameLine(0, tool == Tool::Camera ? ui::em(1.1F) : -1);
    }
    ImGui::SameLine(0, ui::layout.isCompact ? -1 : ui::em(1.1F));
    const bool asks = ui::button("Help", "The keys. (H)");
    for (std::uint32_t species = 0; tools.tool == Tool::Add && species < scene.species.size(); ++species) {
        if (species > 0 && (!ui::layout.isCompact || species % 4 != 0)) ImGui::SameLine();
        if (ui::button(ui::Label("{}##{}", scene.speciesName(species), species), "The species to add.", 0,
                       tools.species == species))
            tools.species = species;
    }
    if (tools.tool == Tool::Attract || tools.tool == Tool::Repel)
        showInfluence(tools.influenceOf(tools.tool));
    ImGui::End();
    return asks;
}

void showMessages(Editor& editor, const std::string& editError, float heightBelow) {
    const auto& messages = editor.messages.recent();
    const Recorder* recorder = editor.session.recorder();
    if (messages.empty() && editError.empty() && recorder == nullptr) return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float bottom = ui::bottomAbovePanel() - heightBelow - ui::em(0.7F);
    ui::beginFloating("messages", {screen.x - ui::em(0.7F), bottom}, {1, 1}, {0, 0},
                      ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(std::min(ui::em(36), ui::widthBesidePanel() - ui::em(0.8F)));
    for (const MessageLog::Message& message : messages)
        showMessage(message.text, message.isError ? ui::kWarning : ImGui::GetColorU32(ImGuiCol_Text));
    if (!editError.empty()) showMessage(editError, ui::kWarning);
    if (recorder != nullptr) ui::note(ui::Label("Recording: {} steps", recorder->ticks()), ui::kWarning);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

bool showHelp(const std::vector<HelpLine>& lines) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({ui::layout.isCompact ? screen.x / 2 : ui::middleBesidePanel(), screen.y / 2},
                            ImGuiCond_Always, {0.5, 0.5});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {screen.x, std::max(screen.y - ui::em(1.4F), ui::em(4))});
    ImGui::Begin("help", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                     (ui::layout.isCompact ? 0 : ImGuiWindowFlags_NoFocusOnAppearing));
    ImGui::PushTextWrapPos(std::max(screen.x - ui::em(3), ui::em(14)));
    for (const auto& [cause, effect] : lines) {
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ui::kAccent), "%s", cause);
        ImGui::SameLine(ui::em(7.5F));
        ImGui::TextUnformatted(effect);
    }
    ImGui::PopTextWrapPos();
    // In a compact window the help covers the button that opened it.
    const bool closes = ui::layout.isCompact && ui::button("Close", "", ui::partOfLine(1));
    ImGui::End();
    return !closes;
}

}  // namespace murmur
