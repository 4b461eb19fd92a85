// A thread's place in the grid, barriers and fences.
#pragma once

#include "vectors.h"

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
};

// Properties make `threadIdx.x` a call that gives a plain `unsigned`, so templates deduce it.
#define __HIP_AXIS(axis, value)                          \
    __declspec(property(get = get_##axis)) unsigned axis; \
    __HIP_INLINE unsigned get_##axis() { return value(axis); }
#define __HIP_COORDINATES(name, value)                                     \
    struct __hip_##name {                                                  \
        __HIP_AXIS(x, value) __HIP_AXIS(y, value) __HIP_AXIS(z, value)     \
        __HIP_MEMBER operator dim3() const { return {x, y, z}; }           \
        __HIP_MEMBER operator uint3() const { return {x, y, z}; }          \
    };                                                                     \
    static constexpr __hip_##name name{};

#define __HIP_THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define __HIP_BLOCK(axis) __builtin_amdgcn_workgroup_id_##axis()
#define __HIP_THREADS(axis) __builtin_amdgcn_workgroup_size_##axis()
// The hardware's grid is counted in threads.
#define __HIP_BLOCKS(axis) __builtin_amdgcn_grid_size_##axis() / __HIP_THREADS(axis)

__HIP_COORDINATES(threadIdx, __HIP_THREAD)
__HIP_COORDINATES(blockIdx, __HIP_BLOCK)
__HIP_COORDINATES(blockDim, __HIP_THREADS)
__HIP_COORDINATES(gridDim, __HIP_BLOCKS)

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

__HIP_INLINE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
__HIP_INLINE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
__HIP_INLINE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

__HIP_INLINE void __syncthreads() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__HIP_FUNCTION int __syncthreads_count(int predicate) {
    __shared__ int count;
    if ((threadIdx.x | threadIdx.y | threadIdx.z) == 0) count = 0;
    __syncthreads();
    if (predicate) __hip_atomic_fetch_add(&count, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    __syncthreads();
    int total = count;
    // The next call clears the count.
    __syncthreads();
    return total;
}
__HIP_INLINE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__HIP_INLINE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

template <class T> __HIP_INLINE T __ldg(const T* address) { return *address; }
