#pragma once

// What the compiler makes of each of a rule's functions: one straight list of operations on single numbers.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace murmur::rule {

enum class Scalar : std::uint8_t { None, Real, Int, Mask };

enum class Op : std::uint8_t {
#define OPERATION(name, ...) name,
#define READING(name, ...) name,
#include "rule/operations.inl"
#undef READING
#undef OPERATION
    Constant,
    Result,    ///< Its operand is the function's result `index`. In gather, it is added to that sum.
    SumStart,  ///< These two stand for a sum while gather is lowered, and are in no listing.
    SumPlus,
};

struct OpInfo {
    Scalar result;
    std::array<Scalar, 3> operands;
    int cost;
    bool isPure;
    bool isOfPair;
    std::string_view expression;
};

/// For an operation or a reading.
const OpInfo& infoOf(Op op);
/// The result of a pure operation, on the bits of its operands.
std::uint32_t compute(Op op, const std::array<std::uint32_t, 3>& operands);

/// The CPU runs each step of gather on this many pairs before it turns to the next.
constexpr std::uint32_t kPairsAtOnce = 32;

struct Step {
    Op op = Op::Constant;
    Scalar type = Scalar::None;
    std::uint8_t arity = 0;
    std::uint32_t index = 0;                  ///< A reading's `i`, a constant's bits, or which result.
    std::array<std::uint32_t, 3> operands{};  ///< Earlier steps.
    std::uint32_t offset = 0;                 ///< In the text, of what it came from.

    // An interpreter's registers. A value of the pair takes kPairsAtOnce in a row, and so has a stride of 1.
    std::uint32_t home = 0;
    std::array<std::uint32_t, 3> homes{};
    std::array<std::uint8_t, 3> strides{};
};

struct Listing {
    std::vector<Step> steps;
    std::size_t firstOfPair = 0;  ///< The steps before this are the same for all of a boid's neighbours.
    std::uint32_t registers = 0;
    int cost = 0;
    int pairCost = 0;

    [[nodiscard]] bool uses(Op op) const;
};

/// The first result of a listing that reads only uniforms.
std::uint32_t evaluate(const Listing& listing, const std::uint32_t* uniforms);

}  // namespace murmur::rule
