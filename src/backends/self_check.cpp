#include "backends/checks.h"

#include "base/embedded.h"
#include "cpu/backends.h"

namespace murmur {
namespace {

Scene plainScene(const Model& model, int dimensions, const SharedRule& rule) {
    Scene scene;
    scene.set(key::scene_model, std::string(model.name));
    if (model.isUsersRule) scene.set(key::rule_text, rule);
    if (scene.hasCells()) {
        const GreyImage photo{.width = 2,
                              .height = 2,
                              .pixels = GreyImage::Levels(4),
                              .colors = {0xFF102030, 0x80FF8000, 0x00C0FFEE, 0xFF336699}};
        scene.attachments["photo"] = std::make_shared<const Attachment>(photo);
        scene.assign({"rule.photo", "photo"});
        scene.set(key::flock_capacity, 600);
    }
    const double side = std::max({5 * reachOf(scene), 20 * typicalSpeedOf(scene), 1.0});
    scene.set(key::world_size, Vector::of({side, 0.7 * side, 0.8 * side}, dimensions));
    scene.set(key::flock_count, 300);
    return scene;
}

/// Changes each of the model's keys whose default would leave part of the model's code unused.
void activateModelKeys(Scene& scene) {
    for (const Parameter& parameter : parameters()) {
        if (parameter.group != scene.model().name) continue;
        if (parameter.kind == Kind::Flag) scene.set(parameter, true);
        if (parameter.kind == Kind::Choice) scene.set(parameter, parameter.choices.back());
        const auto* initial = std::get_if<double>(&parameter.initial);
        if (initial == nullptr) continue;
        if (*initial == 0) scene.set(parameter, 0.1 * parameter.slider.high);
        if (*initial == parameter.slider.high) scene.set(parameter, 0.7 * parameter.slider.high);
    }
}

Scene withEveryFeature(Scene scene) {
    const double side = scene.size()[0];
    activateModelKeys(scene);
    scene.set(key::world_edges, scene.dimensions() == 2 ? "bounce" : "soft");
    scene.set(key::flock_crowd_limit, 9);
    scene.set(key::food_weight, 0.5);
    scene.set(key::terrain_weight, 0.5);
    scene.set(key::terrain_noise_scale, 2 / side);
    scene.set(key::terrain_height, 0.2 * side);
    scene.set(key::wind_curl, 0.2 * typicalSpeedOf(scene));
    scene.set(key::pointer_weight, 0.1);
    scene.obstacles.emplace_back().set(key::obstacle_radius, 0.1 * side);
    Settings& moving = scene.obstacles.emplace_back();
    moving.set(key::obstacle_moving, true);
    moving.set(key::obstacle_center, scene[key::world_size]);
    moving.set(key::obstacle_radius, 0.2 * side);
    if (scene.dimensions() == 2 && scene.model().hasNeighbors()) scene.set(key::flock_nearest, 5);
    if (!scene.model().hasSpecies) return scene;
    scene.species.resize(2);
    scene.species[0].set(key::species_count, 270);
    scene.species[0].set(key::species_flees, Names{"1"});
    scene.species[1].set(key::species_count, 30);
    scene.species[1].set(key::species_chases, Names{"0"});
    return scene;
}

}  // namespace

std::array<SharedRule, 2> trialRules() {
    const auto compiled = [](const char* file) {
        return compileRule(std::string(findEmbedded(file).value()), file);
    };
    return {compiled("assets/trial_rule.glsl"), compiled("assets/trial_world.glsl")};
}

std::vector<Scene> scenesOfEveryModel() {
    const std::array<SharedRule, 2> rules = trialRules();
    std::vector<Scene> scenes;
    for (const Model& model : kModels) {
        for (const int dimensions : {2, 3}) {
            if (!model.worksIn(dimensions)) continue;
            scenes.push_back(plainScene(model, dimensions, rules[0]));
            scenes.push_back(withEveryFeature(scenes.back()));
            if (!model.isUsersRule) continue;
            const Scene living = plainScene(model, dimensions, rules[1]);
            scenes.push_back(dimensions == 2 ? living : withEveryFeature(living));
        }
    }
    return scenes;
}

std::optional<Difference> runSelfCheck(device::ShaderLibrary& shaders) {
    const GpuBackend gpu(std::make_shared<KernelCache>(shaders));
    for (const Scene& scene : scenesOfEveryModel()) {
        Simulation simulation(scene, makeReferenceBackend());
        if (auto difference = checkKernels(gpu, scene, simulation.inputs())) return difference;
    }
    return std::nullopt;
}

}  // namespace murmur
