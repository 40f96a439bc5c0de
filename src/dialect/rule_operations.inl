// Runs the steps of a compiled rule that need only their operands, for the lane types of the namespace that includes
// this file. It is separate from rule_interpreter.inl so that it is compiled once, and not for each variant.

#include "rule/arithmetic.inl"

/// Where a step finds an operand for each of the pairs that it runs on.
struct Operand {
    const std::uint32_t* first;
    std::size_t stride;

    Operand(const rule::Step& step, int place, const std::uint32_t* registers)
        : first(registers + std::size_t{step.homes[place]} * kLanes), stride(step.strides[place] * kLanes) {}
    const std::uint32_t* operator[](std::size_t row) const { return first + row * stride; }
};

#define MURMUR_FOR_EACH_ROW(A, B, C, expression)                          \
    {                                                                     \
        std::uint32_t* home = registers + std::size_t{step->home} * kLanes; \
        const Operand first(*step, 0, registers);                         \
        const Operand second(*step, 1, registers);                        \
        const Operand third(*step, 2, registers);                         \
        for (std::size_t row = 0; row < (IsOfPair ? rows : 1); ++row) {   \
            [[maybe_unused]] const auto a = unpacked<A>(first[row]);      \
            [[maybe_unused]] const auto b = unpacked<B>(second[row]);     \
            [[maybe_unused]] const auto c = unpacked<C>(third[row]);      \
            store(packed(expression), home + row * kLanes);               \
        }                                                                 \
    }

struct PureSteps : Arithmetic {
    /// Returns the first step that is not pure, or `end`.
    template <bool IsOfPair>
    [[gnu::flatten, gnu::noinline]] const rule::Step* run(const rule::Step* step, const rule::Step* end,
                                                          std::uint32_t* registers, std::size_t rows) {
        for (; step != end; ++step) {
            switch (step->op) {
#define READING(...)
#define OPERATION(name, Result, A, B, C, cost, expression) \
    case rule::Op::name:                                   \
        MURMUR_FOR_EACH_ROW(A, B, C, expression)           \
        break;
#include "rule/operations.inl"
#undef OPERATION
#undef READING
                case rule::Op::Constant:
                    store(Word(step->index), registers + std::size_t{step->home} * kLanes);
                    break;
                default:
                    return step;
            }
        }
        return end;
    }
};
