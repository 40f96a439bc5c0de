// Division and square roots, rounded to nearest as a CPU's are. A driver's own may be a few ulps out, so they give only
// a guess, which the remainder then corrects. The remainder is small, so integer wraparound does not harm it.

uint mantissaOf(float value) {
    return floatBitsToUint(value) & 0x7FFFFFU | 0x800000U;
}

int exponentOf(float value) {
    return int(floatBitsToUint(value) >> 23U & 0xFFU);
}

// The result is meaningless for a divisor of 0. One outside the range of normal floats is only near that range's limit.
float roundedQuotient(float dividend, float divisor) {
    uint below = mantissaOf(divisor);
    bool isSmaller = mantissaOf(dividend) < below;
    uint above = mantissaOf(dividend) << uint(isSmaller);
    precise float inverse = 1.0 / float(int(below));
    precise float guess = float(int(above)) * 8388608.0 * inverse;
    int mantissa = int(guess);
    int left = int((above << 23U) - uint(mantissa) * below);
    precise float miss = float(left) * inverse;
    mantissa += int(miss);
    left -= int(miss) * int(below);
    mantissa += int(2 * left > int(below)) - int(2 * left < -int(below));

    int exponent = exponentOf(dividend) - exponentOf(divisor) + 127 - int(isSmaller);
    uint size = min((uint(clamp(exponent, 1, 255) - 1) << 23U) + uint(mantissa), 0x7F7FFFFFU);
    uint signBit = (floatBitsToUint(dividend) ^ floatBitsToUint(divisor)) & 0x80000000U;
    return dividend == 0.0 || exponent < 1 ? 0.0 : uintBitsToFloat(size | signBit);
}

// This is roundedQuotient(1.0, value) in half the instructions, for a value whose inverse is a normal float.
float roundedInverse(float value) {
    uint below = mantissaOf(value);
    precise float inverse = 1.0 / float(int(below));
    precise float guess = 140737488355328.0 * inverse;
    int left = int(0U - uint(int(guess)) * below);
    precise float miss = floor(float(left) * inverse);
    left -= int(miss) * int(below);
    int mantissa = int(guess) + int(miss) + int(2 * left > int(below));
    return uintBitsToFloat(0x7E000000U - (floatBitsToUint(value) & 0xFF800000U) + uint(mantissa));
}

// The value must be positive.
float roundedRoot(float value) {
    int exponent = exponentOf(value) + 125;
    uint square = mantissaOf(value) << uint(exponent & 1);
    precise float scaled = float(int(square)) * 8388608.0;
    precise float inverse = inversesqrt(scaled);
    precise float guess = scaled * inverse;
    uint mantissa = uint(int(guess));
    precise float miss = float(int((square << 23U) - mantissa * mantissa)) * 0.5 * inverse;
    mantissa += uint(int(miss));
    int left = int((square << 23U) - mantissa * mantissa);
    mantissa += uint(int(left > int(mantissa)) - int(left <= -int(mantissa)));
    return uintBitsToFloat((uint(exponent >> 1) << 23U) + mantissa);
}
