// Arithmetic and comparisons of two broadcast operands, into a dense result. Mirrors elementwise.rs.
#include "layout.h"

enum class Binary : u32 { Add, Sub, Mul, Div, Maximum, Minimum };

DEVICE Four<f32> combine(Binary operation, Four<f32> a, Four<f32> b) {
    switch (operation) {
        case Binary::Add: return a + b;
        case Binary::Sub: return a - b;
        case Binary::Mul: return a * b;
        case Binary::Div: return a / b;
        // A NaN on either side is the result.
        case Binary::Maximum: return each([](f32 a, f32 b) INLINE { return a > b || a != a ? a : b; }, a, b);
        case Binary::Minimum: return each([](f32 a, f32 b) INLINE { return a < b || a != a ? a : b; }, a, b);
    }
    return a;
}

// `accepted` has a bit for each way in which two values can be related.
template <class T> DEVICE u8 relate(u32 accepted, T a, T b) {
    enum : u32 { less = 1, equal = 2, greater = 4, unordered = 8 };
    return (accepted & (a < b ? less : a == b ? equal : a > b ? greater : unordered)) != 0;
}

#define ARITHMETIC(T, Bits, exponent_bits)                                                             \
    KERNEL(quad_threads) binary_##T(const T* __restrict a, const T* __restrict b, T* __restrict result, \
                                    Binary operation, ElementLayout<2> layout, Extent extent) {        \
        extent.with_quad([&](auto quad) INLINE {                                                       \
            Four<T> left = layout.load(0, a, quad), right = layout.load(1, b, quad);                   \
            quad.store(result, combine(operation, convert<f32>(left), convert<f32>(right)));           \
        });                                                                                            \
    }                                                                                                  \
    KERNEL(quad_threads) is_finite_##T(const Bits* __restrict x, u8* __restrict result, Extent extent) { \
        auto is_finite = [](Bits bits) INLINE -> u8 { return (bits & exponent_bits) != exponent_bits; }; \
        extent.with_quad([&](auto quad) INLINE { quad.store(result, each(is_finite, quad.load(x))); }); \
    }

#define COMPARISON(T)                                                                                   \
    KERNEL(quad_threads) compare_##T(const T* __restrict a, const T* __restrict b, u8* __restrict result, \
                                     u32 accepted, ElementLayout<2> layout, Extent extent) {            \
        extent.with_quad([&](auto quad) INLINE {                                                        \
            auto test = [&](T left, T right) INLINE { return relate(accepted, left, right); };          \
            quad.store(result, each(test, layout.load(0, a, quad), layout.load(1, b, quad)));           \
        });                                                                                             \
    }

ARITHMETIC(f32, u32, 0x7f800000)
ARITHMETIC(f16, u16, 0x7c00)
COMPARISON(f32)
COMPARISON(f16)
COMPARISON(u32)
COMPARISON(u8)
