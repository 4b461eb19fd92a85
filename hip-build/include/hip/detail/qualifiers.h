#pragma once

#define __HIP_PLATFORM_AMD__ 1

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#if !__has_feature(cuda_noinline_keyword)
// Empty, because the C++ library writes __attribute__((__noinline__)).
#define __noinline__
#endif

#define __HIP_BOUNDS_1(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define __HIP_BOUNDS_2(threads, waves) __HIP_BOUNDS_1(threads) __attribute__((amdgpu_waves_per_eu(waves)))
#define __HIP_THIRD(first, second, third, ...) third
#define __launch_bounds__(...) __HIP_THIRD(__VA_ARGS__, __HIP_BOUNDS_2, __HIP_BOUNDS_1, )(__VA_ARGS__)

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

// `nodebug` charges these instructions to the caller's line, which is the one that a report should name.
#define __HIP_MEMBER __device__ inline __attribute__((always_inline, nodebug))
#define __HIP_INLINE static __HIP_MEMBER
// For functions that are long enough for the optimiser to decide.
#define __HIP_FUNCTION static __device__ inline __attribute__((nodebug))
