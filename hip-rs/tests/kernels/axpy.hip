// Small kernels that take each kind of argument. One thread per element, 64 per workgroup.
#include "portable.h"

struct Line {
    f32 slope;
    f32 intercept;
};

// y = line(x), plus `extra` unless it is null.
KERNEL(64) axpy(const f32* __restrict__ x, const f32* __restrict__ extra, f32* __restrict__ y,
                Line line, u32 length) {
    u32 index = block_index() * 64 + thread_index();
    if (index >= length) return;
    f32 value = line.slope * x[index] + line.intercept;
    y[index] = extra ? value + extra[index] : value;
}

// Reverses 64 values through 256 bytes of LDS.
KERNEL(64) reverse(u32* values) {
    SHARED u32 staged[64];
    staged[thread_index()] = values[thread_index()];
    barrier();
    values[thread_index()] = staged[63 - thread_index()];
}
