// Relaxed atomics on global or shared memory. Each gives the value that was there before.
#pragma once

#include "qualifiers.h"

namespace __hip {

template <int Bytes> struct Word;
template <> struct Word<4> { using Type = unsigned; };
template <> struct Word<8> { using Type = unsigned long long; };

// On the bits, so that a NaN equals itself.
template <int Scope, class T> __HIP_INLINE T compare_and_swap(T* address, T expected, T desired) {
    using Bits = typename Word<sizeof(T)>::Type;
    Bits found = __builtin_bit_cast(Bits, expected);
    __hip_atomic_compare_exchange_strong((Bits*)address, &found, __builtin_bit_cast(Bits, desired),
                                         __ATOMIC_RELAXED, __ATOMIC_RELAXED, Scope);
    return __builtin_bit_cast(T, found);
}

template <int Scope, class T, class F> __HIP_INLINE T update(T* address, F change) {
    using Bits = typename Word<sizeof(T)>::Type;
    // A wrong guess fetches the value. A load would too, but the simulator cannot tell it from a race.
    Bits found = 0;
    while (!__hip_atomic_compare_exchange_strong((Bits*)address, &found,
                                                 __builtin_bit_cast(Bits, change(__builtin_bit_cast(T, found))),
                                                 __ATOMIC_RELAXED, __ATOMIC_RELAXED, Scope)) {}
    return __builtin_bit_cast(T, found);
}

} // namespace __hip

#define __HIP_ATOMIC_AT(name, T, scope, result)   \
    __HIP_INLINE T name(T* address, T value) {    \
        constexpr int Scope = scope;              \
        return result;                            \
    }
#define __HIP_ATOMIC(name, T, result)                                      \
    __HIP_ATOMIC_AT(name, T, __HIP_MEMORY_SCOPE_AGENT, (result))           \
    __HIP_ATOMIC_AT(name##_system, T, __HIP_MEMORY_SCOPE_SYSTEM, (result))
#define __HIP_NATIVE(name, T, operation, operand) \
    __HIP_ATOMIC(name, T, __hip_atomic_##operation(address, operand, __ATOMIC_RELAXED, Scope))
#define __HIP_LOOPED(name, T, changed) \
    __HIP_ATOMIC(name, T, __hip::update<Scope>(address, [value](T old) -> T { return changed; }))

#define __HIP_ATOMICS(T)                                                                        \
    __HIP_NATIVE(atomicExch, T, exchange, value)                                                \
    __HIP_INLINE T atomicCAS(T* address, T expected, T desired) {                               \
        return __hip::compare_and_swap<__HIP_MEMORY_SCOPE_AGENT>(address, expected, desired);   \
    }                                                                                           \
    __HIP_INLINE T atomicCAS_system(T* address, T expected, T desired) {                        \
        return __hip::compare_and_swap<__HIP_MEMORY_SCOPE_SYSTEM>(address, expected, desired);  \
    }
#define __HIP_INTEGER_ATOMICS(T)                  \
    __HIP_ATOMICS(T)                              \
    __HIP_NATIVE(atomicAdd, T, fetch_add, value)  \
    __HIP_NATIVE(atomicSub, T, fetch_add, -value) \
    __HIP_NATIVE(atomicMin, T, fetch_min, value)  \
    __HIP_NATIVE(atomicMax, T, fetch_max, value)  \
    __HIP_NATIVE(atomicAnd, T, fetch_and, value)  \
    __HIP_NATIVE(atomicOr, T, fetch_or, value)    \
    __HIP_NATIVE(atomicXor, T, fetch_xor, value)
#define __HIP_FLOAT_ATOMICS(T)                             \
    __HIP_ATOMICS(T)                                       \
    __HIP_LOOPED(atomicMin, T, value < old ? value : old)  \
    __HIP_LOOPED(atomicMax, T, value > old ? value : old)  \
    __HIP_INLINE T unsafeAtomicAdd(T* address, T value) { return atomicAdd(address, value); }

__HIP_INTEGER_ATOMICS(int)
__HIP_INTEGER_ATOMICS(unsigned)
__HIP_INTEGER_ATOMICS(long)
__HIP_INTEGER_ATOMICS(unsigned long)
__HIP_INTEGER_ATOMICS(long long)
__HIP_INTEGER_ATOMICS(unsigned long long)
__HIP_NATIVE(atomicAdd, float, fetch_add, value)
__HIP_NATIVE(atomicSub, float, fetch_add, -value)
__HIP_LOOPED(atomicAdd, double, old + value)
__HIP_LOOPED(atomicSub, double, old - value)
__HIP_FLOAT_ATOMICS(float)
__HIP_FLOAT_ATOMICS(double)
__HIP_LOOPED(atomicInc, unsigned, old >= value ? 0 : old + 1)
__HIP_LOOPED(atomicDec, unsigned, old == 0 || old > value ? value : old - 1)
