#include "app/parameter_row.h"

#include <cmath>

#include "app/widgets.h"
#include "base/text.h"
#include "scene/builtin.h"
#include "scene/directing.h"

namespace murmur {
namespace {

using Edit = std::optional<Value>;

Edit editNumber(const Parameter& parameter, double number, double opened) {
    // The slider's range suits the default world, so it stretches for a scene on another scale.
    const double low = std::min(parameter.slider.low, opened);
    const double stretched = parameter.isUniform() ? opened : 2 * opened;
    const double high = std::min(std::max(parameter.slider.high, stretched), parameter.allowed.high);
    const bool wide = low > 0 && high / low > 50;
    const ImGuiSliderFlags flags = wide ? ImGuiSliderFlags_Logarithmic : 0;
    // Dear ImGui rounds to the format's decimals, and takes the least step of a logarithmic slider from them.
    const int decimals =
        std::clamp(2 - static_cast<int>(std::floor(std::log10(wide ? 10 * low : (high - low) / 2))), 0, 6);
    const bool changed = ImGui::SliderScalar("##", ImGuiDataType_Double, &number, &low, &high,
                                             ui::Label("%.{}f {}", decimals, parameter.unit), flags);
    return changed ? Edit(number) : std::nullopt;
}

Edit editInteger(const Parameter& parameter, std::int64_t number) {
    if (parameter.index == key::scene_seed.index || parameter.index == key::view_follow.index) {
        return ImGui::InputScalar("##", ImGuiDataType_S64, &number) ? Edit(number) : std::nullopt;
    }
    const auto low = static_cast<std::int64_t>(parameter.slider.low);
    const auto high = static_cast<std::int64_t>(parameter.slider.high);
    const ImGuiSliderFlags flags = high > 100 && low >= -1 ? ImGuiSliderFlags_Logarithmic : 0;
    return ImGui::SliderScalar("##", ImGuiDataType_S64, &number, &low, &high,
                               ui::Label("%lld {}", parameter.unit), flags)
               ? Edit(number)
               : std::nullopt;
}

Edit editChoice(const Parameter& parameter, const std::string& present) {
    Edit edit;
    if (!ImGui::BeginCombo("##", present.c_str())) return edit;
    for (const std::string& choice : parameter.choices) {
        if (ImGui::Selectable(choice.c_str(), choice == present)) edit = choice;
    }
    ImGui::EndCombo();
    return edit;
}

Edit editColor(const std::string& text) {
    std::array<float, 3> color = parseColor(text).value_or(std::array{1.0F, 1.0F, 1.0F});
    if (!ImGui::ColorEdit3("##", color.data(),
                           ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions))
        return std::nullopt;
    return colorText(color);
}

Edit editText(const std::string& present) {
    std::array<char, 4097> text{};
    present.copy(text.data(), text.size() - 1);
    const bool entered = ImGui::InputTextWithHint("##", "type, then Enter", text.data(), text.size(),
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    return entered ? Edit(std::string(text.data())) : std::nullopt;
}

/// What a vector that is not set stands for.
Point automaticPoint(const Scene& scene, int row) {
    if (row == key::world_origin.index || row == key::wind_velocity.index) return {};
    if (row == key::flock_start_min.index) return scene.origin();
    if (row == key::flock_start_max.index) return toPoint(toGlm(scene.origin()) + toGlm(scene.size()));
    return scene.center();
}

Edit editVector(const Parameter& parameter, const Vector& vector, const Scene& scene) {
    Point point = vector.orElse(automaticPoint(scene, parameter.index));
    const auto speed =
        static_cast<float>(parameter.group == "wind" ? usualSpeedOf(scene) / 100 : scene.size()[0] / 500);
    const Range& allowed = parameter.allowed;
    const bool changed =
        ImGui::DragScalarN("##", ImGuiDataType_Double, point.data(), scene.dimensions(), speed, &allowed.low,
                           &allowed.high, speed < 0.5 ? "%.2f" : "%.0f");
    return changed ? Edit(Vector::of(point, scene.dimensions())) : std::nullopt;
}

Edit editValue(const Parameter& parameter, const Value& value, const Value& opened, const Scene& scene) {
    switch (parameter.kind) {
        case Kind::Number:
            return editNumber(parameter, std::get<double>(value), std::get<double>(opened));
        case Kind::Integer:
            return editInteger(parameter, std::get<std::int64_t>(value));
        case Kind::Flag: {
            bool flag = std::get<bool>(value);
            return ImGui::Checkbox("##", &flag) ? Edit(flag) : std::nullopt;
        }
        case Kind::Choice:
            return editChoice(parameter, std::get<std::string>(value));
        case Kind::Color:
            return editColor(std::get<std::string>(value));
        case Kind::Vector:
            return editVector(parameter, std::get<Vector>(value), scene);
        case Kind::Colors:
            return editText(joined(std::get<Names>(value), ","));
        default:
            return editText(std::get<std::string>(value));
    }
}

/// A typed value counts once the typing is over: on the way to 5000 boids, nobody means 5.
Edit editOnceTyped(const Parameter& parameter, const Value& value, const Value& opened, const Scene& scene) {
    // Like Dear ImGui's own focus, there is one of these.
    static struct {
        ImGuiID row = 0;
        Value value;
    } draft;
    const ImGuiID row = ImGui::GetID("##");
    const bool wasTyping = draft.row == row;
    Edit edit = editValue(parameter, wasTyping ? draft.value : value, opened, scene);
    if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput) {
        if (edit) draft = {row, *edit};
        return std::nullopt;
    }
    if (!wasTyping) return edit;
    draft.row = 0;
    return edit || !ImGui::IsItemDeactivated() ? edit : Edit(draft.value);
}

/// The small button at the end of a row, whose mark the caller draws.
struct RowButton {
    bool isPressed;
    ImVec2 middle;
};

RowButton rowButton(const char* name, const char* help) {
    ImGui::SameLine(ImGui::GetCursorStartPos().x + ImGui::GetContentRegionAvail().x - ui::em(0.9F));
    const bool pressed = ImGui::InvisibleButton(name, {ui::em(0.9F), ImGui::GetFrameHeight()});
    const ImVec2 middle(ImGui::GetItemRectMin().x + ui::em(0.45F),
                        ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2);
    ui::tip(help);
    return {pressed, middle};
}

bool resetButton() {
    const RowButton button = rowButton("reset", "Changed. Click to reset.");
    ImGui::GetWindowDrawList()->AddCircleFilled(button.middle, ui::em(ImGui::IsItemHovered() ? 0.36F : 0.24F),
                                                ui::kAccent);
    return button.isPressed;
}

bool pointButton() {
    const RowButton button = rowButton("point", "It has a track. Click to keep this value at this step.");
    ui::diamond(button.middle, ImGui::IsItemHovered(), ui::kAccent);
    return button.isPressed;
}

/// A track cannot ease from a vector that is not set, so that is set first.
void startTrack(Studio& studio, const Parameter& parameter, const std::string& path, const Value& value) {
    const Scene& scene = studio.scene();
    if (const auto* vector = std::get_if<Vector>(&value); vector != nullptr && vector->size == 0)
        studio.submit(
            SetValues{{{path, Vector::of(automaticPoint(scene, parameter.index), scene.dimensions())}}});
    studio.addPoint(path);
}

const Value& valueIn(const Scene& scene, const Parameter& parameter, std::optional<std::size_t> species) {
    return species ? scene.keysOf(*species).holderOf(parameter).value(parameter) : scene.value(parameter);
}

}  // namespace

void parameterRow(Studio& studio, const Parameter& parameter, std::optional<std::size_t> species) {
    const Value& value = valueIn(studio.scene(), parameter, species);
    const Value& opened = valueIn(studio.source().scene, parameter, species);
    ImGui::PushID(parameter.key.c_str());
    const bool slides =
        parameter.kind == Kind::Number || parameter.kind == Kind::Integer || parameter.kind == Kind::Vector;
    const std::string& name = parameter.isUniform() ? parameter.key : parameter.name;
    const auto pathOfRow = [&] {
        return studio.scene().qualified(species ? fmt::format("species.{}.{}", *species, name)
                                                : parameter.key);
    };
    const bool mayTrack = canHaveTrack(parameter) && studio.session.guest() == nullptr;
    const bool isTracked =
        mayTrack && !studio.scene().tracks.all().empty() && trackOf(studio.scene(), pathOfRow()) != nullptr;
    ui::beginRow(
        ui::Label::of(parameter.name),
        ui::Label("{}\n\n{}{}{}{}{}", parameter.help, parameter.key, *parameter.unit == 0 ? "" : ", in ",
                  parameter.unit, slides ? ". Ctrl-click to type." : "",
                  mayTrack ? "\nRight-click to animate it." : ""),
        ui::em(1.1F));
    const ImVec2 corner(ImGui::GetWindowPos().x, ImGui::GetCursorScreenPos().y);
    Edit edit = editOnceTyped(parameter, value, opened, studio.scene());
    const bool isClicked = ImGui::IsMouseClicked(ImGuiMouseButton_Right) && ImGui::IsWindowHovered() &&
                           ImGui::IsMouseHoveringRect(corner, ImGui::GetItemRectMax());
    const bool addsPoint = (isTracked && pointButton()) || (mayTrack && isClicked);
    if (!isTracked && value != opened && studio.session.guest() == nullptr && resetButton()) edit = opened;
    ImGui::PopID();
    if (addsPoint) return startTrack(studio, parameter, pathOfRow(), value);
    if (!edit || *edit == value) return;

    studio.attempt([&] {
        const auto* text = std::get_if<std::string>(&*edit);
        const std::string path = pathOfRow();
        if (parameter.kind == Kind::File && !text->empty())
            return studio.attach(parameter.placedAt(path), *text);
        SetValues set{{{path, *edit}}};
        // A rule's file can be chosen only once it is the model, so there must be one to start with.
        if (parameter.index == key::scene_model.index && *text == "rule" && !studio.scene().rule().rule)
            set.changes.push_back(assignment(key::rule_text, firstRule()));
        studio.submit(set);
    });
}

}  // namespace murmur
