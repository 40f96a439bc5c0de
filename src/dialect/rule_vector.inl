// GLSL's vector types, for any lane type.

#define MURMUR_EACH_AXIS _Pragma("GCC unroll 3") for (int axis = 0; axis < N; ++axis)

template <class Part, int N>
struct VectorOf {
    Part parts[N];

    VectorOf() = default;
    template <class Scalar>
    explicit VectorOf(Scalar all) {
        MURMUR_EACH_AXIS parts[axis] = Part(all);
    }
    Part& operator[](int axis) { return parts[axis]; }
    const Part& operator[](int axis) const { return parts[axis]; }
};

#define MURMUR_VECTOR_OPERATOR(op, Right, rightPart)          \
    template <class Part, int N>                              \
    VectorOf<Part, N> operator op(VectorOf<Part, N> a, Right b) { \
        MURMUR_EACH_AXIS a[axis] = a[axis] op(rightPart);     \
        return a;                                             \
    }
#define MURMUR_SAME_VECTOR const VectorOf<Part, N>&
MURMUR_VECTOR_OPERATOR(+, MURMUR_SAME_VECTOR, b[axis])
MURMUR_VECTOR_OPERATOR(-, MURMUR_SAME_VECTOR, b[axis])
MURMUR_VECTOR_OPERATOR(*, MURMUR_SAME_VECTOR, b[axis])
MURMUR_VECTOR_OPERATOR(*, std::type_identity_t<Part>, b)
#undef MURMUR_SAME_VECTOR
#undef MURMUR_VECTOR_OPERATOR

#define MURMUR_VECTOR_CONVERSION(name, From, To)       \
    template <int N>                                   \
    VectorOf<To, N> name(const VectorOf<From, N>& u) { \
        VectorOf<To, N> result;                        \
        MURMUR_EACH_AXIS result[axis] = name(u[axis]); \
        return result;                                 \
    }
MURMUR_VECTOR_CONVERSION(toReal, Int, Real)
MURMUR_VECTOR_CONVERSION(toInt, Real, Int)
MURMUR_VECTOR_CONVERSION(asInt, Word, Int)
#undef MURMUR_VECTOR_CONVERSION

template <class Part, int N>
VectorOf<Part, N> choose(Mask wanted, VectorOf<Part, N> a, const VectorOf<Part, N>& b) {
    MURMUR_EACH_AXIS a[axis] = choose(wanted, a[axis], b[axis]);
    return a;
}

#undef MURMUR_EACH_AXIS
