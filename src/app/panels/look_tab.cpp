#include "app/panels/tuning_tab.h"

#include "app/editor/navigation.h"
#include "app/panels/parameter_row.h"
#include "app/window/widgets.h"
#include "scene/key_needs.h"
#include "scene/scene.h"

namespace murmur {
namespace {

/// The parts of the tab, in the order in which they are shown.
enum class LookPart { Colors, Leading, Trails, Links, Backdrop, Light, Camera };

LookPart partOf(const Parameter& parameter) {
    const int row = parameter.index;
    if (row == key::view_palette.index || row == key::view_colors.index || row == key::view_tint.index)
        return LookPart::Colors;
    if (parameter.is(mark::IfLinks)) return LookPart::Links;
    if (parameter.is(mark::Lead)) return LookPart::Leading;
    if (isCameraKey(parameter)) return LookPart::Camera;
    if (parameter.is(mark::IfTrails) || parameter.is(mark::IfFadingTrails)) return LookPart::Trails;
    if (parameter.is(mark::Light) || parameter.is(mark::IfGlow) || parameter.is(mark::IfShutter))
        return LookPart::Light;
    return LookPart::Backdrop;
}

void showPart(Editor& editor, Documents& documents, LookPart part) {
    for (const Parameter& parameter : parameters()) {
        if (isViewKey(parameter) && partOf(parameter) == part && hasRow(parameter, editor.scene()))
            parameterRow(editor, documents, parameter);
    }
}

/// Fills the last item with the scene's palette.
void drawSwatch(const Scene& scene, bool isChosen) {
    constexpr int kBands = 24;
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float inset = ui::em(0.2F);
    const auto xOf = [&](int band) {
        return std::round(std::lerp(low.x + inset, high.x - inset, static_cast<float>(band) / kBands));
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (int band = 0; band < kBands; ++band) {
        const Rgb color = paletteColor(scene, static_cast<float>(band) / (kBands - 1));
        canvas.AddRectFilled({xOf(band), low.y + inset}, {xOf(band + 1), high.y - inset},
                             ImColor(color[0], color[1], color[2]));
    }
    if (isChosen || ImGui::IsItemHovered())
        canvas.AddRect(low, high, isChosen ? ui::kAccent : ImGui::GetColorU32(ImGuiCol_TextDisabled),
                       ui::em(0.25F), 0, ui::em(0.1F));
}

void showPalettes(Editor& editor, Documents& documents) {
    const Parameter& palette = parameterOf(key::view_palette);
    ui::beginRow("Palette", palette.help, 0, overriderOf(palette, editor.scene()));
    ImGui::NewLine();
    const std::string chosen =
        editor.scene()[key::view_colors].empty() ? editor.scene()[key::view_palette] : "";
    Scene sample;
    sample.set(key::view_tint, editor.scene()[key::view_tint]);
    const float width = ui::partOfLine(static_cast<int>(palette.choices.size()));
    for (const std::string& name : palette.choices) {
        if (name != palette.choices.front()) ImGui::SameLine();
        const bool isPressed = ImGui::InvisibleButton(name.c_str(), {width, ui::em(2)});
        ui::nameLast(name);
        sample.set(key::view_palette, name);
        drawSwatch(sample, name == chosen);
        ui::tip(name.c_str());
        if (isPressed)
            editor.submit(SetValues{{assignment(key::view_palette, name), assignment(key::view_colors, {})}});
    }
    if (chosen == "tint") parameterRow(editor, documents, parameterOf(key::view_tint));
    // Hide this row during a blend, which passes through colours that the user did not choose.
    if (!editor.session.isChanging()) parameterRow(editor, documents, parameterOf(key::view_colors));
}

}  // namespace

void showLook(Editor& editor, Documents& documents) {
    showPalettes(editor, documents);
    showPart(editor, documents, LookPart::Leading);
    ImGui::Dummy({0, ui::em(0.2F)});
    if (hasTrails(editor.scene()) && ui::section("More on trails"))
        showPart(editor, documents, LookPart::Trails);
    if (editor.scene()[key::view_links] > 0 && ui::section("More on links"))
        showPart(editor, documents, LookPart::Links);
    if (ui::section("Ground and details")) showPart(editor, documents, LookPart::Backdrop);
    if (ui::section("Light")) showPart(editor, documents, LookPart::Light);
    if (!ui::section("View")) return;
    showPart(editor, documents, LookPart::Camera);
    if (ui::button("Reset the camera", "Home", ui::partOfLine(1))) resetCamera(editor);
}

}  // namespace murmur
