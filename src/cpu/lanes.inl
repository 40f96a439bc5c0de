// The dialect's Real, Int, Word and Mask as Highway vectors, with one boid per lane. The kernels include this file once
// for each instruction set.

namespace hn = hwy::HWY_NAMESPACE;

template <class Number>
using Tag = hn::ScalableTag<Number>;
constexpr std::uint32_t kLanes = hn::MaxLanes(Tag<float>());

template <class Number>
struct Lanes {
    using Raw = hn::Vec<Tag<Number>>;
    Raw raw;

    Lanes() = default;
    // NOLINTBEGIN(google-explicit-constructor): as in GLSL, a number stands for itself in every lane.
    Lanes(Raw vector) : raw(vector) {}
    Lanes(Number all) : raw(hn::Set(Tag<Number>(), all)) {}
    // NOLINTEND(google-explicit-constructor)
};

using Real = Lanes<float>;
using Int = Lanes<std::int32_t>;
using Word = Lanes<std::uint32_t>;

struct Mask {
    using Raw = hn::Mask<Tag<float>>;
    Raw raw;

    Mask() = default;
    Mask(Raw mask) : raw(mask) {}  // NOLINT(google-explicit-constructor)
    explicit Mask(bool all) : raw(hn::FirstN(Tag<float>(), all ? kLanes : 0)) {}
};

#define MURMUR_ARITHMETIC(Type, name, Function) \
    inline Type name(Type a, Type b) { return hn::Function(a.raw, b.raw); }
#define MURMUR_COMPARISON(Type, name, Function) \
    inline Mask name(Type a, Type b) { return hn::RebindMask(Tag<float>(), hn::Function(a.raw, b.raw)); }
#define MURMUR_FOR_ANY_NUMBER(Type)         \
    MURMUR_ARITHMETIC(Type, operator+, Add) \
    MURMUR_ARITHMETIC(Type, operator-, Sub) \
    MURMUR_ARITHMETIC(Type, operator*, Mul) \
    MURMUR_ARITHMETIC(Type, min, Min)       \
    MURMUR_ARITHMETIC(Type, max, Max)       \
    MURMUR_COMPARISON(Type, operator==, Eq) \
    MURMUR_COMPARISON(Type, operator!=, Ne) \
    MURMUR_COMPARISON(Type, operator<, Lt)  \
    MURMUR_COMPARISON(Type, operator>, Gt)
MURMUR_FOR_ANY_NUMBER(Real)
MURMUR_FOR_ANY_NUMBER(Int)
MURMUR_FOR_ANY_NUMBER(Word)
MURMUR_COMPARISON(Real, operator<=, Le)
MURMUR_COMPARISON(Real, operator>=, Ge)
MURMUR_ARITHMETIC(Word, operator&, And)
MURMUR_ARITHMETIC(Word, operator|, Or)
MURMUR_ARITHMETIC(Word, operator^, Xor)
MURMUR_ARITHMETIC(Mask, operator&&, And)
MURMUR_ARITHMETIC(Mask, operator||, Or)
#undef MURMUR_FOR_ANY_NUMBER
#undef MURMUR_COMPARISON
#undef MURMUR_ARITHMETIC

inline Mask operator!(Mask mask) {
    return hn::Not(mask.raw);
}
inline Mask operator<=(Int a, Int b) {
    return !(a > b);
}
inline bool anyLane(Mask mask) {
    return !hn::AllFalse(Tag<float>(), mask.raw);
}
inline Word operator>>(Word bits, unsigned count) {
    return hn::ShiftRightSame(bits.raw, static_cast<int>(count));
}
inline Word operator<<(Word bits, unsigned count) {
    return hn::ShiftLeftSame(bits.raw, static_cast<int>(count));
}
inline Word operator>>(Word bits, Word counts) {
    return hn::Shr(bits.raw, counts.raw);
}
inline Word operator<<(Word bits, Word counts) {
    return hn::Shl(bits.raw, counts.raw);
}
inline Int operator>>(Int value, unsigned count) {
    return hn::ShiftRightSame(value.raw, static_cast<int>(count));
}
inline Real abs(Real value) {
    return hn::Abs(value.raw);
}
inline Real roundedQuotient(Real dividend, Real divisor) {
    return hn::Div(dividend.raw, divisor.raw);
}
inline Real roundedInverse(Real value) {
    return roundedQuotient(1.0F, value);
}
inline Real roundedRoot(Real value) {
    return hn::Sqrt(value.raw);
}

