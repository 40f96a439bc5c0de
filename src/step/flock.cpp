#include "step/flock.h"

#include "base/portable_math.h"
#include "base/text.h"
#include "rule/listing.h"

namespace murmur {

double numberInMemory(rule::Scalar type, std::uint32_t word) {
    if (type == rule::Scalar::Real) return std::bit_cast<float>(word);
    return static_cast<std::int32_t>(word);
}

bool fitsMemory(rule::Scalar type, std::uint32_t word) {
    const double number = numberInMemory(type, word);
    if (type == rule::Scalar::Real)
        return std::isfinite(number) && rule::compute(rule::Op::Keep, {word}) == word;
    return type == rule::Scalar::Int ? number >= -INT32_MAX : word <= 1;
}

std::uint64_t flockHash(std::uint64_t sumOverBoids, std::uint32_t count, int dimensions) {
    return mix64(sumOverBoids + mix64(std::uint64_t{count} << 8 | static_cast<unsigned>(dimensions)));
}

std::uint64_t Flock::hash() const {
    // Each boid's hash starts from its id and they are summed, so the chains do not wait for each other.
    std::uint64_t sum = 0;
    for (std::uint64_t id = 0, boids = count(); id < boids; ++id) {
        const std::uint32_t* words = &words_[stride() * id];
        std::uint64_t own = mix64(id << 32 | words[kindWord()]);
        for (int axis = 0; axis < dimensions(); ++axis)
            own = mix64(own ^ (std::uint64_t{words[axis]} << 32 | words[dimensions() + axis]));
        for (std::size_t word = kindWord() + 1; word < stride(); ++word) own = mix64(own ^ words[word]);
        sum += own;
    }
    return flockHash(sum, count(), dimensions());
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
    if (shape_ != BoidShape::of(scene) || count() != scene.count()) {
        throw InputError("the state does not have the scene's count and dimensions");
    }
    // Pushes and turns can take a component past what a start may have, but never this far.
    constexpr double kUnreachable = 10 * kFastest;
    const World world(scene);
    const std::span<const rule::NamedNumber> memory = scene.memory();
    for (std::uint32_t id = 0, boids = count(); id < boids; ++id) {
        const BoidState boid = (*this)[id];
        bool fits = boid.species < scene.speciesCount() && (boid.rest == 0 || dimensions() == 3);
        for (int axis = 0; axis < dimensions(); ++axis) {
            const float speed = std::abs(boid.velocity[axis]);
            fits = fits && world.holds(boid.position[axis]) && speed <= kUnreachable &&
                   (speed == 0 || speed >= SMALLEST_SPEED);
        }
        for (std::size_t word = 0; word < memory.size(); ++word)
            fits = fits && fitsMemory(memory[word].type, boid.state[word]);
        if (!fits) throw InputError("boid {} has a state that no run could reach", id);
    }
}

std::optional<std::uint32_t> firstDifference(const Flock& a, const Flock& b) {
    const auto [inA, inB] = std::ranges::mismatch(a.words(), b.words());
    if (inA == a.words().end() && inB == b.words().end()) return std::nullopt;
    return static_cast<std::uint32_t>((inA - a.words().begin()) / a.stride());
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
