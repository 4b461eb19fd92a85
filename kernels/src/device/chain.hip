// A chain of elementwise functions of floats, in one pass over memory. elementwise/chain.rs has its form.
//
// Each thread runs the steps on one quad. They are arguments, so every branch is uniform. Each step's
// result is rounded to the element type, as it would be in memory.
#include "math/special.h"
#include "operands.h"

struct Action {
    enum : u32 { VARIANTS_OF_Action };
};

struct Instruction {
    FIELDS_OF_Instruction
};

struct Instructions {
    FIELDS_OF_Instructions
};

#define UNARY(code, value, ...) \
    case code: return each([&](auto x) INLINE -> decltype(x) { return value; }, x);
#define BINARY(code, value) \
    case code: return each([](f32 a, f32 b) INLINE -> f32 { return value; }, a, b);

DEVICE Four<f32> transform(u32 function, Four<f32> x, f32 p, f32 q) {
    switch (function) { FOR_EACH_CHAINED_UNARY(UNARY) }
    return x;
}

DEVICE Four<f32> combine(u32 function, Four<f32> a, Four<f32> b) {
    switch (function) { FOR_EACH_CHAINED_BINARY(BINARY) }
    return a;
}

// An array that is indexed at run time would go to scratch memory.
DEVICE Four<f32> chosen(const Four<f32> (&inputs)[CHAIN_INPUTS], u32 which) {
    Four<f32> value = inputs[0];
    UNROLL for (u32 at = 1; at < CHAIN_INPUTS; ++at)
        if (which == at) value = inputs[at];
    return value;
}

// Unlike `Operands::load`, it finds no places for the inputs that are not used, which are marked as constants.
DEVICE void load(Four<f32> (&inputs)[CHAIN_INPUTS], const void* const (&bases)[CHAIN_INPUTS], const void* result,
                 const Operands<CHAIN_INPUTS>& operands) {
    operands.walk.extent.with_quad([&](auto quad) INLINE {
        with_type<f32>(Type(operands.element), [&]<class T>(Tag<T>) INLINE {
            // All the loads are in flight before any is converted.
            Four<T> stored[CHAIN_INPUTS] = {};
            UNROLL for (int i = 0; i < CHAIN_INPUTS; ++i)
                if (!operands.is_constant[i]) stored[i] = operands.walk.load(i, (const T*)(bases[i] ? bases[i] : result), quad);
            UNROLL for (int i = 0; i < CHAIN_INPUTS; ++i) inputs[i] = convert<f32>(stored[i]);
        });
    });
}

KERNEL(PLAIN_THREADS) chain(const void* x0, const void* x1, const void* x2, const void* x3, const void* x4, void* y,
                            Operands<CHAIN_INPUTS> operands, Instructions program) {
    Four<f32> inputs[CHAIN_INPUTS] = {}, saved[CHAIN_SAVED] = {};
    load(inputs, {x0, x1, x2, x3, x4}, y, operands);
    Four<f32> value = inputs[0];
    NO_UNROLL for (u32 at = 0; at < program.count; ++at) {
        Instruction step = program.all[at];
        auto [p, q] = step.parameters;
        if (step.action == Action::Start) {
            UNROLL for (int i = CHAIN_SAVED - 1; i > 0; --i) saved[i] = saved[i - 1];
            saved[0] = value;
            value = chosen(inputs, step.input);
            continue;
        }
        if (step.action == Action::Transform) {
            value = transform(step.function, value, p, q);
        } else {
            Four<f32> other = value;
            if (step.action == Action::WithInput) other = chosen(inputs, step.input);
            if (step.action == Action::WithConstant) other = p;
            if (step.action == Action::AfterSaved) {
                value = saved[0];
                UNROLL for (int i = 1; i < CHAIN_SAVED; ++i) saved[i - 1] = saved[i];
            }
            value = combine(step.function, value, other);
        }
        with_type<f32>(Type(operands.element), [&]<class T>(Tag<T>) INLINE {
            value = each([](f32 one) INLINE { return widen(unwiden<T>(one)); }, value);
        });
    }
    operands.store(Type(operands.element), y, value);
}
