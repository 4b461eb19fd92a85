// The conformance suite's kernels. Those declared KERNEL(64) take blocks of 64 threads along x.
#include "portable.h"

using u64 = unsigned long long;

KERNEL(64) affine(const u32* __restrict__ x, u32* __restrict__ y, u32 scale, u32 offset, u32 length) {
    u32 index = block_index() * 64 + thread_index();
    if (index < length) y[index] = x[index] * scale + offset;
}

// Takes as long as `rounds` says: that many steps of a xorshift generator on values[0].
KERNEL(64) churn(u32* values, u32 rounds) {
    // A second wave would race with the store.
    if (thread_index() != 0) return;
    u32 state = uniform(values[0]);
    NO_UNROLL for (u32 round = 0; round < rounds; ++round) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
    }
    values[0] = state;
}

// Any shape. Each thread writes its place in the grid, a byte an axis, at its row-major index.
extern "C" __attribute__((global, amdgpu_flat_work_group_size(1, 1024))) void locate(u32* places) {
#define PLACE(axis)                                                                   \
    __builtin_amdgcn_workgroup_id_##axis() * __builtin_amdgcn_workgroup_size_##axis() \
        + __builtin_amdgcn_workitem_id_##axis()
    u32 x = PLACE(x), y = PLACE(y), z = PLACE(z);
    u32 index = (z * __builtin_amdgcn_grid_size_y() + y) * __builtin_amdgcn_grid_size_x() + x;
    places[index] = z << 16 | y << 8 | x;
}

struct Triple {
    u32 parts[3];
};

// Each argument needs padding before it.
KERNEL(64) widen(unsigned char a, u64* out, unsigned short b, u64 c, unsigned char d, Triple e) {
    if (thread_index() != 0) return;
    u64 values[] = {a, b, c, d, e.parts[0], e.parts[1], e.parts[2]};
    UNROLL for (u32 index = 0; index < 7; ++index) out[index] = values[index];
}

// values[i] = values[63 - i] + values[i ^ 1], through 256 bytes of static LDS, and the last 256 of
// `dynamic_words` words of dynamic LDS.
KERNEL(64) exchange(u32* values, u32 dynamic_words) {
    SHARED u32 fixed[64];
    extern SHARED u32 dynamic[];
    u32 index = thread_index(), start = dynamic_words - 64;
    fixed[index] = dynamic[start + index] = values[index];
    barrier();
    values[index] = fixed[63 - index] + dynamic[start + (index ^ 1)];
}

// values[i] = i * (values[i] % 32), looked up in private memory through a flat address.
KERNEL(64) look_up(u32* values) {
    u32 multiples[32];
    volatile u32* table = multiples;
    asm("" : "+v"(table));
    for (u32 factor = 0; factor < 32; ++factor) table[factor] = factor * thread_index();
    values[thread_index()] = table[values[thread_index()] % 32];
}

extern "C" {
__attribute__((constant)) u32 weights[4] = {1, 2, 3, 4};
__attribute__((device)) u32 totals[5];
// The loader must relocate this.
__attribute__((device)) u32* later_totals = &totals[1];
}

KERNEL(64) tally(u32 amount) {
    if (thread_index() < 4) later_totals[thread_index()] += amount * weights[thread_index()];
}
