// A model's functions that are too long for its .inl file. Each is defined in the .cpp file of that model's name.

/// The bits of each of a rule's uniforms.
using UniformWords = std::array<std::uint32_t, rule::kMostUniforms>;
UniformWords uniformWordsOf(SpeciesKeys keys);
double reachOfRule(SpeciesKeys keys);
double speedCapOfRule(SpeciesKeys keys);
/// Gives the largest uniform that has "speed" in its name.
double guessSpeedOfRule(SpeciesKeys keys);
std::uint32_t featuresOfRule(SpeciesKeys keys);
void describeRule(const Scene& scene, StepConstants& constants);

void describeFlockSize(const Scene& scene, StepConstants& constants);
void chooseQuarry(const Scene& scene, std::uint64_t step, const SpeciesAt& speciesAt, StepConstants& constants);
