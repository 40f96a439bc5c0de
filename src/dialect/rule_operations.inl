// The parts of the interpreter that do not depend on the world, for the lane types of the namespace that
// includes this file. They are separate from rule_interpreter.inl so that they are compiled once, and not for
// 2D and for 3D.

#include "rule/arithmetic.inl"

using Steps = std::span<const rule::Step>;

/// Where a step finds an operand for each of the rows that it runs on.
struct Operand {
    const std::uint32_t* first;
    std::size_t stride;

    Operand(const rule::Step& step, int place, const std::uint32_t* registers)
        : first(registers + std::size_t{step.homes[place]} * kLanes), stride(step.strides[place] * kLanes) {}
    const std::uint32_t* operator[](std::size_t row) const { return first + row * stride; }
};

/// The pairs that wait for gather(). Each row has one neighbour for each lane's boid. The close rows come
/// first.
struct PairRows {
    std::size_t count = 0;
    std::size_t closeCount = 0;
    /// If this is set, the lanes of a row have different neighbours, and `laneSlots` replaces `slots`.
    bool isPacked = false;
    const Columns* others = nullptr;

    Real squaredDistances[rule::kRowsAtOnce];
    Mask seen[rule::kRowsAtOnce];
    Int weights[rule::kRowsAtOnce];  ///< These are set only with FEATURE_CROWDS.
    std::int32_t slots[rule::kRowsAtOnce];
    Int laneSlots[rule::kRowsAtOnce];
};

#define MURMUR_FOR_EACH_ROW(A, B, C, expression)                            \
    {                                                                       \
        std::uint32_t* home = registers + std::size_t{step->home} * kLanes; \
        const Operand first(*step, 0, registers);                           \
        const Operand second(*step, 1, registers);                          \
        const Operand third(*step, 2, registers);                           \
        for (std::size_t row = 0; row < rows; ++row) {                      \
            [[maybe_unused]] const auto a = unpacked<A>(first[row]);        \
            [[maybe_unused]] const auto b = unpacked<B>(second[row]);       \
            [[maybe_unused]] const auto c = unpacked<C>(third[row]);        \
            store(packed(expression), home + row * kLanes);                 \
        }                                                                   \
    }

struct PureSteps : Arithmetic {
    /// Returns the first step that is not pure, or `end`.
    [[gnu::flatten, gnu::noinline]] const rule::Step* run(const rule::Step* step, const rule::Step* end,
                                                          std::uint32_t* registers, std::size_t rows) {
        for (; step != end; ++step) {
            switch (step->op) {
#define READING(...)
#define GATHERING(...)
#define OPERATION(name, Result, A, B, C, cost, expression) \
    case rule::Op::name:                                   \
        MURMUR_FOR_EACH_ROW(A, B, C, expression)           \
        break;
#include "rule/operations.inl"
#undef OPERATION
#undef GATHERING
#undef READING
                case rule::Op::Constant:
                    store(Word(step->index), registers + std::size_t{step->home} * kLanes);
                    break;
                case rule::Op::Result:
                    break;
                default:
                    return step;
            }
        }
        return end;
    }
};
