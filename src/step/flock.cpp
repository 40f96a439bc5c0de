#include "step/flock.h"

#include "base/portable_math.h"
#include "base/text.h"

namespace murmur {
namespace {

/// Returns whether a model could have produced this state word.
bool fitsMemory(rule::Scalar type, std::uint32_t word) {
    const double number = rule::numberIn(type, word);
    if (type == rule::Scalar::Real) return std::isfinite(number) && rule::realBitsOf(number) == word;
    return type != rule::Scalar::Mask || word <= 1;
}

}  // namespace

std::uint32_t wordInMemory(const rule::NamedNumber& memory, double number) {
    const auto refusal = [&](std::string_view wanted) {
        return InputError("the memory '{}' takes {}, not {}", memory.name, wanted, number);
    };
    if (memory.type == rule::Scalar::Real) {
        if (!(std::abs(number) <= memory.largest))
            throw refusal(fmt::format("numbers up to {:g} in size", memory.largest));
    } else if (const auto [low, high] = rule::rangeOf(memory.type);
               number != std::round(number) || number < low || number > high) {
        throw refusal(high == 1 ? "0 or 1" : fmt::format("whole numbers from {} to {}", low, high));
    }
    return rule::wordOf(memory.type, number);
}

bool BoidIds::operator==(const BoidIds& other) const {
    for (std::uint32_t index = 0; index < std::max(byIndex.size(), other.byIndex.size()); ++index) {
        const auto idIn = [&](const BoidIds& ids) { return index < ids.byIndex.size() ? ids[index] : index; };
        if (idIn(*this) != idIn(other)) return false;
    }
    return retired == other.retired;
}

bool areIds(std::vector<std::uint32_t> ids, std::uint32_t next) {
    std::ranges::sort(ids);
    return ids.empty() || (ids.back() < next && std::ranges::adjacent_find(ids) == ids.end());
}

Headcount Flock::headcount() const {
    Headcount counts{};
    for (std::uint32_t index = 0, boids = count(); index < boids; ++index) ++counts[speciesAt(index)];
    return counts;
}

std::optional<std::uint32_t> Flock::indexOf(std::uint32_t id) const {
    if (id < count() && ids[id] == id) return id;
    const auto found = std::ranges::find(ids.byIndex, id);
    if (found == ids.byIndex.end()) return std::nullopt;
    return static_cast<std::uint32_t>(found - ids.byIndex.begin());
}

void Flock::listIds() {
    if (!ids.byIndex.empty()) return;
    ids.byIndex.resize(count());
    std::iota(ids.byIndex.begin(), ids.byIndex.end(), 0);
}

void Flock::append(const Flock& newcomers) {
    if (std::int64_t{nextId()} + newcomers.count() > kMaxIds)
        throw InputError("this run has used all of its {} ids; restart it", withCommas(kMaxIds));
    const std::uint32_t total = count() + newcomers.count();
    if (ids.retired > 0) {
        listIds();
        if (total > ids.byIndex.capacity()) ids.byIndex.reserve(std::bit_ceil(total));
    }
    words_.insert(words_.end(), newcomers.words_.begin(), newcomers.words_.end());
    while (ids.retired > 0 && ids.byIndex.size() < total)
        ids.byIndex.push_back(ids.byIndex.size() + ids.retired);
}

void Flock::remove(std::uint32_t index) {
    listIds();
    const std::uint32_t last = count() - 1;
    set(index, (*this)[last]);
    ids.byIndex[index] = ids.byIndex[last];
    ids.byIndex.pop_back();
    ++ids.retired;
    reshape(shape_, last);
}

void Flock::reuseIds() {
    ids.retired = ids.byIndex.empty() ? 0 : std::ranges::max(ids.byIndex) + 1 - count();
    // Ids that are only out of order keep one retired id, since a snapshot lists ids only if there is one.
    if (ids.retired == 0 && !std::ranges::is_sorted(ids.byIndex)) ids.retired = 1;
    if (ids.retired == 0) ids.byIndex.clear();
}

std::uint64_t flockHash(std::uint64_t sumOverBoids, std::uint32_t count, int dimensions) {
    return mix64(sumOverBoids + mix64(std::uint64_t{count} << 8 | static_cast<unsigned>(dimensions)));
}

std::uint64_t Flock::hashTermAt(std::uint32_t index) const {
    const std::uint32_t* words = &words_[stride() * index];
    std::uint64_t term = mix64(std::uint64_t{index} << 32 | words[kindWord()]);
    for (int axis = 0; axis < dimensions(); ++axis)
        term = mix64(term ^ (std::uint64_t{words[axis]} << 32 | words[dimensions() + axis]));
    for (std::size_t word = kindWord() + 1; word < stride(); ++word) term = mix64(term ^ words[word]);
    return ids[index] == index ? term : mix64(term ^ ids[index]);
}

std::uint64_t Flock::sumOfHashTerms(std::uint32_t first) const {
    std::uint64_t sum = 0;
    for (std::uint32_t index = first, boids = count(); index < boids; ++index) sum += hashTermAt(index);
    return sum;
}

std::uint64_t Flock::hash() const {
    return flockHash(sumOfHashTerms() + cells.sumOfHashTerms(), count(), dimensions());
}

double Flock::fastest() const {
    float most = 0;
    for (std::size_t first = 0; first < words_.size(); first += stride()) {
        for (int axis = 0; axis < dimensions(); ++axis) {
            most = std::max(most, std::abs(std::bit_cast<float>(words_[first + dimensions() + axis])));
        }
    }
    return most;
}

void Flock::requireFits(const Scene& scene) const {
    if (shape_ != BoidShape::of(scene))
        throw InputError("the boids do not have the scene's dimensions and memory");
    // Forces can take a component past the limit for a new boid, but never this far.
    constexpr double kUnreachable = 10 * kFastest;
    const World world(scene);
    const std::span<const rule::NamedNumber> memory = scene.memory();
    for (std::uint32_t index = 0, boids = count(); index < boids; ++index) {
        const BoidState boid = (*this)[index];
        bool fits = boid.species < scene.speciesCount() && (boid.rest == 0 || dimensions() == 3);
        for (int axis = 0; axis < dimensions(); ++axis) {
            const float speed = std::abs(boid.velocity[axis]);
            fits = fits && world.holds(boid.position[axis]) && speed <= kUnreachable &&
                   (speed == 0 || speed >= SMALLEST_SPEED);
        }
        for (std::size_t word = 0; word < memory.size(); ++word)
            fits = fits && fitsMemory(memory[word].type, boid.state[word]);
        if (!fits) throw InputError("boid {} has a state that no run could reach", index);
    }
}

std::optional<std::uint32_t> firstDifference(const Flock& a, const Flock& b) {
    const auto sameWords = std::ranges::mismatch(a.words(), b.words()).in1 - a.words().begin();
    const auto sameBoids = static_cast<std::uint32_t>(sameWords / a.stride());
    std::uint32_t index = 0;
    while (index < sameBoids && a.ids[index] == b.ids[index]) ++index;
    return index == std::max(a.count(), b.count()) ? std::nullopt : std::optional(index);
}

std::string describe(const BoidState& boid, const World& world) {
    Names position;
    Names velocity;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        position.push_back(fmt::format("{}", world.decode(boid.position[axis], axis)));
        velocity.push_back(fmt::format("{}", boid.velocity[axis]));
    }
    std::string text = fmt::format("position ({}) velocity ({})", joined(position), joined(velocity));
    if (boid.species > 0) text += fmt::format(" species {}", boid.species);
    if (boid.rest > 0) text += fmt::format(" rest {}", boid.rest);
    for (std::size_t word = 0; word < boid.state.size(); ++word) {
        if (boid.state[word] != 0) text += fmt::format(" state[{}] {:#x}", word, boid.state[word]);
    }
    return text;
}

std::string hashText(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

}  // namespace murmur
