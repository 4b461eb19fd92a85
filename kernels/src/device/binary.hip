// Arithmetic and comparisons of two operands, and the choice between two. elementwise/functions.rs has
// the formulas.
#include "alarm.h"
#include "math/integers.h"
#include "math/power.h"
#include "math/remainder.h"
#include "math/trigonometry.h"
#include "operands.h"

#define VALUE(code, value) \
    case code: return each([](f32 a, f32 b) INLINE -> f32 { return value; }, a, b);

DEVICE Four<f32> combine(u32 function, Four<f32> a, Four<f32> b) {
    switch (function) { FOR_EACH_BINARY_OF_FLOATS(VALUE) }
    return a;
}

#define INTEGER(code, value) case code: return value;

DEVICE i64 combine(u32 function, i64 a, i64 b) {
    switch (function) { FOR_EACH_BINARY_OF_INTEGERS(INTEGER) }
    return a;
}

KERNEL(PLAIN_THREADS) binary_floats(const void* a, const void* b, void* y, Operands<2> operands) {
    Four<f32> in[2];
    operands.load(in, {a, b}, y);
    operands.store(Type(operands.element), y, combine(operands.function, in[0], in[1]));
}

// `of_zero` is raised if `b` has a 0. Only a division gives one that can be.
KERNEL(PLAIN_THREADS) binary_integers(const void* a, const void* b, void* y, Operands<2> operands, Alarm of_zero) {
    Four<i64> in[2];
    operands.load(in, {a, b}, y);
    if (!in[1].x || !in[1].y || !in[1].z || !in[1].w) operands.walk.extent.with_quad([&](auto) INLINE { of_zero.raise(); });
    // A division is hundreds of instructions, so the elements take turns in one copy of it.
    // They leave their vectors first: LLVM 22 loses an element of a rotating vector on gfx90a and gfx942.
    i64 left[4], right[4];
    UNROLL for (int i = 0; i < 4; ++i) left[i] = in[0][i], right[i] = in[1][i];
    NO_UNROLL for (int turn = 0; turn < 4; ++turn) {
        i64 result = combine(operands.function, left[0], right[0]);
        UNROLL for (int i = 0; i < 3; ++i) left[i] = left[i + 1], right[i] = right[i + 1];
        left[3] = result;
    }
    operands.store(Type(operands.element), y, Four<i64>{left[0], left[1], left[2], left[3]});
}

struct Relation {
    enum : u32 { VARIANTS_OF_Relation };

    template <class T> DEVICE static u32 of(T a, T b) { return a < b ? Less : a == b ? Equal : a > b ? Greater : Unordered; }
};

// The function is a set of relations.
template <class Wide> DEVICE void compare(const void* a, const void* b, u8* truths, const Operands<2>& operands) {
    Four<Wide> in[2];
    operands.load(in, {a, b}, truths);
    auto holds = [&](Wide a, Wide b) INLINE -> u8 { return (operands.function & Relation::of(a, b)) != 0; };
    operands.store_truths(truths, each(holds, in[0], in[1]));
}

KERNEL(PLAIN_THREADS) compare_floats(const void* a, const void* b, u8* truths, Operands<2> operands) {
    compare<f32>(a, b, truths, operands);
}

KERNEL(PLAIN_THREADS) compare_integers(const void* a, const void* b, u8* truths, Operands<2> operands) {
    compare<i64>(a, b, truths, operands);
}

// The function is a set of relations of the magnitude to infinity.
KERNEL(PLAIN_THREADS) classify(const void* x, u8* truths, Operands<1> operands) {
    Four<f32> in[1];
    operands.load(in, {x}, truths);
    auto holds = [&](f32 x) INLINE -> u8 { return (operands.function & Relation::of(magnitude(x), infinity)) != 0; };
    operands.store_truths(truths, each(holds, in[0]));
}

// The constants are elements' bits.
template <class Bits> DEVICE void choose(const u8* mask, const Bits* a, const Bits* b, Bits* y, const Operands<3>& operands) {
    operands.walk.extent.with_quad([&](auto quad) INLINE {
        auto load = [&](int operand, const Bits* base) INLINE {
            if (operands.is_constant[operand]) return Four<Bits>(Bits(operands.constant<i64>(operand)));
            return operands.walk.load(operand, base ? base : y, quad);
        };
        auto one = [](u8 is_true, Bits a, Bits b) INLINE { return is_true ? a : b; };
        quad.store(y, each(one, operands.walk.load(0, mask, quad), load(1, a), load(2, b)));
    });
}

#define CHOOSE(bits)                                                                                                    \
    KERNEL(PLAIN_THREADS) choose_b##bits(const u8* mask, const u##bits* a, const u##bits* b, u##bits* y, Operands<3> operands) { \
        choose(mask, a, b, y, operands);                                                                                \
    }

FOR_EACH_WIDTH(CHOOSE)
