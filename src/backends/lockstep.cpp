#include "backends/checks.h"

namespace murmur {

std::string Difference::describe() const {
    return fmt::format("{0} and {1} first differ at step {2}{3}:\n  {0}: {4}\n  {1}: {5}", backends[0],
                       backends[1], step, boid ? fmt::format(", boid {}", *boid) : "", states[0], states[1]);
}

std::optional<Difference> compare(const Flock& first, const Flock& second, const Scene& scene) {
    Difference difference;
    if (const std::optional<std::uint32_t> index = firstDifference(first, second)) {
        const std::uint32_t id = (*index < second.count() ? second : first).ids[*index];
        const auto stateIn = [&](const Flock& flock) {
            const std::optional<std::uint32_t> own = flock.indexOf(id);
            if (!own) return std::string("missing");
            return describe(flock[*own], World(scene)) +
                   (own == index ? "" : fmt::format(" at index {}", *own));
        };
        difference.boid = id;
        difference.states = {stateIn(first), stateIn(second)};
        return difference;
    }
    const std::vector<std::uint32_t>& words = first.cells.words;
    const auto word =
        static_cast<std::size_t>(std::ranges::mismatch(words, second.cells.words).in1 - words.begin());
    if (word == words.size()) return std::nullopt;
    difference.states = {describe(first.cells, word, scene), describe(second.cells, word, scene)};
    return difference;
}

std::optional<Difference> compare(Simulation& first, Simulation& second) {
    std::optional<Difference> difference = compare(first.flock(), second.flock(), first.scene());
    if (difference) {
        difference->step = first.stepCount();
        difference->backends = {std::string(first.backend().name()), std::string(second.backend().name())};
    }
    return difference;
}

}  // namespace murmur
