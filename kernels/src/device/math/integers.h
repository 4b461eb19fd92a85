// Arithmetic on integers that is defined for all operands. A result that does not fit wraps around.
#pragma once
#include "../arithmetic.h"

// A quotient that is rounded towards 0, and its remainder, which has the dividend's sign.
struct Quotient {
    i64 value = 0;
    i64 remainder = 0;

    // Both are 0 if the divisor is.
    DEVICE Quotient(i64 dividend, i64 divisor) {
        if (divisor == 0) return;
        u64 whole = unsigned_magnitude(dividend) / unsigned_magnitude(divisor);
        value = (dividend ^ divisor) < 0 ? -whole : whole;
        remainder = u64(dividend) - u64(value) * u64(divisor);
    }

    // Rounded down instead, so that the remainder has the divisor's sign.
    DEVICE Quotient floored(i64 divisor) {
        if (remainder != 0 && (remainder ^ divisor) < 0) value -= 1, remainder += divisor;
        return *this;
    }

private:
    DEVICE static u64 unsigned_magnitude(i64 x) { return x < 0 ? -u64(x) : x; }
};

// A negative power is rounded towards 0.
DEVICE i64 power(i64 base, i64 exponent) {
    if (exponent < 0) return base == 1 || base == -1 ? (exponent & 1 ? base : 1) : 0;
    u64 result = 1, square = base;
    NO_UNROLL for (; exponent != 0; exponent >>= 1, square *= square)
        if (exponent & 1) result *= square;
    return result;
}

// A count that is negative or too large shifts every bit out.
DEVICE i64 shifted_left(i64 x, i64 count) {
    u32 distance = least<u64>(count, 64);
    // Or LLVM 22 makes one PTX shift of this, which sees only the count's low word.
    keep_in_register(distance);
    return distance < 64 ? u64(x) << distance : 0;
}
DEVICE i64 shifted_right(i64 x, i64 count) { return x >> least<u64>(count, 63); }
