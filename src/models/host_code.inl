// Declares the functions that are too long for a model's .inl file. Each is defined in that model's .cpp file.

/// Returns a species' uniform words, of which the first is 0 in place of the reach.
std::vector<std::uint32_t> uniformWordsOf(SpeciesKeys keys);
/// Returns the number of words from one species' uniforms to the next's, which is 0 if all share them.
std::size_t uniformStrideOf(const Scene& scene);
double reachOfRule(SpeciesKeys keys);
double speedCapOfRule(SpeciesKeys keys);
/// Returns the largest value among the float uniforms that have "speed" in their names.
double guessSpeedOfRule(SpeciesKeys keys);
std::uint32_t featuresOfRule(SpeciesKeys keys);
void describeRule(const Scene& scene, StepConstants& constants);

void describeFlockSize(const Scene& scene, StepConstants& constants);
void chooseQuarry(const Scene& scene, std::uint64_t step, const SpeciesAt& speciesAt, StepConstants& constants);
