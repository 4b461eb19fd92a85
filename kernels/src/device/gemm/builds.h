// Kernels that only some builds have the registers for. `Builds` in cost.rs says the same to the host.
#pragma once
#include "../portable.h"

#define IF_F32_for_f32(...) __VA_ARGS__
#define IF_F32_for_f16(...)
#define IF_F32_for_bf16(...)
#define IF_F32_FOR(type) JOIN_NAME(IF_F32, for, type)
#define IF_F32 IF_F32_FOR(ELEMENT)

// A roomy tile's threads hold 128 sums of f32, and so read a quarter less of LDS for each product. RDNA has
// room for four waves of them on a SIMD, and GCN would have room for one.
#if defined(__GFX8__) || defined(__GFX9__)
#define IF_ROOMY(...)
#else
#define IF_ROOMY IF_F32
#endif

#if defined(__NVPTX__)
#define ROOMY_KERNEL(threads) extern "C" __attribute__((global, launch_bounds(threads, 256 / (threads)))) void
#else
#define ROOMY_KERNEL KERNEL
#endif
