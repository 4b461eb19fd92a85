// Makes a function of each case in twins.inc. It is both C and HIP.

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;
typedef _Float16 f16;
typedef float f32;
typedef double f64;
typedef f16 f16x2 __attribute__((vector_size(4)));
typedef f32 f32x2 __attribute__((vector_size(8)));
typedef u16 u16x2 __attribute__((vector_size(4)));
typedef i16 i16x2 __attribute__((vector_size(4)));

// Operands are never signalling NaNs, and all NaN results count as one.
#define FLOAT(type, bits, quiet)                                  \
    FUNCTION type as_##type(u64 value) {                          \
        type result;                                              \
        bits raw = value;                                         \
        __builtin_memcpy(&result, &raw, sizeof raw);              \
        if (result != result) raw |= quiet;                       \
        __builtin_memcpy(&result, &raw, sizeof raw);              \
        return result;                                            \
    }                                                             \
    FUNCTION u64 of_##type(type value) {                          \
        bits raw;                                                 \
        __builtin_memcpy(&raw, &value, sizeof raw);               \
        return value != value ? 1 : raw;                          \
    }
FLOAT(f16, u16, 1 << 9)
FLOAT(f32, u32, 1 << 22)
FLOAT(f64, u64, 1ull << 51)

FUNCTION f16x2 halves(u64 value) { return (f16x2){as_f16(value), as_f16(value >> 16)}; }
FUNCTION u64 of_halves(f16x2 pair) { return of_f16(pair[0]) | of_f16(pair[1]) << 16; }
FUNCTION f32x2 singles(u64 value) { return (f32x2){as_f32(value), as_f32(value >> 32)}; }
FUNCTION u64 of_singles(f32x2 pair) { return of_f32(pair[0]) | of_f32(pair[1]) << 32; }
FUNCTION u16x2 shorts(u64 value) { return (u16x2){(u16)value, (u16)(value >> 16)}; }
FUNCTION u64 of_shorts(u16x2 pair) { return pair[0] | (u32)pair[1] << 16; }

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define RELATIONS(a, b) \
    ((a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | (a >= b) << 4 | !(a > b) << 5)

FUNCTION u32 collatz_steps(u32 value) {
    u32 steps = 0;
    for (; value > 1 && steps < 60; steps++) value = value % 2 ? 3 * value + 1 : value / 2;
    return steps;
}

// Volatile, so that it stays in private memory.
FUNCTION u64 through_an_array(u64 a, u64 b, u64 c) {
    volatile union { u64 wide[4]; i16 shorts[16]; i8 bytes[32]; } array;
    for (int i = 0; i < 4; i++) array.wide[i] = a * (i + 1);
    array.bytes[b % 32] = c;
    array.shorts[c % 16] = b;
    return array.wide[a % 4] + array.bytes[c % 32] + array.shorts[b % 16];
}

FUNCTION __attribute__((noinline)) u64 called(u64 a, u32 b) { return a * 3 + b; }

// At -O3 it lives in registers.
FUNCTION u64 through_registers(u32 a, u32 b, u32 c) {
    u32 __attribute__((vector_size(128))) array = {0};
    for (int i = 0; i < 32; i++) array[i] = a * (i + 1);
    array[b % 32] = c;
    return array[c % 32] + array[a % 32];
}

FUNCTION __attribute__((noinline)) u32 fibonacci(u32 n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

FUNCTION u64 also_called(u64 a, u32 b) { return a >> b % 64; }

FUNCTION u64 through_a_pointer(u64 a, u32 b, u32 c) {
    u64 (*volatile functions[])(u64, u32) = {called, also_called};
    return functions[c % 2](a, b);
}

#define CASE(name, expression)                                                        \
    FUNCTION u64 twin_##name(u64 a, u64 b, u64 c) {                                   \
        u32 ua = a, ub = b, uc = c;                                                   \
        i32 ia = a, ib = b, ic = c;                                                   \
        f16 ha = as_f16(a), hb = as_f16(b);                                           \
        f32 fa = as_f32(a), fb = as_f32(b), fc = as_f32(c);                           \
        f64 da = as_f64(a), db = as_f64(b), dc = as_f64(c);                           \
        return expression;                                                            \
    }
#include "twins.inc"
#undef CASE
