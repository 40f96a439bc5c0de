// Defines a rule's arithmetic for the lane type (scalar or SIMD) of the namespace that includes this file. Between
// operations, every value is held as a Word.

struct Arithmetic {
#define precise
#define OUT(Type) Type&
#include "models/rule_math.glsl"
#undef OUT
#undef precise
};

/// The type of an operand that an operation does not have.
struct None {};

inline Word packed(Real value) {
    return bitsOf(value);
}
inline Word packed(Int value) {
    return asWord(value);
}
inline Word packed(Mask value) {
    return choose(value, Word(1U), Word(0U));
}

template <class Type>
Type unpacked(const std::uint32_t* from) {
    if constexpr (std::is_same_v<Type, Real>) {
        return fromBits(load(from));
    } else if constexpr (std::is_same_v<Type, Int>) {
        return asInt(load(from));
    } else if constexpr (std::is_same_v<Type, Mask>) {
        return load(from) != Word(0U);
    } else {
        return {};
    }
}
