// Declares the functions that are too long for a model's .inl file. Each is defined in that model's .cpp file.

/// Holds the bits of each of a rule's uniforms.
using UniformWords = std::array<std::uint32_t, rule::kMaxUniforms>;
UniformWords uniformWordsOf(SpeciesKeys keys);
double reachOfRule(SpeciesKeys keys);
double speedCapOfRule(SpeciesKeys keys);
/// Returns the largest value among the float uniforms that have "speed" in their names.
double guessSpeedOfRule(SpeciesKeys keys);
std::uint32_t featuresOfRule(SpeciesKeys keys);
void describeRule(const Scene& scene, StepConstants& constants);

void describeFlockSize(const Scene& scene, StepConstants& constants);
void chooseQuarry(const Scene& scene, std::uint64_t step, const SpeciesAt& speciesAt, StepConstants& constants);
