#include "step/quarry.h"

#include "base/portable_math.h"
#include "step/flock.h"

namespace murmur {

void describeQuarry(const Scene& scene, std::uint64_t step, StepInputs& inputs) {
    const std::optional<key::NumberKey> interval = scene.model().huntSeconds;
    if (!interval) return;
    unsigned hunted = 0;
    double seconds = HUGE_VAL;
    for (std::size_t species = 0; species < scene.species.size(); ++species) {
        const auto chases = static_cast<unsigned>(inputs.traits[key::species_chases.index][species]);
        hunted |= chases;
        if (chases != 0) seconds = std::min(seconds, scene.keysOf(species)[*interval]);
    }
    const auto preyOf = [&](std::uint32_t species) -> std::uint32_t {
        return (hunted >> species & 1) != 0 ? scene.species[species][key::species_count] : 0;
    };
    std::uint32_t prey = 0;
    for (std::uint32_t species = 0; species < scene.species.size(); ++species) prey += preyOf(species);
    if (prey == 0) return;

    const std::uint64_t steps = std::max(std::llround(seconds * scene[key::world_rate]), 1LL);
    inputs.constants.huntPhase =
        static_cast<float>(static_cast<double>(step % steps) / static_cast<double>(steps));
    RandomStream random(scene.seed(), RandomStream::Use::Quarry, step / steps);
    auto rank = static_cast<std::uint32_t>(random.fraction() * prey);
    // Species start in order of id. If spawning has since mixed them, a tag may be nobody's, and its turn is
    // missed.
    std::uint32_t first = 0;
    std::uint32_t species = 0;
    for (; rank >= preyOf(species); ++species) {
        rank -= preyOf(species);
        first += scene.species[species][key::species_count];
    }
    inputs.constants.quarryTag = tagOf(first + rank, species);
}

}  // namespace murmur
