// The device side of HIP for plain clang, which has neither ROCm's headers nor its device libraries.
// docs/custom-kernels.md lists what is here. There is no host API, printf or malloc.
#pragma once

#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "detail/qualifiers.h"

#include "detail/atomics.h"
#include "detail/bits.h"
#include "detail/grid.h"
#include "detail/math.h"
#include "detail/vectors.h"
#include "detail/warp.h"

// clang's wrapper of <new> names these. A kernel that calls one does not link.
extern "C" __device__ void* malloc(size_t);
extern "C" __device__ void free(void*);

__HIP_INLINE void* memcpy(void* to, const void* from, size_t size) { return __builtin_memcpy(to, from, size); }
__HIP_INLINE void* memset(void* to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

[[noreturn]] __HIP_INLINE void abort() { __builtin_trap(); }
// What the C library's assert calls.
[[noreturn]] __HIP_INLINE void __assert_fail(const char*, const char*, unsigned, const char*) { __builtin_trap(); }
