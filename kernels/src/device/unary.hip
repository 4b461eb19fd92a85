// Functions of one element, and their gradients. elementwise/functions.rs has the formulas.
//
// The function and the type are arguments: these kernels wait for memory, so a uniform branch costs
// nothing.
#include "math/special.h"
#include "math/trigonometry.h"
#include "math/power.h"
#include "operands.h"

#define UNUSED [[maybe_unused]]
#define PARAMETERS UNUSED f32 p, UNUSED f32 q
#define VALUE(code, value, ...) \
    case code: return each([&](auto x) INLINE -> decltype(x) { return value; }, x);
#define GRADIENT(code, value, gradient) \
    case code: return each([&](UNUSED f32 x, UNUSED f32 dy) INLINE -> f32 { return gradient; }, x, dy);

DEVICE Four<f32> value(u32 function, Four<f32> x, PARAMETERS) {
    switch (function) { FOR_EACH_UNARY_OF_FLOATS(VALUE) }
    return x;
}

DEVICE Four<f32> gradient(u32 function, Four<f32> x, Four<f32> dy, PARAMETERS) {
    switch (function) { FOR_EACH_UNARY_OF_FLOATS(GRADIENT) }
    return dy;
}

DEVICE Four<i64> value(u32 function, Four<i64> x) {
    switch (function) { FOR_EACH_UNARY_OF_INTEGERS(VALUE) }
    return x;
}

KERNEL(PLAIN_THREADS) unary_floats(const void* x, void* y, Operands<1> operands) {
    Four<f32> in[1];
    operands.load(in, {x}, y);
    auto [p, q] = operands.parameters;
    operands.store(Type(operands.element), y, value(operands.function, in[0], p, q));
}

KERNEL(PLAIN_THREADS) unary_gradient(const void* x, const void* dy, void* dx, Operands<2> operands) {
    Four<f32> in[2];
    operands.load(in, {x, dy}, dx);
    auto [p, q] = operands.parameters;
    operands.store(Type(operands.element), dx, gradient(operands.function, in[0], in[1], p, q));
}

KERNEL(PLAIN_THREADS) unary_integers(const void* x, void* y, Operands<1> operands) {
    Four<i64> in[1];
    operands.load(in, {x}, y);
    operands.store(Type(operands.element), y, value(operands.function, in[0]));
}
