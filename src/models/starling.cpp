// Computes the starling model's shader constants: how far the birds roam, and which one the hunters chase.
#include "scene/scene.h"

namespace murmur {
namespace {

// The model's shaders read StepConstants::modelValues at these indices.
constexpr int kCubeRootOfCount = 0;
constexpr int kHuntPhase = 1;

}  // namespace

void describeFlockSize(const Scene& scene, StepConstants& constants) {
    constants.modelValues[kCubeRootOfCount] = flushedToZero(cubeRoot(scene.count()));
}

/// Restricts the flock totals to the quarry, so that a hunter can find it without a long-range search.
void chooseQuarry(const Scene& scene, std::uint64_t step, const SpeciesAt& speciesAt,
                  StepConstants& constants) {
    unsigned hunted = 0;
    double seconds = HUGE_VAL;
    for (std::size_t species = 0; species < scene.species.size(); ++species) {
        const unsigned chases = scene.relationsOf(species).chases;
        hunted |= chases;
        if (chases != 0) seconds = std::min(seconds, scene.keysOf(species)[key::starling_stoop_interval]);
    }
    const Headcount counts = scene.headcount();
    Headcount prey{};
    for (std::size_t species = 0; species < prey.size(); ++species)
        prey[species] = (hunted >> species & 1) != 0 ? counts[species] : 0;
    if (totalOf(prey) == 0) return;

    const std::uint64_t steps = std::max(std::llround(seconds * scene[key::world_rate]), 1LL);
    constants.modelValues[kHuntPhase] =
        static_cast<float>(static_cast<double>(step % steps) / static_cast<double>(steps));
    RandomStream random(scene.seed(), RandomStream::Use::Quarry, step / steps);
    auto rank = static_cast<std::uint32_t>(random.fraction() * totalOf(prey));
    std::uint32_t index = 0;
    std::uint32_t species = 0;
    for (; rank >= prey[species]; ++species) {
        rank -= prey[species];
        index += counts[species];
    }
    index += rank;
    // A run starts with its species in order. Once they are mixed, the next boid of that species is taken.
    while (scene.rulesVersion >= 3 && speciesAt(index) != species) index = (index + 1) % totalOf(counts);
    constants.talliedTag = tagOf(index, species);
}

}  // namespace murmur
