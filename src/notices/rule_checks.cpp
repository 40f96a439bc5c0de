// These checks cover a user's rule.
#include "base/text.h"
#include "notices/checks.h"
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

std::string checkSpeciesOfRule(const Scene& scene) {
    if (!scene.ruleChoosesSpecies() || scene.speciesCount() > 1) return "";
    return "the rule sets self.species, but the scene has one species, so it stays 0; name the rule in a "
           "scene "
           "that has a [[species]] for each, where a count may be 0";
}

}  // namespace murmur
