#pragma once

// Each of a rule's entry points compiles to a listing: a branch-free list of scalar operations.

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
    SumStart,  ///< SumStart and SumPlus represent a sum while gather is lowered, and are in no listing.
    SumPlus,
};

struct OpInfo {
    Scalar result;
    int cost;
    bool isPure;
    bool isOfPair;
    std::string_view expression;
};

/// Returns the row of operations.inl for an operation or a reading.
const OpInfo& infoOf(Op op);
/// Computes a pure operation. The operands and the result are raw bits.
std::uint32_t compute(Op op, const std::array<std::uint32_t, 3>& operands);

/// The CPU runs each step of gather on this many pairs before it turns to the next.
constexpr std::uint32_t kPairsAtOnce = 32;

struct Step {
    Op op = Op::Constant;
    Scalar type = Scalar::None;
    std::uint8_t arity = 0;
    std::uint32_t index = 0;  ///< This is a reading's `i`, a constant's bits or a result's index.
    std::array<std::uint32_t, 3> operands{};  ///< These are indices of earlier steps.
    std::uint32_t offset = 0;                 ///< The step came from this offset in the source.

    // These are the interpreter's registers for the result and the operands. A per-pair value takes
    // kPairsAtOnce consecutive registers and has a stride of 1; a per-boid value has a stride of 0.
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

/// Returns the first result of a listing that reads only uniforms.
std::uint32_t evaluate(const Listing& listing, const std::uint32_t* uniforms);

}  // namespace murmur::rule
