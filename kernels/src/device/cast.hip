// Copies that change the type of the elements. The function is the result's type.
#include "operands.h"

// Towards 0, and 0 for a NaN.
DEVICE i64 saturated(f32 x) {
    constexpr i64 largest = ~0ull >> 1;
    return x >= 0x1p63f ? largest : x > -0x1p63f ? i64(x) : x != x ? 0 : ~largest;
}
DEVICE i64 saturated(i64 x) { return x; }

// An integer result is held between `lowest` and `highest` before it wraps around.
template <class Wide> DEVICE void cast(const void* x, void* y, const Operands<1>& operands, i64 lowest, i64 highest) {
    Four<Wide> in[1];
    operands.load(in, {x}, y);
    Type to = Type(operands.function);
    auto quiet = [](Wide value) INLINE -> f32 { return value != value ? __builtin_nanf("") : f32(value); };
    if (is_float(to)) return operands.store(to, y, each(quiet, in[0]));
    auto one = [&](Wide value) INLINE -> i64 {
        return to == Type::Bool_type ? is_nonzero(value) : least(greatest(saturated(value), lowest), highest);
    };
    operands.store(to, y, each(one, in[0]));
}

KERNEL(PLAIN_THREADS) cast_floats(const void* x, void* y, Operands<1> operands, i64 lowest, i64 highest) {
    cast<f32>(x, y, operands, lowest, highest);
}

KERNEL(PLAIN_THREADS) cast_integers(const void* x, void* y, Operands<1> operands, i64 lowest, i64 highest) {
    cast<i64>(x, y, operands, lowest, highest);
}
