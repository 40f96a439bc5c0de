// GLSL's functions on the bits of numbers.
#include "rule/builtins/builtins.h"

namespace murmur::rule {
namespace {

/// Bits that would be a NaN or an infinity give the largest float, and those of a tiny one give 0.
Term floatWithBits(Terms& x) {
    const Term bits = x[0].as(Scalar::Int);
    const Term size = min(bits & 0x7FFFFFFF, 0x7F7FFFFF);
    return fromBits(choose(size < 0x1000000, 0.0, size | (bits ^ (bits & 0x7FFFFFFF))));
}

Term onesIn(const Term& value) {
    const Term bits = value.as(Scalar::Word);
    const Term pairs = bits - ((bits >> 1.0) & 0x55555555);
    const Term fours = (pairs & 0x33333333) + ((pairs >> 2.0) & 0x33333333);
    return ((((fours + (fours >> 4.0)) & 0x0F0F0F0F) * 0x01010101) >> 24.0).as(Scalar::Int);
}

Term highestBit(Terms& x) {
    Term bits = choose(x[0] < 0.0, ~x[0], x[0]);
    for (const int shift : {1, 2, 4, 8, 16}) bits = bits | (bits >> shift);
    return onesIn(bits) - 1.0;
}

Term reversed(Terms& x) {
    Term bits = x[0].as(Scalar::Word);
    for (const unsigned shift : {1, 2, 4, 8, 16}) {
        const unsigned mask = 0xFFFFFFFFU / ((1U << shift) + 1);
        bits = ((bits >> shift) & mask) | ((bits & mask) << shift);
    }
    return bits.as(x[0].type());
}

Term extracted(const Term& value, const Term& offset, const Term& bits) {
    return choose(equal(bits, 0.0), 0.0, (value << (32.0 - offset - bits)) >> (32.0 - bits));
}

Term inserted(Terms& x) {
    Graph& graph = x[0].graph();
    const Term ones = extracted({graph, graph.constant(Scalar::Word, ~0U)}, {graph, graph.whole(0)}, x[3]);
    const Term mask = ones << x[2];
    return (x[0] & ~mask) | ((x[1] << x[2]) & mask);
}

/// Puts the high and low words of the product in x[2] and x[3].
Term multipliedInFull(Terms& x) {
    const Term a = x[0].as(Scalar::Word);
    const Term b = x[1].as(Scalar::Word);
    const Term first = (a >> 16.0) * (b & 0xFFFF) + (((a & 0xFFFF) * (b & 0xFFFF)) >> 16.0);
    const Term second = (a & 0xFFFF) * (b >> 16.0) + (first & 0xFFFF);
    const Term high = (a >> 16.0) * (b >> 16.0) + (first >> 16.0) + (second >> 16.0);
    x[2] = (high - choose(x[0] < 0.0, b, 0.0) - choose(x[1] < 0.0, a, 0.0)).as(x[0].type());
    return x[3] = x[0] * x[1];
}

template <bool IsSigned>
Terms packedNorms(Invocation& x) {
    const std::size_t bits = 32 / x[0].size();
    const auto ones = static_cast<double>((1U << bits) - 1);
    Term word = 0.0;
    for (std::size_t i = 0; i < x[0].size(); ++i) {
        const Term level =
            roundedToEven(clamp(x[0][i], IsSigned ? -1.0 : 0.0, 1.0) * (IsSigned ? (ones - 1) / 2 : ones));
        word = word | ((level.as(Scalar::Int) & ones) << static_cast<double>(i * bits));
    }
    return {word.as(Scalar::Word)};
}

template <bool IsSigned, int Bits>
Terms unpackedNorms(Invocation& x) {
    const Term word = x[0][0].as(IsSigned ? Scalar::Int : Scalar::Word);
    Terms vector;
    for (int offset = 0; offset < 32; offset += Bits) {
        const Term level = ((word << (32 - offset - Bits)) >> (32 - Bits)).as(Scalar::Int).as(Scalar::Real);
        vector.push_back(max(level / ((1 << (Bits - IsSigned)) - 1), -1.0));
    }
    return vector;
}

}  // namespace

std::vector<Builtin> bitBuiltins() {
    return {
        {"floatBitsToInt", "Ig", "f", "(x)", [](Terms& x) { return bitsOf(x[0]); }},
        {"floatBitsToUint", "Ug", "f", "(x)", [](Terms& x) { return bitsOf(x[0]).as(Scalar::Word); }},
        {"intBitsToFloat", "Fg", "i", "(0x3F800000)", floatWithBits},
        {"uintBitsToFloat", "Fg", "u", "(0x3F800000u)", floatWithBits},
        {"bitCount", "Ig", "iu", "(n)", [](Terms& x) { return onesIn(x[0]); }},
        {"findLSB", "Ig", "iu", "(n)",
         [](Terms& x) { return choose(equal(x[0], 0.0), -1.0, onesIn((x[0] & -x[0]) - 1.0)); }},
        {"findMSB", "Ig", "iu", "(n)", highestBit},
        {"bitfieldReverse", "gg", "iu", "(n)", reversed},
        {"bitfieldExtract", "ggii", "iu", "(n, 8, 4)", [](Terms& x) { return extracted(x[0], x[1], x[2]); }},
        {"bitfieldInsert", "gggii", "iu", "(n, field, 8, 4)", inserted},
        {"uaddCarry", "ggg&g", "u", "(a, b, carry)",
         [](Terms& x) {
             x[2] = (x[0] + x[1] < x[0]).as(Scalar::Word);
             return x[0] + x[1];
         }},
        {"usubBorrow", "ggg&g", "u", "(a, b, borrow)",
         [](Terms& x) {
             x[2] = (x[0] < x[1]).as(Scalar::Word);
             return x[0] - x[1];
         }},
        {"umulExtended", "vgg&g&g", "u", "(a, b, high, low)", multipliedInFull},
        {"imulExtended", "vgg&g&g", "i", "(a, b, high, low)", multipliedInFull},
        {"packUnorm2x16", "u2", "f", "(vec2(x))", packedNorms<false>},
        {"packSnorm2x16", "u2", "f", "(vec2(x))", packedNorms<true>},
        {"packUnorm4x8", "u4", "f", "(vec4(x))", packedNorms<false>},
        {"packSnorm4x8", "u4", "f", "(vec4(x))", packedNorms<true>},
        {"unpackUnorm2x16", "2u", "f", "(bits)", unpackedNorms<false, 16>},
        {"unpackSnorm2x16", "2u", "f", "(bits)", unpackedNorms<true, 16>},
        {"unpackUnorm4x8", "4u", "f", "(bits)", unpackedNorms<false, 8>},
        {"unpackSnorm4x8", "4u", "f", "(bits)", unpackedNorms<true, 8>},
    };
}

}  // namespace murmur::rule
