#pragma once

// This is the compiler for users' rules, whose language is described in docs/rules.md.
//
//   text -> lexer -> preprocessor -> parser -> checker -> lowering -> scheduler -> Listing
//                                                         (a Graph)
// glsl_printer prints a listing for the GPU, and dialect/rule_interpreter.inl runs it on the CPU.

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rule/scalar.h"

namespace murmur::rule {

constexpr std::size_t kLongestText = 256 << 10;
constexpr std::size_t kMaxUniforms = 64;
constexpr std::size_t kMaxUniformNumbers = 512;
constexpr std::size_t kMaxSums = 16;
constexpr std::size_t kMaxPicks = 4;
constexpr std::size_t kMaxMemory = 16;
constexpr std::size_t kMaxTotals = 16;
constexpr std::size_t kMaxCellFields = 4;
constexpr std::size_t kMaxDeposits = 64;

/// A .flock file from before rules version 3 replays as it was recorded. Its ints saturate, its sums have one
/// fixed scale, and its own functions hide a built-in that matches better.
enum class Edition { Rules2, Current };

struct Uniform {
    std::string name;
    Scalar type = Scalar::Real;
    /// This is empty for one number, and otherwise has the sizes of its arrays, matrix and vector.
    std::vector<std::size_t> shape{};
    std::size_t components = 1;  ///< This is over 1 for a vector, and for an array of them.
    bool isColor = false;
    bool isPicture = false;  ///< Its words are then those of a PictureWords.
    bool isInitialized = false;
    std::size_t firstWord = 0;          ///< Its numbers start here among the uniform words.
    std::vector<std::uint32_t> bits{};  ///< These are its initial numbers.
    double low = 0;                     ///< `low` and `high` are the ends of its slider.
    double high = 1;
    std::string help{};
};

/// Says where a sampler2D's picture is, among those of the scene. A texel has a byte for each channel, in one
/// word of high bytes and one of low bytes. In a picture of 8 bits, both are the same word.
struct PictureWords {
    std::uint32_t firstHigh = 0;
    std::uint32_t firstLow = 0;
    std::uint32_t width = 1;
    std::uint32_t height = 1;
};

/// Describes one scalar of a struct, such as "heading.x".
struct NamedNumber {
    std::string name;
    Scalar type = Scalar::Real;
    double largest = 3.4028235e38;  ///< This is the maximum magnitude of a float that a user stores there.

    bool operator==(const NamedNumber& other) const { return name == other.name && type == other.type; }
};

/// Says what respond may do to the cells and to the flock, besides changing its own boid.
struct Acts {
    int deposits = 0;            ///< This is how many calls there are, once loops are unrolled.
    unsigned changedFields = 0;  ///< This has a bit for each field of a cell that is deposited or taken.
    bool takes = false;
    bool eats = false;
    bool dies = false;
    bool hatches = false;
    /// Its one change to the cells is a deposit that depends only on uniforms, so the GPU need only count
    /// them.
    bool depositsAlike = false;

    /// Returns how many cells one boid can change. If it takes, that comes first.
    [[nodiscard]] int cellChanges() const { return deposits + (takes ? 1 : 0); }
    /// Returns whether all boids make their claims, and a draw is held, before any responds.
    [[nodiscard]] bool hasClaims() const { return takes || eats; }
    [[nodiscard]] bool changesCount() const { return eats || dies || hatches; }
    [[nodiscard]] bool any() const { return cellChanges() > 0 || changesCount(); }

    auto operator<=>(const Acts&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// Each of these parts of a rule is printed as GLSL for a kernel of its own.
enum class Printed { Step, Paint, Tally, Update, PaintCells };
constexpr std::size_t kPrintedParts = 5;

struct Listings;

/// Holds a rule compiled for either a 2D or a 3D world.
struct Program {
    /// These are in the units of operations.inl, and are 0 for a function that the rule lacks.
    struct Costs {
        int boid = 0;
        int pair = 0;
        int start = 0;
        int paint = 0;
        int tally = 0;
        int startCell = 0;
        int update = 0;
        int paintCell = 0;
    };

    Edition edition = Edition::Current;
    std::vector<Uniform> uniforms;
    /// The uniform words hold the reach, and then each uniform's numbers.
    std::size_t uniformWords = 1;
    std::vector<NamedNumber> memory;
    std::vector<NamedNumber> totals;
    std::vector<NamedNumber> cellFields;  ///< This is empty unless the rule has cells.
    /// Each points out, with its line, something that is allowed but seldom meant.
    std::vector<std::string> notices;

    std::shared_ptr<const Listings> listings;
    Costs costs;
    Acts acts;
    /// This is how many words of a boid's sums wait for respond while the draw is held.
    std::size_t keptSums = 0;
    /// This holds the output of printGlsl(), or nothing for a part that the rule lacks.
    std::array<std::string, kPrintedParts> printed;

    bool hasGather = false;
    bool hasStart = false;
    bool hasColor = false;
    bool hasOpacity = false;
    bool hasSize = false;
    bool hasCellStart = false;
    bool hasUpdate = false;
    bool hasCellColor = false;
    bool startReadsCells = false;
    bool gatherReadsCells = false;
    bool respondReadsCells = false;
    bool readsFood = false;
    bool readsSlope = false;
    bool readsWalls = false;
    bool readsPointer = false;
    bool stepReadsTotals = false;
    bool paintReadsTotals = false;
    bool setsPosition = false;  ///< This and setsSpecies are of respond().
    bool setsSpecies = false;
    bool startSetsSpecies = false;

    [[nodiscard]] const std::string& glslOf(Printed part) const { return printed[static_cast<int>(part)]; }
    [[nodiscard]] bool paints() const { return hasColor || hasSize; }
    /// Returns whether a flock's species may differ from the counts in its scene.
    [[nodiscard]] bool choosesSpecies() const { return setsSpecies || startSetsSpecies; }
    /// Returns what reach() does for these uniform words.
    [[nodiscard]] float reach(std::span<const std::uint32_t> words) const;
};

/// The GPU's lean kernel assumes that every float uniform is 0, or has a magnitude in this range.
constexpr double kSmallestTameUniform = 0x1p-36;
constexpr double kLargestTameUniform = 0x1p30;

class Rule {
public:
    /// Compiles a file's `bytes`. Throws InputError, naming `file`, unless they compile in 2D or in 3D.
    Rule(std::string bytes, std::string_view file);

    /// Returns the source in UTF-8, with '\n' line ends.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// Returns 2, unless the rule compiles only in 3D.
    [[nodiscard]] int naturalDimensions() const { return find(2, newest_) != nullptr ? 2 : 3; }
    /// Returns the program for that many dimensions, or null if the rule does not compile for them.
    [[nodiscard]] const Program* find(int dimensions, Edition edition = Edition::Current) const;
    /// Returns a program that names the uniforms. It is for that many dimensions, if there is one.
    [[nodiscard]] const Program* describing(int dimensions) const;
    /// Throws InputError, with the compile errors, unless the rule compiles for that many dimensions.
    void require(int dimensions, Edition edition) const;

private:
    struct Compiled {
        std::once_flag once;
        std::array<std::optional<Program>, 2> programs;
        std::string errors;
    };

    const Compiled& compiled(Edition edition) const;

    std::string text_;
    std::string file_;
    mutable std::array<Compiled, 2> editions_;
    Edition newest_ = Edition::Current;  ///< This is the newest edition in which it compiles.
};

}  // namespace murmur::rule
