#pragma once

#include <bit>
#include <optional>
#include <span>

#include "step/cell_state.h"
#include "world/world.h"

namespace murmur {

/// No velocity component is ever larger, which keeps the rules' conversions to integers in range.
constexpr double kFastest = 1e5;

struct BoidState {
    Coordinates position{};
    std::array<float, 3> velocity{};  ///< World units a step.
    std::uint32_t species = 0;
    std::uint32_t rest = 0;                             ///< Steps left on its perch.
    std::array<std::uint32_t, kMaxStateWords> state{};  ///< The model's own; zeros past those that it has.

    bool operator==(const BoidState&) const = default;
};

/// A boid, with its place in its flock's arrays and its id.
struct NumberedBoid {
    std::uint32_t index = 0;
    std::uint32_t id = 0;
    BoidState boid;
};

/// The two numbers that decide how many words a boid takes.
struct BoidShape {
    int dimensions = 2;
    int stateWords = 0;

    static BoidShape of(const Scene& scene) { return {scene.dimensions(), scene.stateWords()}; }
    bool operator==(const BoidShape&) const = default;
};

/// Holds each boid's lifelong id. Ids are given out in order, so they equal indices until a removal.
struct BoidIds {
    std::vector<std::uint32_t> byIndex;  ///< It may be empty if every id equals its index.
    std::uint32_t retired = 0;           ///< How many ids belonged to boids that are gone.

    std::uint32_t operator[](std::uint32_t index) const { return byIndex.empty() ? index : byIndex[index]; }
    bool operator==(const BoidIds& other) const;
};

/// Says how births and deaths have left a flock.
struct Census {
    std::uint32_t count = 0;
    std::uint32_t nextId = 0;
    std::uint32_t refusals = 0;  ///< The REFUSED_ bits of any step so far.
};

/// Returns whether the ids are all different, and below `next`.
bool areIds(std::vector<std::uint32_t> ids, std::uint32_t next);

/// Holds the boids of a run, by index, and its cells. A boid's words are its position, the bits of its
/// velocity, its kind (the species in the top byte, and its perching steps below), and then its model's
/// state.
class Flock {
public:
    Flock() = default;
    Flock(BoidShape shape, std::uint32_t count) : shape_(shape), words_(stride() * count) {}

    [[nodiscard]] BoidShape shape() const { return shape_; }
    [[nodiscard]] int dimensions() const { return shape_.dimensions; }
    [[nodiscard]] std::size_t stride() const { return kindWord() + 1 + shape_.stateWords; }
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(words_.size() / stride()); }
    /// Resizes without reallocating if it can. If the shape changes, the boids' contents are unspecified.
    void reshape(BoidShape shape, std::uint32_t count) {
        shape_ = shape;
        words_.resize(stride() * count);
    }

    [[nodiscard]] BoidState operator[](std::uint32_t index) const {
        const std::uint32_t* words = &words_[stride() * index];
        BoidState boid;
        for (int axis = 0; axis < dimensions(); ++axis) {
            boid.position[axis] = words[axis];
            boid.velocity[axis] = std::bit_cast<float>(words[dimensions() + axis]);
        }
        boid.species = words[kindWord()] >> INDEX_BITS;
        boid.rest = words[kindWord()] & INDEX_MASK;
        std::copy_n(&words[kindWord()] + 1, shape_.stateWords, boid.state.begin());
        return boid;
    }

    void set(std::uint32_t index, const BoidState& boid) {
        std::uint32_t* words = &words_[stride() * index];
        for (int axis = 0; axis < dimensions(); ++axis) {
            words[axis] = boid.position[axis];
            words[dimensions() + axis] = std::bit_cast<std::uint32_t>(boid.velocity[axis]);
        }
        words[kindWord()] = boid.species << INDEX_BITS | boid.rest;
        std::copy_n(boid.state.begin(), shape_.stateWords, &words[kindWord()] + 1);
    }

    /// A strided view of one word of every boid, for loops that unpacking a BoidState would slow.
    template <class Word>
    struct Column {
        Word* first;
        std::size_t stride;

        Word& operator[](std::uint32_t index) const { return first[stride * index]; }
    };
    [[nodiscard]] Column<const std::uint32_t> column(std::size_t word) const {
        return {words_.data() + word, stride()};
    }
    [[nodiscard]] Column<std::uint32_t> column(std::size_t word) { return {words_.data() + word, stride()}; }
    /// These return offsets among a boid's words.
    [[nodiscard]] std::size_t velocityWord() const { return dimensions(); }
    [[nodiscard]] std::size_t kindWord() const { return 2 * static_cast<std::size_t>(dimensions()); }

    [[nodiscard]] std::uint32_t speciesAt(std::uint32_t index) const {
        return column(kindWord())[index] >> INDEX_BITS;
    }
    [[nodiscard]] Headcount headcount() const;

    [[nodiscard]] std::uint32_t nextId() const { return count() + ids.retired; }
    /// Returns nothing if that boid has been removed, or does not exist yet.
    [[nodiscard]] std::optional<std::uint32_t> indexOf(std::uint32_t id) const;
    /// Gives the newcomers the next ids. If it throws, the flock is as it was.
    void append(const Flock& newcomers);
    /// The last boid takes the freed index. If it throws, the flock is as it was.
    void remove(std::uint32_t index);
    void reuseIds();  ///< As the command ReuseIds describes.

    [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }
    [[nodiscard]] std::span<std::uint32_t> words() { return words_; }

    /// It covers every bit of every boid and cell, and each id that differs from its index, but not the step
    /// counter.
    [[nodiscard]] std::uint64_t hash() const;
    /// The hash comes from the sum of these terms, so adding or removing a boid can update it cheaply.
    [[nodiscard]] std::uint64_t hashTermAt(std::uint32_t index) const;
    [[nodiscard]] std::uint64_t sumOfHashTerms(std::uint32_t first = 0) const;
    /// Returns the largest velocity component.
    [[nodiscard]] double fastest() const;
    /// Validates boids from outside. Throws InputError unless a run of `scene` could hold each of them.
    void requireFits(const Scene& scene) const;

    bool operator==(const Flock&) const = default;

    BoidIds ids;
    CellState cells;

private:
    void listIds();

    BoidShape shape_;
    std::vector<std::uint32_t> words_;
};

/// Encodes a number as a state word. Throws InputError if the memory's type cannot hold it.
std::uint32_t wordInMemory(const rule::NamedNumber& memory, double number);

/// Finishes a flock's hash from the sum of its boids' terms. shaders/sim/hash.comp makes the same sum.
std::uint64_t flockHash(std::uint64_t sumOverBoids, std::uint32_t count, int dimensions);

/// Returns the lowest index whose bits or id differ between two flocks, or that only one of them has.
std::optional<std::uint32_t> firstDifference(const Flock& a, const Flock& b);

/// Returns "position (1, 2) velocity (0.5, 0)", with enough digits to tell any two states apart.
std::string describe(const BoidState& boid, const World& world);

std::string hashText(std::uint64_t hash);

}  // namespace murmur
