#include "scene/key_needs.h"

namespace murmur {
namespace {

struct Need {
    std::vector<std::string_view> keys;  ///< Whole keys, or groups.
    const char* what;
    bool (*isMet)(const Scene&);
};

bool hasHeightmap(const Scene& scene) {
    return !scene[key::terrain_image].empty();
}

bool hasTerrain(const Scene& scene) {
    const std::string& style = scene[key::view_terrain];
    const bool isDrawn =
        style != "hidden" && (style != "auto" || (hasHeightmap(scene) && scene.dimensions() == 2));
    return isDrawn || scene.groundHeight() > 0 ||
           (scene.heedsFoodAndSlope() && scene[key::terrain_weight] != 0);
}

bool anySpeciesLists(const Scene& scene, key::ListKey list) {
    return std::ranges::any_of(scene.species, [&](const Settings& kind) { return !kind[list].empty(); });
}

/// Without these a key has no place in the scene.
const std::vector<Need>& needsOfKind() {
    static const std::vector<Need> needs = {
        {{"steer.flee", "steer.chase"},
         "[[species]]",
         [](const Scene& scene) { return !scene.species.empty(); }},
        {{"food", "terrain.weight", "view.food_at_pointer"},
         "the steer or forage model",
         [](const Scene& scene) { return scene.heedsFoodAndSlope(); }},
        {{"flock.crowd_limit"},
         "a model with neighbours",
         [](const Scene& scene) { return scene.model() != Model::Forage; }},
        {{"terrain.height", "view.mesh", "view.horizon", "view.yaw", "view.pitch"},
         "a 3D world",
         [](const Scene& scene) { return scene.dimensions() == 3; }},
        {{"view.outline"}, "a 2D world", [](const Scene& scene) { return scene.dimensions() == 2; }}};
    return needs;
}

/// Without these a key waits for another to be set.
const std::vector<Need>& needsOfValue() {
    static const std::vector<Need> needs = {
        {{"flock.start_min", "flock.start_max"},
         "flock.start = \"box\"",
         [](const Scene& scene) { return scene[key::flock_start] == "box"; }},
        {{"flock.count", "flock.start", "flock.start_min", "flock.start_max"},
         "a flock without flock.start_file",
         [](const Scene& scene) { return scene[key::flock_start_file].empty(); }},
        {{"steer.flee"},
         "a species that flees another",
         [](const Scene& scene) { return anySpeciesLists(scene, key::species_flees); }},
        {{"steer.chase"},
         "a species that chases another",
         [](const Scene& scene) { return anySpeciesLists(scene, key::species_chases); }},
        {{"roost.perch_time", "roost.perch_variation", "roost.takeoff_speed"},
         "roost.perch",
         [](const Scene& scene) { return scene[key::roost_perch]; }},
        {{"terrain.encoding", "terrain.stretch", "terrain.smoothing"}, "a terrain.image", hasHeightmap},
        {{"terrain.noise_scale", "terrain.octaves"},
         "terrain without terrain.image",
         [](const Scene& scene) { return !hasHeightmap(scene); }},
        {{"terrain.noise_scale", "terrain.octaves", "terrain.image", "terrain.invert"},
         "a terrain.weight, a terrain.height or view.terrain",
         hasTerrain},
        {{"food.position", "food.path", "view.food_at_pointer"},
         "a food.weight",
         [](const Scene& scene) { return scene[key::food_weight] != 0; }},
        {{"food.position"},
         "food.path = \"still\"",
         [](const Scene& scene) { return scene[key::food_path] == "still"; }},
        {{"world.edge_push"},
         "world.edges = \"soft\"",
         [](const Scene& scene) { return scene.edges() == Edges::Soft; }},
        {{"wind.scale", "wind.change"},
         "a wind.curl",
         [](const Scene& scene) { return scene[key::wind_curl] != 0; }},
        {{"avoid.invert"},
         "an avoid.image",
         [](const Scene& scene) { return !scene[key::avoid_image].empty(); }},
        {{"avoid.distance", "avoid.turn"},
         "obstacles, an avoid.image or a terrain.height",
         [](const Scene& scene) {
             return !scene.obstacles.empty() || !scene[key::avoid_image].empty() || scene.groundHeight() > 0;
         }},
        {{"pointer.position", "pointer.radius"},
         "a pointer.weight",
         [](const Scene& scene) { return scene[key::pointer_weight] != 0; }},
        {{"view.tint"},
         "view.palette = \"tint\"",
         [](const Scene& scene) { return scene[key::view_palette] == "tint"; }},
        {{"view.trail_opacity", "view.trail_width"},
         "view.trails",
         [](const Scene& scene) { return scene[key::view_trails] != "off"; }},
        {{"view.trail_length"},
         "view.trails = \"fading\"",
         [](const Scene& scene) { return scene[key::view_trails] == "fading"; }},
        {{"view.follow"},
         "a boid with that id",
         [](const Scene& scene) { return scene[key::view_follow] < scene.count(); }},
        {{"view.center"}, "a camera that neither follows nor tracks", [](const Scene& scene) {
             return scene[key::view_follow] < 0 && !scene[key::view_track];
         }}};
    return needs;
}

const Need* firstUnmet(const std::vector<Need>& needs, const Parameter& parameter, const Scene& scene) {
    const auto names = [&](std::string_view key) { return key == parameter.key || key == parameter.group; };
    for (const Need& need : needs) {
        if (std::ranges::any_of(need.keys, names) && !need.isMet(scene)) return &need;
    }
    return nullptr;
}

bool isOfAnotherModel(const Parameter& parameter, const Scene& scene) {
    return parameter.group != scene[key::scene_model] &&
           std::ranges::count(parameterOf(key::scene_model).choices, parameter.group) > 0;
}

}  // namespace

bool applies(const Parameter& parameter, const Scene& scene) {
    return !isOfAnotherModel(parameter, scene) && firstUnmet(needsOfKind(), parameter, scene) == nullptr;
}

std::string unmetNeed(const Parameter& parameter, const Scene& scene, bool ofSpecies) {
    if (isOfAnotherModel(parameter, scene)) return fmt::format("model = \"{}\"", parameter.group);
    if (const Need* need = firstUnmet(needsOfKind(), parameter, scene)) return need->what;
    if (const Need* need = firstUnmet(needsOfValue(), parameter, scene)) return need->what;
    const auto overrides = [&](const Settings& kind) { return kind.has(parameter); };
    if (!ofSpecies && !scene.species.empty() && std::ranges::all_of(scene.species, overrides))
        return "a species without a value of its own";
    return "";
}

}  // namespace murmur
