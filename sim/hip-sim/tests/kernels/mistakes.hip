// Each kernel gets 512 zeros in `data` and 512 unwritten values in `fresh`, and runs as two blocks of
// 256. A comment marks each line that a fault must name.
#include <hip/hip_runtime.h>

#define KERNEL(name) extern "C" __global__ void name(int* data, int* fresh)

__device__ int own() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ __forceinline__ void add(int* counter, int amount) {
    atomicAdd(counter, amount); // overrun
}

__device__ __noinline__ void count(int* counter) {
    add(counter, 1); // overrun
}

KERNEL(overrun) {
    count(&data[own() + 1]); // overrun
    fresh[own()] = 0;
}

KERNEL(unwritten) {
    data[own()] = fresh[own()]; // unwritten
}

KERNEL(early_read) {
    __shared__ int tile[256];
    tile[threadIdx.x] = data[own()];         // early_read rival
    fresh[own()] = tile[255 - threadIdx.x];  // early_read
}

KERNEL(early_write) {
    __shared__ volatile int tile[256];
    tile[threadIdx.x] = data[own()];
    __syncthreads();
    fresh[own()] = tile[threadIdx.x / 64 * 63]; // early_write rival
    if (threadIdx.x == 255) tile[0] = 1;        // early_write
}

KERNEL(shift_in_place) {
    int next = data[own() + (threadIdx.x < 255)]; // shift_in_place rival
    data[own()] = next + 1;                       // shift_in_place
}

KERNEL(lost_update) {
    if (threadIdx.x == 0) data[0] += 1; // lost_update
}

KERNEL(last_one_wins) {
    if (threadIdx.x == 0) fresh[0] = blockIdx.x; // last_one_wins
}

// It reads `data` more often than the simulator records, before it first writes it.
KERNEL(late_update) {
    int sum = 1;
    for (int at = 0; at < 300; at++) sum += data[(own() + at) % 256 + 256];
    data[threadIdx.x] = sum + blockIdx.x; // late_update
}

// Unoptimised code would make no scalar load by itself.
#define SCALAR_LOAD \
    "v_readfirstlane_b32 s20, %1\n v_readfirstlane_b32 s21, %2\n" \
    "s_load_dword s20, s[20:21], 0\n s_waitcnt lgkmcnt(0)\n v_mov_b32 %0, s20"

// The scalar cache may still hold what was there before.
KERNEL(stale_constant) {
    if (threadIdx.x == 0) data[blockIdx.x] = 1; // stale_constant rival
    __syncthreads();
    auto address = reinterpret_cast<unsigned long long>(data + blockIdx.x);
    int low = address, high = address >> 32, value;
    asm volatile(SCALAR_LOAD : "=v"(value) : "v"(low), "v"(high) : "s20", "s21"); // stale_constant
    fresh[own()] = value;
}

// On RDNA this barrier, unlike __syncthreads, does not publish device memory.
KERNEL(bare_barrier) {
    fresh[own()] = 1;
    asm volatile("s_barrier" ::: "memory");
    data[own()] = fresh[own() ^ 255];
}

// Before gfx10, DPP may not read what the instruction before it wrote.
KERNEL(hasty_shuffle) {
    int value = own();
    asm volatile("v_not_b32 %0, %0\n v_mov_b32_dpp %0, %0 row_mirror" : "+v"(value)); // hasty_shuffle
    data[own()] = value;
}

KERNEL(endless) {
    while (static_cast<volatile int*>(data)[own()] < 1000) data[own()]++;
}

// Sharing that is sound, and leaves {512, 1, 1, 512} in `data`.
KERNEL(sound) {
    __shared__ int flag;
    __shared__ double total;
    flag = 1;
    if (threadIdx.x == 0) total = 0;
    fresh[own()] = 1;
    reinterpret_cast<char*>(data + 8)[own() % 256 * 2 + blockIdx.x] = own();
    __threadfence();
    __syncthreads();
    atomicAdd(&total, fresh[own() ^ 255]);
    data[1] = flag;
    __syncthreads();
    if (threadIdx.x > 0) return;
    atomicAdd(&data[0], int(total));
    // The last block to get here adds up what both wrote.
    if (atomicExch(&data[2], 1) == 0) return;
    __threadfence();
    for (int at = 0; at < 512; at++) data[3] += fresh[at];
}
