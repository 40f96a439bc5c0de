#include "scene/key_needs.h"

namespace murmur {
namespace {

struct Need {
    mark::Mark mark;
    const char* what;  ///< In this text, {food} stands for the model's food weight key.
    bool (*isMet)(const Scene&);
    const char* overrider = nullptr;  ///< If another key must be unset, this is a short name for that key.
};

bool hasHeightmap(const Scene& scene) {
    return !scene[key::terrain_image].empty();
}

bool hasTerrain(const Scene& scene) {
    const std::string& style = scene[key::view_terrain];
    const bool isDrawn =
        style != "hidden" && (style != "auto" || (hasHeightmap(scene) && scene.dimensions() == 2));
    return isDrawn || scene.uses(FEATURE_GROUND | FEATURE_SLOPE);
}

bool anySpeciesLists(const Scene& scene, key::ListKey list) {
    return std::ranges::any_of(scene.species, [&](const Settings& own) { return !own[list].empty(); });
}

const Parameter& foodWeightOf(const Scene& scene) {
    return parameterOf(scene.model().foodWeight.value_or(key::food_weight));
}

constexpr std::array<Need, 10> kNeedsToApply = {{
    {mark::In2D, "a 2D world", [](const Scene& scene) { return scene.dimensions() == 2; }},
    {mark::In3D, "a 3D world", [](const Scene& scene) { return scene.dimensions() == 3; }},
    {mark::WithNeighbors, "a model with neighbours", [](const Scene& scene) { return scene.hasNeighbors(); }},
    {mark::WithSpecies, "[[species]]", [](const Scene& scene) { return !scene.species.empty(); }},
    {mark::WithFood, "a model that seeks food",
     [](const Scene& scene) { return scene.model().foodWeight || scene.uses(FEATURE_FOOD); }},
    {mark::WithFoodWeight, "a built-in model; a rule weighs world.food for itself",
     [](const Scene& scene) { return scene.model().foodWeight.has_value(); }},
    {mark::WithFoodWeight, "another model; this one has {food}",
     [](const Scene& scene) { return foodWeightOf(scene).index == key::food_weight.index; }},
    {mark::WithSlope, "a built-in model that heeds slopes",
     [](const Scene& scene) { return scene.model().heedsSlope; }},
    {mark::WithCells, "a rule with a struct Cell", [](const Scene& scene) { return scene.hasCells(); }},
    {mark::WithLife, "a rule that calls die, hatch or eat",
     [](const Scene& scene) { return scene.hasLife(); }},
}};

constexpr std::array<Need, 28> kNeedsToAct = {{
    {mark::IfStartBox, "flock.start = \"box\"",
     [](const Scene& scene) { return scene[key::flock_start] == "box"; }},
    {mark::IfStartSheet, "flock.start = \"sheet\"",
     [](const Scene& scene) { return scene[key::flock_start] == "sheet"; }},
    {mark::IfNoStartFile, "a flock without flock.start_file",
     [](const Scene& scene) { return scene[key::flock_start_file].empty(); }, "file"},
    {mark::IfFleeing, "a species that flees another",
     [](const Scene& scene) { return anySpeciesLists(scene, key::species_flees); }},
    {mark::IfChasing, "a species that chases another",
     [](const Scene& scene) { return anySpeciesLists(scene, key::species_chases); }},
    {mark::IfPerching, "boids that perch", [](const Scene& scene) { return scene.uses(FEATURE_PERCH); }},
    {mark::IfHeightmap, "a terrain.image", hasHeightmap},
    {mark::IfNoHeightmap, "terrain without terrain.image",
     [](const Scene& scene) { return !hasHeightmap(scene); }, "image"},
    {mark::IfTerrain, "a terrain.weight, a terrain.height or view.terrain", hasTerrain},
    {mark::IfFood, "a {food}", [](const Scene& scene) { return scene.uses(FEATURE_FOOD); }},
    {mark::IfStillFood, "food.path = \"still\"",
     [](const Scene& scene) { return scene[key::food_path] == "still"; }, "path"},
    {mark::IfSoftEdges, "world.edges = \"soft\"",
     [](const Scene& scene) { return scene.uses(FEATURE_SOFT); }},
    {mark::IfCurl, "a wind.curl", [](const Scene& scene) { return scene.uses(FEATURE_CURL); }},
    {mark::IfWallImage, "an avoid.image",
     [](const Scene& scene) { return !scene[key::avoid_image].empty(); }},
    {mark::IfAvoiding, "obstacles, an avoid.image or a terrain.height",
     [](const Scene& scene) { return scene.uses(FEATURE_OBSTACLES | FEATURE_GROUND); }},
    {mark::IfPointer, "a pointer.weight",
     [](const Scene& scene) {
         return scene.uses(FEATURE_POINTER) || (scene.program() != nullptr && scene.program()->readsPointer);
     }},
    {mark::IfShape, "a shape.text, shape.image or shape.mesh",
     [](const Scene& scene) { return scene.hasShape(); }},
    {mark::IfShapeText, "a shape.text", [](const Scene& scene) { return !scene[key::shape_text].empty(); }},
    {mark::IfShapeImage, "a shape.image",
     [](const Scene& scene) { return !scene[key::shape_image].empty(); }},
    {mark::IfShapeMesh, "a shape.mesh", [](const Scene& scene) { return !scene[key::shape_mesh].empty(); }},
    {mark::IfNoOwnColors, "a scene without view.colors",
     [](const Scene& scene) { return scene[key::view_colors].empty(); }, "own colors"},
    {mark::IfGlow, "a view.glow", [](const Scene& scene) { return scene[key::view_glow] > 0; }},
    {mark::IfShutter, "a view.shutter", [](const Scene& scene) { return scene[key::view_shutter] > 0; }},
    {mark::IfTint, "view.palette = \"tint\"",
     [](const Scene& scene) { return scene[key::view_palette] == "tint"; }},
    {mark::IfTrails, "view.trails", [](const Scene& scene) { return scene[key::view_trails] != "off"; }},
    {mark::IfFadingTrails, "view.trails = \"fading\"",
     [](const Scene& scene) { return scene[key::view_trails] == "fading"; }},
    {mark::IfLinks, "a view.links", [](const Scene& scene) { return scene[key::view_links] > 0; }},
    {mark::IfFreeCamera, "a camera that neither follows nor tracks",
     [](const Scene& scene) { return !scene.followsBoid() && !scene[key::view_track]; }, "follow"},
}};

const Need* firstUnmet(std::span<const Need> needs, const Parameter& parameter, const Scene& scene) {
    const auto found = std::ranges::find_if(
        needs, [&](const Need& need) { return parameter.is(need.mark) && !need.isMet(scene); });
    return found == needs.end() ? nullptr : &*found;
}

bool isOfAnotherModel(const Parameter& parameter, const Scene& scene) {
    return parameter.isOfModel && parameter.group != scene.model().name;
}

}  // namespace

bool applies(const Parameter& parameter, const Scene& scene) {
    return !isOfAnotherModel(parameter, scene) && firstUnmet(kNeedsToApply, parameter, scene) == nullptr;
}

std::string unmetNeed(const Parameter& parameter, const Scene& scene, bool ofSpecies) {
    if (isOfAnotherModel(parameter, scene)) return fmt::format("model = \"{}\"", parameter.group);
    if (parameter.index == key::food_position.index && scene[key::flock_start] == "sheet") return "";
    const Need* need = firstUnmet(kNeedsToApply, parameter, scene);
    if (need == nullptr) need = firstUnmet(kNeedsToAct, parameter, scene);
    if (need != nullptr)
        return fmt::format(fmt::runtime(need->what), fmt::arg("food", foodWeightOf(scene).key));
    const auto overrides = [&](const Settings& own) { return own.has(parameter); };
    if (!ofSpecies && !scene.species.empty() && std::ranges::all_of(scene.species, overrides))
        return "a species without a value of its own";
    return "";
}

std::string_view overriderOf(const Parameter& parameter, const Scene& scene) {
    const auto is = [&](auto key) { return parameter.index == key.index; };
    const auto anySpeciesSets = [&](auto key) {
        const Parameter& own = parameterOf(key);
        return std::ranges::any_of(scene.species,
                                   [&](const Settings& keys) { return keys.value(own) != own.initial; });
    };
    if (is(key::view_palette) || is(key::view_colors) || is(key::view_tint)) {
        if (scene.isColoredByRule()) return "rule";
        if (scene[key::view_color] == "picture" && !scene[key::shape_image].empty()) return "picture";
        if (scene[key::view_color] == "id" && anySpeciesSets(key::species_color)) return "species";
    }
    if (is(key::view_size) && anySpeciesSets(key::species_size)) return "species";
    if (is(key::view_shape) && anySpeciesSets(key::species_shape)) return "species";
    if (is(key::view_mesh) && anySpeciesSets(key::species_mesh)) return "species";
    if (is(key::view_shape) && scene.dimensions() == 3 && !scene[key::view_mesh].empty()) return "mesh";
    if (is(key::view_track) && scene.followsBoid()) return "follow";
    if (is(key::food_position) && scene[key::view_food_at_pointer]) return "pointer";
    if (std::ranges::any_of(scene.species, [&](const Settings& own) { return own.has(parameter); }))
        return "species";
    for (const Need& need : kNeedsToAct) {
        if (need.overrider != nullptr && parameter.is(need.mark) && !need.isMet(scene)) return need.overrider;
    }
    return "";
}

}  // namespace murmur
