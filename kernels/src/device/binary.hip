// Arithmetic and comparisons of two operands. elementwise/functions.rs has the formulas.
#include "functions.h"
#include "indexer.h"

#define VALUE(code, value) \
    case code: return each([](f32 a, f32 b) INLINE -> f32 { return value; }, a, b);

DEVICE Four<f32> combine(u32 function, Four<f32> a, Four<f32> b) {
    switch (function) { FOR_EACH_BINARY(VALUE) }
    return a;
}

struct Relation {
    enum : u32 { VARIANTS_OF_Relation };

    template <class T> DEVICE static u32 of(T a, T b) { return a < b ? Less : a == b ? Equal : a > b ? Greater : Unordered; }
};

#define ARITHMETIC(T)                                                                                       \
    KERNEL(PLAIN_THREADS) binary_##T(const T* __restrict a, const T* __restrict b, T* __restrict result,    \
                                     u32 function, Walk<2> walk) {                                          \
        auto value = [&](Four<T> a, Four<T> b) INLINE { return combine(function, convert<f32>(a), convert<f32>(b)); }; \
        walk.map(result, value, a, b);                                                                      \
    }                                                                                                       \
    KERNEL(PLAIN_THREADS) is_finite_##T(const T* __restrict x, u8* __restrict result, u32, Walk<1> walk) {  \
        auto is_finite = [](T x) INLINE -> u8 { return magnitude(x) < infinity; };                          \
        walk.map(result, [&](Four<T> x) INLINE { return each(is_finite, x); }, x);                          \
    }

// `accepted` is a set of relations.
#define COMPARISON(T)                                                                                       \
    KERNEL(PLAIN_THREADS) compare_##T(const T* __restrict a, const T* __restrict b, u8* __restrict result,  \
                                      u32 accepted, Walk<2> walk) {                                         \
        auto test = [&](T a, T b) INLINE -> u8 { return (accepted & Relation::of(a, b)) != 0; };            \
        walk.map(result, [&](Four<T> a, Four<T> b) INLINE { return each(test, a, b); }, a, b);              \
    }

FOR_EACH_FLOAT(ARITHMETIC)
FOR_EACH_ELEMENT(COMPARISON)
