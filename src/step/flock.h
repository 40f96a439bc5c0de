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

/// What decides the size of a boid.
struct BoidShape {
    int dimensions = 2;
    int stateWords = 0;

    static BoidShape of(const Scene& scene) { return {scene.dimensions(), scene.stateWords()}; }
    bool operator==(const BoidShape&) const = default;
};

/// Each boid's id, which it keeps for life. Ids are given out in order, so each equals its
/// boid's index until one is removed.
struct BoidIds {
    std::vector<std::uint32_t> byIndex;  ///< It may be empty if every id equals its index.
    std::uint32_t retired = 0;           ///< How many ids belonged to boids that are gone.

    std::uint32_t operator[](std::uint32_t index) const { return byIndex.empty() ? index : byIndex[index]; }
    bool operator==(const BoidIds& other) const;
};

/// Whether they are all different, and below `next`.
bool areIds(std::vector<std::uint32_t> ids, std::uint32_t next);

/// The boids of a run, by index. Each is its position, the bits of its velocity, one word with its species in
/// the top byte and its rest below, and its model's own words.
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

    /// One word of every boid, for loops that a whole BoidState would slow.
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
    /// Where things are among a boid's words. Its position comes first, and its model's own follow the kind.
    [[nodiscard]] std::size_t velocityWord() const { return dimensions(); }
    [[nodiscard]] std::size_t kindWord() const { return 2 * static_cast<std::size_t>(dimensions()); }

    [[nodiscard]] std::uint32_t speciesAt(std::uint32_t index) const {
        return column(kindWord())[index] >> INDEX_BITS;
    }
    [[nodiscard]] Headcount headcount() const;

    [[nodiscard]] std::uint32_t nextId() const { return count() + ids.retired; }
    /// Gives nothing if that boid has been removed, or is still to come.
    [[nodiscard]] std::optional<std::uint32_t> indexOf(std::uint32_t id) const;
    /// Gives the newcomers the next ids. If it throws, the flock is as it was.
    void append(const Flock& newcomers);
    /// The last boid takes the freed index. Only the first removal can throw, and the flock is then as it
    /// was.
    void remove(std::uint32_t index);
    void reuseIds();  ///< As the command ReuseIds describes.

    [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }
    [[nodiscard]] std::span<std::uint32_t> words() { return words_; }

    /// It covers every bit of every boid, and each id that differs from its index, but not the step counter.
    [[nodiscard]] std::uint64_t hash() const;
    /// The hash is made from the sum of these, so adding or removing a boid can update it cheaply.
    [[nodiscard]] std::uint64_t hashTermAt(std::uint32_t index) const;
    [[nodiscard]] std::uint64_t sumOfHashTerms(std::uint32_t first = 0) const;
    /// The largest velocity component.
    [[nodiscard]] double fastest() const;
    /// Throws InputError unless a run of `scene` could hold each of these boids. It is for state from
    /// outside.
    void requireFits(const Scene& scene) const;

    bool operator==(const Flock&) const = default;

    BoidIds ids;

private:
    void listIds();

    BoidShape shape_;
    std::vector<std::uint32_t> words_;
};

/// One of a boid's state words, as the number that it stands for.
double numberInMemory(rule::Scalar type, std::uint32_t word);
/// The word that stands for a number, such as one that a user gives. Throws InputError if the memory's type
/// cannot hold it.
std::uint32_t wordInMemory(const rule::NamedNumber& memory, double number);

/// The hash of a flock, from the sum of its boids' own. shaders/sim/hash.comp makes the same sum.
std::uint64_t flockHash(std::uint64_t sumOverBoids, std::uint32_t count, int dimensions);

/// The lowest index whose bits differ between two flocks of one size.
std::optional<std::uint32_t> firstDifference(const Flock& a, const Flock& b);

/// "position (1, 2) velocity (0.5, 0)", with the digits to tell any two states apart.
std::string describe(const BoidState& boid, const World& world);

std::string hashText(std::uint64_t hash);

}  // namespace murmur