template <class Number>
Lanes<Number> choose(Mask wanted, Lanes<Number> a, Lanes<Number> b) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_WASM
    // Most choices are between a value and 0. In this form the compiler makes those one operation.
    const Tag<std::uint32_t> words;
    const auto other = hn::BitCast(words, b.raw);
    const auto mask = hn::BitCast(words, hn::VecFromMask(Tag<float>(), wanted.raw));
    return hn::BitCast(Tag<Number>(), hn::Xor(other, hn::And(mask, hn::Xor(hn::BitCast(words, a.raw), other))));
#else
    return hn::IfThenElse(hn::RebindMask(Tag<Number>(), wanted.raw), a.raw, b.raw);
#endif
}

inline Real toReal(Int value) {
    return hn::ConvertTo(Tag<float>(), value.raw);
}

// Highway's conversion also saturates, which doubles its cost, and the models keep their values in range anyway. Better
// targets have lower numbers, so `<=` also covers those that later versions of Highway add.
inline Int toInt(Real value) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    return Int::Raw{_mm512_cvttps_epi32(value.raw.raw)};
#elif HWY_TARGET == HWY_AVX2
    return Int::Raw{_mm256_cvttps_epi32(value.raw.raw)};
#else
    return hn::ConvertTo(Tag<std::int32_t>(), value.raw);
#endif
}

inline Int asInt(Word bits) {
    return hn::BitCast(Tag<std::int32_t>(), bits.raw);
}
inline Word asWord(Int value) {
    return hn::BitCast(Tag<std::uint32_t>(), value.raw);
}
inline Word bitsOf(Real value) {
    return hn::BitCast(Tag<std::uint32_t>(), value.raw);
}
inline Real fromBits(Word bits) {
    return hn::BitCast(Tag<float>(), bits.raw);
}

template <class Number>
Lanes<Number> lookUp(const Number* table, Int index) {
    return hn::GatherIndex(Tag<Number>(), table, index.raw);
}
/// Uses one shuffle if a vector can hold the whole table, which is many times faster than a gather.
inline Real lookUpAmongEight(const float* table, Int index) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    const Tag<float> tag;
    return hn::TableLookupLanes(hn::MaskedLoad(hn::FirstN(tag, 8), tag, table), hn::IndicesFromVec(tag, index.raw));
#elif HWY_TARGET == HWY_WASM
    // Each half of the table takes a shuffle of bytes, which gives zero for an index beyond it.
    const v128_t bytes = (index * Int(0x04040404) + Int(0x03020100)).raw.raw;
    const v128_t low = wasm_i8x16_swizzle(wasm_v128_load(table), bytes);
    const v128_t high = wasm_i8x16_swizzle(wasm_v128_load(table + 4), wasm_v128_xor(bytes, wasm_i8x16_splat(16)));
    return fromBits(Word::Raw{wasm_v128_or(low, high)});
#else
    return lookUp(table, index);
#endif
}
template <class Number>
Lanes<Number> load(const Number* from) {
    return hn::LoadU(Tag<Number>(), from);
}
template <class Number>
void store(Lanes<Number> lanes, Number* to) {
    hn::StoreU(lanes.raw, Tag<Number>(), to);
}

// The remaining functions are for the search and the interpreter, and no model may use them.

/// Whether this rounds once or twice depends on the instruction set, so no result may depend on its last bits.
inline Real roughMultiplyAdd(Real a, Real b, Real addend) {
    return hn::MulAdd(a.raw, b.raw, addend.raw);
}
inline Mask andNot(Mask mask, Mask unwanted) {
    return hn::AndNot(unwanted.raw, mask.raw);
}
/// Returns one bit for each lane.
inline unsigned bitsOf(Mask mask) {
#if HWY_TARGET == HWY_WASM
    // Highway 1.2 takes the lanes out one by one.
    return wasm_i32x4_bitmask(mask.raw.raw);
#else
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(Tag<float>(), mask.raw, bytes);
    return bytes[0] | (kLanes > 8 ? bytes[1] << 8 : 0);
#endif
}
template <class Number>
Number laneOf(Lanes<Number> lanes, unsigned lane) {
    Number all[kLanes];
    store(lanes, all);
    return all[lane];
}
template <class Number>
Number least(Lanes<Number> lanes) {
    return hn::GetLane(hn::MinOfLanes(Tag<Number>(), lanes.raw));
}
template <class Number>
Number greatest(Lanes<Number> lanes) {
    return hn::GetLane(hn::MaxOfLanes(Tag<Number>(), lanes.raw));
}
inline Int countingFrom(std::uint32_t first) {
    // Highway's Iota() would store each number and load them together, which stalls.
    return Int(hn::Iota(Tag<std::int32_t>(), 0)) + Int(static_cast<std::int32_t>(first));
}
