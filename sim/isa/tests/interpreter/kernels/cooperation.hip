#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE static __attribute__((device))
#define SHARED __attribute__((shared))

typedef unsigned u32;
typedef unsigned long long u64;

DEVICE u32 item() { return __builtin_amdgcn_workitem_id_x(); }
DEVICE u32 group() { return __builtin_amdgcn_workgroup_id_x(); }

DEVICE void barrier() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

KERNEL tree_sum(const u64* values, u64* sums) {
    SHARED u64 partial[256];
    partial[item()] = values[group() * 256 + item()];
    for (u32 half = 128; half > 0; half /= 2) {
        barrier();
        if (item() < half) partial[item()] += partial[item() + half];
    }
    if (item() == 0) sums[group()] = partial[0];
}

// Neighbouring bytes of one LDS word belong to different waves.
KERNEL transpose_bytes(const signed char* bytes, int* transposed) {
    SHARED signed char tile[256];
    tile[item() % 64 * 4 + item() / 64] = bytes[item()];
    barrier();
    transposed[item()] = tile[item()];
}

KERNEL histogram(const u32* values, u32* counts) {
    SHARED u32 local[16];
    if (item() < 16) local[item()] = 0;
    barrier();
    __atomic_fetch_add(&local[values[group() * 256 + item()] % 16], 1, __ATOMIC_RELAXED);
    barrier();
    if (item() < 16) __atomic_fetch_add(&counts[item()], local[item()], __ATOMIC_RELAXED);
}

struct Totals {
    u64 sum;
    int least;
    u32 greatest, parity;
    float count;
};

DEVICE void accumulate(Totals* totals, u64 sum, int least, u32 greatest, u32 parity, float count) {
    __atomic_fetch_add(&totals->sum, sum, __ATOMIC_RELAXED);
    __atomic_fetch_min(&totals->least, least, __ATOMIC_RELAXED);
    __atomic_fetch_max(&totals->greatest, greatest, __ATOMIC_RELAXED);
    __atomic_fetch_xor(&totals->parity, parity, __ATOMIC_RELAXED);
    float seen = 0, next;
    do next = seen + count;
    while (!__atomic_compare_exchange(&totals->count, &seen, &next, false, __ATOMIC_RELAXED,
                                      __ATOMIC_RELAXED));
}

KERNEL totals(const u32* values, Totals* totals) {
    SHARED Totals local;
    if (item() == 0) local = {};
    barrier();
    u32 value = values[group() * 256 + item()];
    accumulate(&local, value, value, value, value, 1);
    barrier();
    if (item() == 0)
        accumulate(totals, local.sum, local.least, local.greatest, local.parity, local.count);
}

KERNEL swap_neighbours(const u32* values, u32* swapped) {
    u32 lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
    swapped[item()] = __builtin_amdgcn_ds_bpermute(4 * (lane ^ 1), values[item()]);
}

// A store through a pointer that may lead to any of the three memories.
KERNEL any_memory(const u32* values, u32* copies) {
    SHARED u32 shared[256];
    u32 own;
    u32* volatile place = item() % 3 == 0 ? &shared[item()] : item() % 3 == 1 ? &own : &copies[item()];
    *place = values[item()];
    copies[item()] = *place + 1;
}

KERNEL coordinates(u32* grid) {
    u32 x = group() * __builtin_amdgcn_workgroup_size_x() + item();
    u32 y = __builtin_amdgcn_workgroup_id_y() * __builtin_amdgcn_workgroup_size_y() +
            __builtin_amdgcn_workitem_id_y();
    u32 z = __builtin_amdgcn_workgroup_id_z() * __builtin_amdgcn_workgroup_size_z() +
            __builtin_amdgcn_workitem_id_z();
    u32 index = (z * __builtin_amdgcn_grid_size_y() + y) * __builtin_amdgcn_grid_size_x() + x;
    grid[index] = index;
}

KERNEL look_up(const u32* values, u32* primes) {
    static const short table[] = {2, 3, 5, 7, 11, 13, 17, 19};
    primes[item()] = table[values[item()] % 8];
}
