#pragma once

// Each of a rule's entry points compiles to a listing: a branch-free list of scalar operations.

#include "rule/rule.h"

namespace murmur::rule {

enum class Op : std::uint8_t {
#define OPERATION(name, ...) name,
#define READING(name, ...) name,
#define GATHERING(name, ...) name,
#include "rule/operations.inl"
#undef GATHERING
#undef READING
#undef OPERATION
    Constant,
    Result,  ///< Its operand is the function's result `index`.
    // The rest are only in a Graph, and in no listing.
    Retype,    ///< Has the bits of its operand, as an int or as a uint.
    SumStart,  ///< SumStart and SumPlus represent a sum, which can be added to but not read.
    SumPlus,
    Picked,  ///< Represents a scalar of a Neighbor in Sums, which only pick() may touch.
};

struct OpInfo {
    Scalar result = Scalar::None;
    int cost = 0;
    bool isPure = false;
    bool isOfPair = false;
    std::string_view expression{};
};

/// Returns the row of operations.inl, or a blank one for an operation that has none.
const OpInfo& infoOf(Op op);
/// Computes a pure operation. The operands and the result are raw bits.
std::uint32_t compute(Op op, const std::array<std::uint32_t, 3>& operands);

/// The CPU runs each step on up to this many vectors of pairs or boids before it turns to the next.
constexpr std::uint32_t kRowsAtOnce = 64;

/// Says what the GPU's lean kernel does to a step's result in place of kept().
enum class Guard : std::uint8_t { Both, UnderflowOnly, Neither };

struct Step {
    Op op = Op::Constant;
    Scalar type = Scalar::None;
    std::uint8_t arity = 0;
    Guard guard = Guard::Both;
    std::uint32_t index = 0;  ///< This is a reading's `i`, a constant's bits or a result's index.
    std::array<std::uint32_t, 3> operands{};  ///< These are indices of earlier steps.
    std::uint32_t offset = 0;                 ///< The step came from this offset in the source.

    // These are the interpreter's registers for the result and the operands. A value that differs between
    // rows takes kRowsAtOnce consecutive registers and has a stride of 1. Any other has a stride of 0.
    std::uint32_t home = 0;
    std::array<std::uint32_t, 3> homes{};
    std::array<std::uint8_t, 3> strides{};
    bool isOnlySummed = true;  ///< No step but AddReal uses its value.

    [[nodiscard]] std::span<const std::uint32_t> inputs() const { return std::span(operands).first(arity); }
};

/// A listing has these sections, in this order. Only gather has the last two. A close pair is one that is
/// nearer than the root of gather's one result, and any other would add nothing in that section.
enum class Section { Constants, Boid, Pair, ClosePair };

struct Listing {
    std::vector<Step> steps;
    std::array<std::size_t, 5> starts{};  ///< Where each section starts, and then where the last one ends.
    std::array<int, 4> costs{};
    std::vector<Step> results;  ///< These are copies of its Result steps.
    std::uint32_t registers = 0;

    [[nodiscard]] std::span<const Step> operator[](Section section) const {
        const auto index = static_cast<std::size_t>(section);
        return std::span(steps).subspan(starts[index], starts[index + 1] - starts[index]);
    }
    [[nodiscard]] int costOf(Section section) const { return costs[static_cast<std::size_t>(section)]; }
    [[nodiscard]] int pairCost() const { return costOf(Section::Pair) + costOf(Section::ClosePair); }
    [[nodiscard]] int cost() const { return costOf(Section::Boid) + pairCost(); }
    [[nodiscard]] bool uses(Op op) const;
    [[nodiscard]] bool hasResult(std::uint32_t index) const;
};

// These are the indices of the results of respond and start. The position and the tag are there only if the
// rule sets them.
constexpr std::uint32_t kVelocityResult = 0;
constexpr std::uint32_t kPositionResult = 3;
constexpr std::uint32_t kTagResult = 6;
constexpr std::uint32_t kMemoryResult = 7;
constexpr std::uint32_t kBoidResults = kMemoryResult + kMaxMemory;
// The results from here on are a boid's acts, and are there only if the rule has that act. A cell or a prey
// is given as its index plus 1, or as 0 for none. The two claims are the results of Listings::claim.
constexpr std::uint32_t kClaimedCellResult = kBoidResults;
constexpr std::uint32_t kClaimedPreyResult = kBoidResults + 1;
constexpr std::uint32_t kDiesResult = kBoidResults + 2;
constexpr std::uint32_t kHatchesResult = kBoidResults + 3;
constexpr std::uint32_t kChildResults = kBoidResults + 4;  ///< These are numbered as the boid's own are.
constexpr std::uint32_t kCellResults = kChildResults + kBoidResults;
constexpr std::uint32_t kResultsOfCellChange = 1 + kMaxCellFields;

/// Returns the result that says which cell a take or a deposit changes. The amount of each field follows it.
constexpr std::uint32_t cellResultOf(std::uint32_t change) {
    return kCellResults + change * kResultsOfCellChange;
}

/// The results of painting are red, green, blue, opacity, and then this one. Those of a cell's start and
/// update are its fields.
constexpr std::uint32_t kSizeResult = 4;

/// Says where the inspector finds one of the numbers in Sums.
struct NamedSum {
    std::string name;
    bool isWord;  ///< It is among the words, and not the sums of floats.
    std::uint32_t index;
    Scalar type;
};

/// A function that the rule lacks has an empty listing.
struct Listings {
    Listing reach;
    Listing gather;
    Listing claim;  ///< This is the part of respond that decides what to take and to eat.
    Listing respond;
    Listing start;
    Listing paint;  ///< This has both color() and size().
    Listing tally;  ///< Its results are one boid's amounts.
    Listing startCell;
    Listing update;
    Listing paintCell;

    /// gather adds to sums of floats, and to words, which hold the sums of ints and the picked neighbours.
    std::uint32_t realSums = 0;
    std::uint32_t sumWords = 0;
    std::vector<NamedSum> namedSums;

    [[nodiscard]] auto allButReach() const {
        return std::array{&gather, &claim, &respond, &start, &paint, &tally, &startCell, &update, &paintCell};
    }
    [[nodiscard]] std::uint32_t mostRegistersBesideGather() const;
};

/// Each picked neighbour has a word for each of its scalars, and two for its rank.
constexpr std::size_t kMaxSumWords = kMaxSums + kMaxPicks * (kMaxMemory + 17);

}  // namespace murmur::rule
