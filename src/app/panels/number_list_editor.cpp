#include "app/panels/number_list_editor.h"

#include <cmath>

#include "app/window/widgets.h"

namespace murmur {
namespace {

constexpr std::size_t kMostColumns = 8;
/// A grid with more columns than this starts under its label, and is as wide as the panel.
constexpr std::size_t kColumnsBesideLabel = 3;

bool editColors(std::span<double> numbers, std::size_t components) {
    const float left = ImGui::GetCursorPosX();
    const float right = left + ImGui::CalcItemWidth();
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_AlphaBar |
        (components == 3 ? ImGuiColorEditFlags_NoAlpha : 0) |
        (numbers.size() == components ? ImGuiColorEditFlags_DisplayHex : ImGuiColorEditFlags_NoInputs);
    bool changed = false;
    for (std::size_t first = 0; first < numbers.size(); first += components) {
        if (first > 0) ImGui::SameLine(0, ui::em(0.12F));
        if (ImGui::GetCursorPosX() + ImGui::GetFrameHeight() > right) ImGui::NewLine();
        std::array<float, 4> color{};
        std::ranges::copy(numbers.subspan(first, components), color.begin());
        if (!ImGui::ColorEdit4(ui::Label("##{}", first), color.data(), flags)) continue;
        for (std::size_t channel = 0; channel < components; ++channel)
            numbers[first + channel] = std::round(1000.0 * color[channel]) / 1000;
        changed = true;
    }
    return changed;
}

/// A flat array is shown as a square if it has a number for each pair of species.
std::size_t columnsOf(const rule::Uniform& uniform, const Scene& scene) {
    const std::size_t species = scene.speciesCount();
    if (uniform.shape.size() == 1 && uniform.components == 1 && uniform.bits.size() == species * species)
        return species;
    return std::min(uniform.shape.back(), kMostColumns);
}

/// Green is above 0 and red is below, so that a matrix can be read at a glance.
ImVec4 tintOf(double number, Range slider) {
    const double most = std::max({std::abs(slider.low), std::abs(slider.high), 1e-30});
    ImVec4 tint = ImGui::ColorConvertU32ToFloat4(number < 0 ? ui::kWarning : ui::kAccent);
    tint.w = static_cast<float>(0.06 + 0.5 * std::min(std::abs(number) / most, 1.0));
    return tint;
}

bool editCell(const Parameter& parameter, double& number, std::size_t index, float width) {
    constexpr double kPixelsAcrossRange = 200;
    const rule::Scalar type = parameter.uniform->type;
    const Range range = parameter.slider;
    ui::prepareNext(static_cast<const char*>(ui::Label("{} {}", parameter.name, index)), width);
    if (type == rule::Scalar::Mask) {
        bool flag = number != 0;
        const bool changed = ImGui::Checkbox(ui::Label("##{}", index), &flag);
        number = flag ? 1 : 0;
        return changed;
    }
    const double span = range.high - range.low;
    const int decimals = type != rule::Scalar::Real
                             ? 0
                             : static_cast<int>(std::clamp(2 - std::floor(std::log10(span)), 0.0, 12.0));
    const bool isTinted = parameter.uniform->components < parameter.uniform->bits.size();
    if (isTinted) ImGui::PushStyleColor(ImGuiCol_FrameBg, tintOf(number, range));
    const bool changed = ImGui::DragScalar(ui::Label("##{}", index), ImGuiDataType_Double, &number,
                                           static_cast<float>(span / kPixelsAcrossRange), &range.low,
                                           &range.high, ui::Label("%.{}f", decimals));
    if (isTinted) ImGui::PopStyleColor();
    if (changed && type != rule::Scalar::Real) number = std::round(number);
    return changed;
}

/// Shows a dot in a species' colour, to head a row or a column.
void showSpecies(const Scene& scene, std::size_t species, ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Rgb color = parseColor(scene.species[species][key::species_color]).value_or(Rgb{0.6F, 0.6F, 0.6F});
    ImGui::Dummy(size);
    ui::tip(scene.speciesName(species).c_str());
    ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + size.x / 2, corner.y + size.y / 2}, ui::em(0.28F),
                                                ImGui::GetColorU32({color[0], color[1], color[2], 1}));
}

bool editGrid(const Parameter& parameter, std::span<double> numbers, const Scene& scene, std::size_t columns,
              float width) {
    const float gap = ui::em(0.12F);
    const bool isBySpecies =
        columns > 1 && columns == scene.species.size() && parameter.uniform->components == 1;
    const float margin = isBySpecies && numbers.size() == columns * columns ? ui::em(0.9F) : 0;
    const float cell = (width - margin) / static_cast<float>(columns) - gap;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + margin);
    for (std::size_t column = 0; isBySpecies && column < columns; ++column) {
        showSpecies(scene, column, {cell, ui::em(0.9F)});
        if (column + 1 < columns) ImGui::SameLine();
    }
    bool changed = false;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        if (index % columns == 0 && margin > 0)
            showSpecies(scene, index / columns, {margin - gap, ImGui::GetFrameHeight()});
        if (index % columns > 0 || margin > 0) ImGui::SameLine();
        changed = editCell(parameter, numbers[index], index, cell) || changed;
    }
    ImGui::PopStyleVar(2);
    return changed;
}

}  // namespace

bool editNumberList(const Parameter& parameter, NumberList& list, const Scene& scene) {
    const rule::Uniform& uniform = *parameter.uniform;
    const std::size_t columns = columnsOf(uniform, scene);
    float width = ImGui::CalcItemWidth();
    if (!uniform.isColor && columns > kColumnsBesideLabel) {
        width += ImGui::GetCursorPosX();
        ImGui::NewLine();
        width -= ImGui::GetCursorPosX();
    }
    ImGui::BeginGroup();
    ImGui::PushItemWidth(width);
    const bool changed = uniform.isColor ? editColors(list.numbers, uniform.components)
                                         : editGrid(parameter, list.numbers, scene, columns, width);
    ImGui::PopItemWidth();
    ImGui::EndGroup();
    return changed;
}

}  // namespace murmur
