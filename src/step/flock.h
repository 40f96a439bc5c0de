#pragma once

#include <bit>
#include <optional>
#include <span>

#include "world/world.h"

namespace murmur {

/// No velocity component is ever larger, which keeps the rules' conversions to integers in range.
constexpr double kFastest = 1e5;

struct BoidState {
    Coordinates position{};
    std::array<float, 3> velocity{};  ///< World units a step.
    std::uint32_t species = 0;
    std::uint32_t rest = 0;                              ///< Steps left on its perch.
    std::array<std::uint32_t, kMostStateWords> state{};  ///< The model's own; zeros past those that it has.

    bool operator==(const BoidState&) const = default;
};

struct NumberedBoid {
    std::uint32_t id = 0;
    BoidState boid;
};

/// What decides the size of a boid.
struct BoidShape {
    int dimensions = 2;
    int stateWords = 0;

    static BoidShape of(const Scene& scene) { return {scene.dimensions(), scene.stateWords()}; }
    bool operator==(const BoidShape&) const = default;
};

inline std::uint32_t tagOf(std::uint32_t id, std::uint32_t species) {
    return id | 1U << (ID_BITS + species);
}
inline std::uint32_t speciesInTag(std::uint32_t tag) {
    return std::countr_zero(tag >> ID_BITS);
}

/// The whole state, in order of id. Each boid is its position, the bits of its velocity, one word with its
/// species in the top byte and its rest below, and its model's own words.
class Flock {
public:
    Flock() = default;
    Flock(BoidShape shape, std::uint32_t count) : shape_(shape), words_(stride() * count) {}

    [[nodiscard]] BoidShape shape() const { return shape_; }
    [[nodiscard]] int dimensions() const { return shape_.dimensions; }
    [[nodiscard]] std::size_t stride() const { return kindWord() + 1 + shape_.stateWords; }
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(words_.size() / stride()); }
    /// Keeps its memory if it can. What the boids then hold is unspecified if the shape changed.
    void reshape(BoidShape shape, std::uint32_t count) {
        shape_ = shape;
        words_.resize(stride() * count);
    }

    [[nodiscard]] BoidState operator[](std::uint32_t id) const {
        const std::uint32_t* words = &words_[stride() * id];
        BoidState boid;
        for (int axis = 0; axis < dimensions(); ++axis) {
            boid.position[axis] = words[axis];
            boid.velocity[axis] = std::bit_cast<float>(words[dimensions() + axis]);
        }
        boid.species = words[kindWord()] >> ID_BITS;
        boid.rest = words[kindWord()] & ID_MASK;
        std::copy_n(&words[kindWord()] + 1, shape_.stateWords, boid.state.begin());
        return boid;
    }

    void set(std::uint32_t id, const BoidState& boid) {
        std::uint32_t* words = &words_[stride() * id];
        for (int axis = 0; axis < dimensions(); ++axis) {
            words[axis] = boid.position[axis];
            words[dimensions() + axis] = std::bit_cast<std::uint32_t>(boid.velocity[axis]);
        }
        words[kindWord()] = boid.species << ID_BITS | boid.rest;
        std::copy_n(boid.state.begin(), shape_.stateWords, &words[kindWord()] + 1);
    }

    /// One word of every boid, for loops that a whole BoidState would slow.
    template <class Word>
    struct Column {
        Word* first;
        std::size_t stride;

        Word& operator[](std::uint32_t id) const { return first[stride * id]; }
    };
    [[nodiscard]] Column<const std::uint32_t> column(std::size_t word) const {
        return {words_.data() + word, stride()};
    }
    [[nodiscard]] Column<std::uint32_t> column(std::size_t word) { return {words_.data() + word, stride()}; }
    /// Where things are among a boid's words. Its position comes first, and its model's own follow the kind.
    [[nodiscard]] std::size_t velocityWord() const { return dimensions(); }
    [[nodiscard]] std::size_t kindWord() const { return 2 * static_cast<std::size_t>(dimensions()); }

    void append(const BoidState& boid) {
        reshape(shape_, count() + 1);
        set(count() - 1, boid);
    }

    [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }
    [[nodiscard]] std::span<std::uint32_t> words() { return words_; }

    /// Over every bit of every boid. The step counter is not part of it.
    [[nodiscard]] std::uint64_t hash() const;
    /// The largest velocity component.
    [[nodiscard]] double fastest() const;
    /// Throws InputError unless a run of `scene` could hold these boids. For state from outside.
    void requireFits(const Scene& scene) const;

    bool operator==(const Flock&) const = default;

private:
    BoidShape shape_;
    std::vector<std::uint32_t> words_;
};

/// One of a boid's state words, as the number that it stands for.
double numberInMemory(rule::Scalar type, std::uint32_t word);
/// Whether a rule could have left this word there.
bool fitsMemory(rule::Scalar type, std::uint32_t word);

/// The hash of a flock, from the sum of its boids' own. shaders/sim/hash.comp makes the same sum.
std::uint64_t flockHash(std::uint64_t sumOverBoids, std::uint32_t count, int dimensions);

/// The lowest id whose bits differ between two flocks of one size.
std::optional<std::uint32_t> firstDifference(const Flock& a, const Flock& b);

/// "position (1, 2) velocity (0.5, 0)", with the digits to tell any two states apart.
std::string describe(const BoidState& boid, const World& world);

std::string hashText(std::uint64_t hash);

}  // namespace murmur
