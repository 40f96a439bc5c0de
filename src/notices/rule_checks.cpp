// These checks cover a user's rule.
#include "base/text.h"
#include "notices/checks.h"
#include "scene/directing.h"
#include "search/species_group.h"

namespace murmur {

std::string checkRelationsOfRule(const Scene& scene) {
    const auto hunts = [](const Settings& own) {
        return !own[key::species_flees].empty() || !own[key::species_chases].empty();
    };
    if (!scene.model().seesEverySpecies || std::ranges::none_of(scene.species, hunts)) return "";
    return "a species' flees and chases have no effect on a rule, which sees all that are not ignored; test "
           "other.species in gather";
}

std::string checkTextOfRule(const Scene& scene) {
    return scene.program() == nullptr ? "" : joined(scene.program()->notices, "\n");
}

std::string checkReachOfRule(const Scene& scene) {
    if (scene.program() == nullptr || !scene.program()->hasGather || reachOf(scene) > 0) return "";
    return "the rule's reach() is 0 or less, so no boid sees another and gather is never called";
}

/// A pasted shader's time step or clock came from its host, and nothing here sets it.
std::string checkUniformsOfRule(const Scene& scene) {
    Names unset;
    for (const Parameter& key : scene.uniformKeys()) {
        const auto setsIt = [&](const Settings& settings) { return settings.has(key); };
        if (key.kind == Kind::Number && !key.uniform->isInitialized && scene.value(key) == key.initial &&
            std::ranges::none_of(scene.species, setsIt) && trackOf(scene, key.key) == nullptr)
            unset.push_back(key.key);
    }
    if (unset.empty()) return "";
    return fmt::format("nothing gives {} a value, so the rule sees 0; add one where the uniform is declared",
                       joined(unset));
}

std::string checkPicturesOfRule(const Scene& scene) {
    for (const Parameter& key :
         scene.program() != nullptr ? scene.uniformKeys() : std::span<const Parameter>()) {
        if (key.kind == Kind::File && scene.value(key) == key.initial)
            return fmt::format("{} names no picture, so texture() gives zeros; set it to an image file",
                               key.key);
    }
    return "";
}

std::string checkWallsOfRule(const Scene& scene) {
    const bool looksPastWorld = scene[key::avoid_distance] > std::min(scene.size()[0], scene.size()[1]);
    if (scene.program() == nullptr || !scene.program()->readsWalls || !scene.uses(FEATURE_OBSTACLES) ||
        scene[key::avoid_turn] == 0 || !looksPastWorld)
        return "";
    return "boids also turn away from obstacles by themselves, from all over a world this small; set "
           "avoid.turn = 0 to leave that to the rule";
}

std::string checkSpeciesOfRule(const Scene& scene) {
    if (!scene.ruleChoosesSpecies() || scene.speciesCount() > 1) return "";
    return "the rule sets self.species, but the scene has one species, so it stays 0; name the rule in a "
           "scene that has a [[species]] for each, where a count may be 0";
}

}  // namespace murmur
