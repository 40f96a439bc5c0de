#include "app/panels/tuning_tab.h"

#include "app/panels/parameter_row.h"
#include "app/window/widgets.h"
#include "base/text.h"
#include "import/meshes.h"
#include "scene/key_needs.h"
#include "source/scene_files.h"

namespace murmur {
namespace {

constexpr std::array kRelations = {key::species_flocks, key::species_ignores, key::species_flees,
                                   key::species_chases};
constexpr std::array<const char*, kMaxSpecies> kNewColors = {"#5fd4ff", "#ff6b6b", "#ffd166", "#7ee878",
                                                             "#cda0ff", "#ff96d7", "#ffffff", "#ff9a3c"};

}  // namespace

bool TuningTab::leads(const Parameter& parameter) const {
    const Scene& scene = editor_.scene();
    if (!parameter.is(mark::Lead) || isViewKey(parameter) || !hasRow(parameter, scene)) return false;
    if (parameter.index == key::flock_count.index) return true;
    if (!unmetNeed(parameter, scene, /*ofSpecies=*/true).empty()) return false;
    // Decide from the scene as opened, so that rows do not appear or vanish under the pointer.
    const Scene& opened = editor_.source().scene;
    if (parameter.is(mark::IfShape)) return opened.hasShape();
    return parameter.isOfModel || opened.value(parameter) != parameter.initial;
}

void TuningTab::showLeading() {
    for (const Parameter& parameter : parameters()) {
        if (leads(parameter))
            parameterRow(editor_, documents_, parameter,
                         {.namesGroup = !parameter.isOfModel && parameter.group != "flock"});
        if (parameter.index == key::flock_count.index) showUniforms(std::nullopt);
    }
    shell_.showRuleButton();
    ImGui::Dummy({0, ui::em(0.2F)});
}

void TuningTab::showGroup(std::string_view group, const char* title) {
    const auto belongs = [&](const Parameter& parameter) {
        return parameter.group == group && hasRow(parameter, editor_.scene()) && !leads(parameter);
    };
    if (std::ranges::none_of(parameters(), belongs) || !ui::section(title)) return;
    if (group == "world") showDimensions();
    if (group == "avoid" &&
        ui::button("Add a mesh…",
                   "An OBJ, glTF, STL or PLY file as an obstacle. The tools move and erase it.",
                   ui::partOfLine(1)))
        documents_.fileRequest = {"Choose obstacle.mesh",
                                  {kMeshExtensions.begin(), kMeshExtensions.end()},
                                  [this](const Path& file) { addMeshObstacle(file); }};
    for (const Parameter& parameter : parameters()) {
        if (belongs(parameter)) parameterRow(editor_, documents_, parameter);
    }
}

void TuningTab::showUniforms(std::optional<std::size_t> species) {
    if (editor_.scene().program() == nullptr) return;
    for (const Parameter& uniform : editor_.scene().uniformKeys())
        parameterRow(editor_, documents_, uniform, {species});
}

void TuningTab::showMatches(std::string_view wanted) {
    std::string_view group;
    for (const Parameter& uniform : editor_.scene().uniformKeys()) {
        if (!applies(uniform, editor_.scene()) || lowercase(uniform.key).find(wanted) == std::string::npos)
            continue;
        if (group.empty()) ui::heading("Rule");
        group = uniform.group;
        parameterRow(editor_, documents_, uniform);
    }
    for (const Parameter& parameter : parameters()) {
        if (!hasRow(parameter, editor_.scene()) || parameter.key.find(wanted) == std::string::npos) continue;
        if (group != parameter.group) ui::heading(ui::Label::of(parameter.group));
        group = parameter.group;
        parameterRow(editor_, documents_, parameter);
    }
    if (group.empty()) ui::note("No key of this scene has that in its name.");
}

void TuningTab::show() {
    ui::prepareNext("Search", -1);
    ImGui::InputTextWithHint("##search", "Search the keys", search_.data(), search_.size());
    if (search_[0] != 0) {
        std::string wanted = lowercase(trimmed(search_.data()));
        std::ranges::replace(wanted, ' ', '_');
        return showMatches(wanted);
    }
    showLeading();
    showGroup(editor_.scene().model().name,
              editor_.scene().model().isUsersRule ? "The rule's file" : "More rules");
    if (editor_.scene().model().hasSpecies && ui::section("Species")) showSpecies();
    if (editor_.scene().hasCells()) showGroup("cells", "Cells");
    showGroup("terrain", "Terrain");
    showGroup("shape", "Shape");
    showGroup("food", "Food");
    showGroup("wind", "Wind");
    showGroup("avoid", "Obstacles");
    showGroup("world", "World");
    showGroup("flock", "Start and crowds");
    showGroup("scene", "Model and seed");
}

void TuningTab::showDimensions() {
    bool deep = editor_.scene().dimensions() == 3;
    ui::beginRow("3D",
                 "Switches between two and three dimensions, and restarts. Obstacles, events and tracks are "
                 "left behind.");
    if (!ImGui::Checkbox("##3D", &deep)) return;
    Scene scene = editor_.scene();
    const Point size = scene.size();
    for (const Parameter& parameter : parameters()) {
        if (parameter.kind == Kind::Vector && !parameter.belongsToItem())
            scene.set(parameter, parameter.initial);
    }
    scene.set(key::world_size,
              deep ? Vector{size[0], std::max(size[1] / 3, 0.01), size[1]} : Vector{size[0], size[2]});
    scene.set(key::flock_start_file, "");
    const bool losesSome =
        !scene.obstacles.empty() || !scene.events.all().empty() || !scene.tracks.all().empty();
    scene.obstacles.clear();
    scene.events = {};
    scene.tracks = {};
    if (!editor_.submit(LoadScene{scene, true})) return;
    editor_.history.nameGesture(deep ? "the switch to 3D" : "the switch to 2D");
    if (losesSome) editor_.messages.say("obstacles, events and tracks are left behind; Ctrl-Z goes back");
}

void TuningTab::showRelation(std::size_t index, std::size_t other) {
    const Scene& scene = editor_.scene();
    const auto namesOther = [&](const std::string& name) { return scene.findSpecies(name) == other; };
    key::ListKey present =
        index == other || scene.model().seesEverySpecies ? key::species_flocks : key::species_ignores;
    for (const key::ListKey list : kRelations) {
        if (std::ranges::any_of(scene.species[index][list], namesOther)) present = list;
    }
    ui::beginRow(ui::Label("Toward {}", scene.speciesName(other)),
                 "What it does when that species is in sight.", ui::em(1.1F));
    if (!ImGui::BeginCombo(ui::Label("##toward{}", other), ui::Label("{}", parameterOf(present).name)))
        return;
    // For a rule, a species is only visible or ignored; the rule's code decides the rest.
    for (const key::ListKey chosen :
         std::span(kRelations).first(scene.model().seesEverySpecies ? 2 : kRelations.size())) {
        if (!ImGui::Selectable(ui::Label("{}", parameterOf(chosen).name), chosen.index == present.index))
            continue;
        SetValues set;
        for (const key::ListKey list : kRelations) {
            Names names = scene.species[index][list];
            std::erase_if(names, namesOther);
            if (list.index == chosen.index) names.push_back(scene.speciesName(other));
            set.changes.push_back({fmt::format("species.{}.{}", index, parameterOf(list).name), names});
        }
        editor_.submit(set);
    }
    ImGui::EndCombo();
}

void TuningTab::addMeshObstacle(const Path& file) {
    constexpr double kRadiusInWorlds = 0.2;
    const Attach mesh = attachFile(parameterOf(key::obstacle_mesh), file, editor_.notify());
    Scene scene = editor_.scene();
    Settings& keys = scene.obstacles.emplace_back();
    keys.set(parameterOf(key::obstacle_mesh), mesh.file.value);
    keys.set(key::obstacle_radius, kRadiusInWorlds * std::min(scene.size()[0], scene.size()[1]));
    scene.attachments[keys[key::obstacle_mesh]] = mesh.content;
    editor_.history.submit(LoadScene{scene, false});
    editor_.history.nameGesture("adding a mesh");
    documents_.noteRead(parameterOf(key::obstacle_mesh), file);
}

void TuningTab::addSpecies() {
    editor_.attempt([&] {
        Scene scene = editor_.scene();
        if (scene.species.empty()) scene.species.emplace_back().set(key::species_count, scene.count());
        Settings& added = scene.species.emplace_back();
        added.set(key::species_count, std::max(scene.count() / 10, 10U));
        added.set(key::species_color, kNewColors[scene.species.size() - 1]);
        scene.countSpecies();
        editor_.history.submit(LoadScene{scene, false});
        editor_.history.nameGesture("adding a species");
    });
}

void TuningTab::showSpecies() {
    for (std::size_t index = 0; index < editor_.scene().species.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::TreeNodeEx(ui::Label("{}###species", editor_.scene().speciesName(index)),
                              ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
            for (const Parameter& parameter : parameters()) {
                if (parameter.group == "species" && parameter.kind != Kind::List &&
                    applies(parameter, editor_.scene()))
                    parameterRow(editor_, documents_, parameter, {index});
            }
            for (std::size_t other = 0; other < editor_.scene().species.size(); ++other)
                showRelation(index, other);
            for (const Parameter& parameter : parameters()) {
                if (parameter.isOfModel && parameter.fitsIn("species") && applies(parameter, editor_.scene()))
                    parameterRow(editor_, documents_, parameter, {index});
            }
            showUniforms(index);
        }
        ImGui::PopID();
    }
    if (editor_.scene().species.size() < kMaxSpecies && ui::button("Add a species", "", ui::partOfLine(1)))
        addSpecies();
}

}  // namespace murmur
