#pragma once

#include <imgui.h>

#include <algorithm>

namespace murmur::ui {

/// Says how the window is divided in the current frame. Lengths are in Dear ImGui's units.
struct Layout {
    /// The panel takes this much from the left of the window, or on an upright phone from its bottom.
    float panelWidth = 0;
    float sheetHeight = 0;
    /// The window is too small to keep the panel and the tools on show.
    bool isCompact = false;
    /// A finger hovers only for an instant, in which a tooltip would just flash.
    bool showsTips = true;
};

/// There is one layout, as there is one Dear ImGui context.
inline Layout layout;

/// These describe the area that the panel leaves free. The width leaves a margin on each side.
inline float middleBesidePanel() {
    return (ImGui::GetIO().DisplaySize.x + layout.panelWidth) / 2;
}
inline float widthBesidePanel() {
    const float width = ImGui::GetIO().DisplaySize.x - layout.panelWidth - 1.4F * ImGui::GetFontSize();
    return std::max(width, 12 * ImGui::GetFontSize());
}
inline float bottomAbovePanel() {
    return ImGui::GetIO().DisplaySize.y - layout.sheetHeight;
}

}  // namespace murmur::ui
