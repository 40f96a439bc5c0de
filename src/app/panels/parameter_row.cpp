#include "app/panels/parameter_row.h"

#include "app/panels/number_list_editor.h"
#include "app/window/widgets.h"
#include "base/text.h"
#include "import/meshes.h"
#include "scene/builtin.h"
#include "scene/directing.h"
#include "scene/key_needs.h"
#include "scene/scene.h"

namespace murmur {
namespace {

using Edit = std::optional<Value>;

/// The width reserved for a reset button or a track's marker, in lines of text.
constexpr float kMarkWidth = 1.1F;

bool hasSlider(const Parameter& parameter) {
    const bool isName = parameter.index == key::scene_seed.index || parameter.index == key::view_follow.index;
    return parameter.kind == Kind::Number || (parameter.kind == Kind::Integer && !isName);
}

Edit editNumber(const Parameter& parameter, const Value& value, const Value& opened) {
    if (!hasSlider(parameter)) {
        std::int64_t whole = std::get<std::int64_t>(value);
        return ImGui::InputScalar("##", ImGuiDataType_S64, &whole) ? Edit(whole) : std::nullopt;
    }
    double number = asNumber(value).value();
    if (!ui::slider(number, Slider(parameter, asNumber(opened).value()))) return std::nullopt;
    return parameter.conformed(number).value_or(number);
}

Edit editChoice(const Parameter& parameter, const std::string& present) {
    Edit edit;
    if (!ImGui::BeginCombo("##", present.c_str())) return edit;
    for (const std::string& choice : parameter.choices) {
        if (ImGui::Selectable(choice.c_str(), choice == present)) edit = choice;
        ui::nameLast(choice);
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

Edit editIdOrSpecies(const Value& value) {
    const auto* name = std::get_if<std::string>(&value);
    const Edit typed = editText(name != nullptr ? *name : toToml(value));
    if (!typed) return std::nullopt;
    const std::string_view text = trimmed(std::get<std::string>(*typed));
    const std::optional<double> id = text.empty() ? -1 : parseNumber(text);
    return id ? Value(*id) : Value(std::string(text));
}

Edit editColors(Names colors, const Scene& scene) {
    const Names before = colors;
    const float side = ImGui::GetFrameHeight();
    const float left = ImGui::GetCursorPosX();
    const float right = left + ImGui::CalcItemWidth();
    const auto moveOn = [&] {
        ImGui::SameLine(0, ui::em(0.12F));
        if (ImGui::GetCursorPosX() + side <= right) return;
        ImGui::NewLine();
        ImGui::SetCursorPosX(left);
    };
    for (std::size_t index = 0; index < colors.size(); ++index) {
        Rgb color = parseColor(colors[index]).value();
        if (ImGui::ColorEdit3(ui::Label("##{}", index), color.data(),
                              ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions))
            colors[index] = colorText(color);
        moveOn();
    }
    if (before.empty()) {
        const bool starts = ui::button("Mix your own", "Starts from the palette's colours.", right - left);
        for (int stop = 0; starts && stop <= 4; ++stop)
            colors.push_back(colorText(paletteColor(scene, static_cast<float>(stop) / 4)));
    } else {
        if (ui::button("-", "Takes off the last colour.", side)) colors.pop_back();
        moveOn();
        if (ui::button("+", "Adds a colour.", side)) colors.push_back(before.back());
    }
    return colors != before ? Edit(colors) : std::nullopt;
}

Edit editVector(const Parameter& parameter, const Vector& vector, const Scene& scene) {
    Point point = vector.orElse(scene.automaticVector(parameter).numbers);
    const auto speed =
        static_cast<float>(parameter.group == "wind" ? typicalSpeedOf(scene) / 100 : scene.size()[0] / 500);
    const Range& allowed = parameter.allowed;
    const bool changed =
        ImGui::DragScalarN("##", ImGuiDataType_Double, point.data(), scene.dimensions(), speed, &allowed.low,
                           &allowed.high, speed < 0.5 ? "%.2f" : "%.0f");
    return changed ? Edit(Vector::of(point, scene.dimensions())) : std::nullopt;
}

Edit editValue(const Parameter& parameter, const Value& value, const Value& opened, const Scene& scene) {
    if (parameter.is(mark::OrSpecies)) return editIdOrSpecies(value);
    switch (parameter.kind) {
        case Kind::Number:
        case Kind::Integer:
            return editNumber(parameter, value, opened);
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
        case Kind::Numbers: {
            NumberList list = std::get<NumberList>(value);
            return editNumberList(parameter, list, scene) ? Edit(list) : std::nullopt;
        }
        case Kind::Colors:
            return editColors(std::get<Names>(value), scene);
        default:
            return editText(std::get<std::string>(value));
    }
}

/// Reports a typed value only when the typing ends, so that typing 5000 does not first apply 5.
Edit editOnceTyped(const Parameter& parameter, const Value& value, const Value& opened, const Scene& scene) {
    // Only one widget can have the keyboard focus, so one draft is enough.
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

/// The small button at the end of a row. The caller draws its icon.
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

/// A track cannot interpolate from an unset vector, so this first sets it to its automatic value.
void startTrack(Editor& editor, const Parameter& parameter, const std::string& path, const Value& value) {
    if (value == Value(Vector()))
        editor.submit(SetValues{{{path, editor.scene().automaticVector(parameter)}}});
    editor.addPoint(path);
}

Names extensionsFor(const Parameter& parameter) {
    if (parameter.name == "mesh") return {kMeshExtensions.begin(), kMeshExtensions.end()};
    if (parameter.index == key::flock_start_file.index) return {".csv", ".tsv", ".txt"};
    if (parameter.index == key::rule_file.index) return {".glsl"};
    if (parameter.index == key::shape_font.index) return {".ttf", ".otf", ".ttc"};
    return {kPictureExtensions.begin(), kPictureExtensions.end()};
}

/// `placed` has the key's full path. This returns an edit only to clear the file; the browser sets a new one.
Edit editFile(const Editor& editor, Documents& documents, const Parameter& placed,
              const std::string& present) {
    const float side = ImGui::GetFrameHeight();
    const float width = ImGui::CalcItemWidth() - (present.empty() ? 0 : side + ui::em(0.12F));
    if (ui::button(present.empty() ? "Browse…###file" : "###file", editor.messages.reword(present).c_str(),
                   width)) {
        documents.fileRequest = {"Choose " + placed.key, extensionsFor(placed),
                                 [&documents, placed](const Path& file) { documents.attach(placed, file); }};
    }
    if (present.empty()) return std::nullopt;
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ui::clippedText({ImGui::GetItemRectMin().x + padding.x, ImGui::GetItemRectMin().y + padding.y},
                    width - 2 * padding.x, ImGui::GetColorU32(ImGuiCol_Text),
                    Path(present).filename().string());
    ImGui::SameLine(0, ui::em(0.12F));
    return ui::button("×", "Does without it.", side) ? Edit(std::string()) : std::nullopt;
}

ui::Label labelOf(const Parameter& parameter, const RowOptions& options) {
    if (parameter.index == key::view_color.index) return ui::Label("Color by");
    if (parameter.index == key::view_colors.index) return ui::Label("Own colors");
    return ui::Label::of(options.namesGroup ? fmt::format("{} {}", parameter.group, parameter.name)
                                            : parameter.name);
}

std::string helpFor(const Parameter& parameter, const std::string& need, bool mayTrack) {
    std::string help = fmt::format("{}\n\n{}", parameter.help, parameter.key);
    if (*parameter.unit != 0) help += fmt::format(", in {}", parameter.unit);
    if (!need.empty()) help += fmt::format("\nIt has no effect without {}.", need);
    if (hasSlider(parameter)) help += "\nClick the number to type one.";
    if (parameter.kind == Kind::Vector || (parameter.kind == Kind::Numbers && !parameter.uniform->isColor))
        help += "\nDrag a number, or Ctrl-click to type one.";
    if (mayTrack) help += "\nRight-click to animate it.";
    return help;
}

void carryOutEdit(Editor& editor, Documents& documents, const Parameter& placed, const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (placed.kind == Kind::File && !text->empty()) return documents.attach(placed, *text);
    SetValues set{{{placed.key, value}}};
    // A rule file can be chosen only once the model is "rule", so supply a starter rule.
    if (placed.index == key::scene_model.index && *text == "rule" && !editor.scene().rule().rule)
        set.changes.push_back(assignment(key::rule_text, firstRule()));
    editor.submit(set);
}

const Value& valueIn(const Scene& scene, const Parameter& parameter, std::optional<std::size_t> species) {
    return species ? scene.keysOf(*species).holderOf(parameter).value(parameter) : scene.value(parameter);
}

}  // namespace

bool hasRow(const Parameter& parameter, const Scene& scene) {
    return !parameter.belongsToItem() && parameter.group != "pointer" &&
           parameter.index != key::scene_format.index && parameter.kind != Kind::Rule &&
           applies(parameter, scene);
}

void parameterRow(Editor& editor, Documents& documents, const Parameter& parameter,
                  const RowOptions& options) {
    const Scene& scene = editor.scene();
    const std::optional<std::size_t> species = options.species;
    const Value& value = valueIn(scene, parameter, species);
    const Value& opened = valueIn(editor.source().scene, parameter, species);
    const std::string& name = parameter.isUniform() ? parameter.key : parameter.name;
    const std::string path =
        species ? scene.qualified(fmt::format("species.{}.{}", *species, name)) : parameter.key;
    const bool isOwn = editor.session.guest() == nullptr;
    const bool mayTrack = canHaveTrack(parameter) && isOwn;
    const bool isTracked = trackOf(scene, path) != nullptr;
    const std::string need = unmetNeed(parameter, scene, species.has_value());
    const std::string_view word = isTracked ? "track" : species ? "" : overriderOf(parameter, scene);

    ImGui::PushID(parameter.key.c_str());
    ImGui::PushStyleColor(ImGuiCol_Text,
                          ImGui::GetStyleColorVec4(need.empty() ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ui::beginRow(labelOf(parameter, options), helpFor(parameter, need, mayTrack).c_str(),
                 ui::em(kMarkWidth + (hasSlider(parameter) ? ui::kNumberWidth : 0)), word);
    ImGui::PopStyleColor();
    Edit edit = parameter.kind == Kind::File
                    ? editFile(editor, documents, parameter.placedAt(path), std::get<std::string>(value))
                    : editOnceTyped(parameter, value, opened, scene);
    const bool isClicked = ImGui::IsMouseClicked(ImGuiMouseButton_Right) && ImGui::IsWindowHovered() &&
                           ImGui::IsMouseHoveringRect(corner, ImGui::GetItemRectMax());
    const bool addsPoint = mayTrack && ((isTracked && pointButton()) || isClicked);
    if (!isTracked && value != opened && isOwn && resetButton()) edit = opened;
    ImGui::PopID();
    if (addsPoint) return startTrack(editor, parameter, path, value);
    if (edit && *edit != value)
        editor.attempt([&] { carryOutEdit(editor, documents, parameter.placedAt(path), *edit); });
}

}  // namespace murmur
