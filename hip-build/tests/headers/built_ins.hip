#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>

#define KERNEL extern "C" __global__ void

// A check that fails leaves its line in the thread's word.
#define CHECK(...) \
    if (!(__VA_ARGS__)) *failed = __LINE__

// So that the instructions run, rather than LLVM's constant folder.
template <class T> __device__ __forceinline__ T opaque(T value) {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    memcpy(words, &value, sizeof(T));
    for (unsigned& word : words) asm volatile("" : "+v"(word));
    memcpy(&value, words, sizeof(T));
    return value;
}

static_assert(sizeof(float3) == 12 && alignof(float4) == 16 && alignof(short2) == 4 && sizeof(uchar4) == 4);
static_assert(sizeof(__half) == 2 && sizeof(__half2) == 4 && alignof(__half2) == 4 && sizeof(uint64_t) == 8);

KERNEL __launch_bounds__(24) coordinates(uint32_t* out) {
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    unsigned index = block * blockDim.x * blockDim.y * blockDim.z + thread;
    out[index] = index + 1000 * gridDim.z;
}

KERNEL __launch_bounds__(128, 2) warps(uint32_t* data) {
    uint32_t* failed = data + threadIdx.x;
    int self = threadIdx.x, lane = self % warpSize, first = self - lane;
    CHECK(warpSize == WAVE && __lane_id() == lane);
    unsigned long long all = ~0ull >> (64 - warpSize);
    CHECK(__ballot(1) == all && __ballot(lane % 2) == (all & 0xaaaaaaaaaaaaaaaa));
    CHECK(__any(lane == warpSize - 1) == 1 && __any(opaque(0)) == 0);
    CHECK(__all(opaque(2)) == 1 && __all(lane != warpSize - 1) == 0);

    CHECK(__shfl(self, warpSize - 1) == first + warpSize - 1);
    CHECK(__shfl(self, 3, 8) == self / 8 * 8 + 3);
    CHECK(__shfl_up(self, 3) == (lane < 3 ? self : self - 3));
    CHECK(__shfl_up(self, 3, 8) == (self % 8 < 3 ? self : self - 3));
    CHECK(__shfl_down(self, 3) == (lane + 3 < warpSize ? self + 3 : self));
    CHECK(__shfl_down(self, 3, 16) == (self % 16 < 13 ? self + 3 : self));
    CHECK(__shfl_xor(self, warpSize / 2) == (self ^ warpSize / 2));
    CHECK(__shfl_xor(self, 8, 8) == (self & ~8));
    CHECK(__shfl_xor(self + 0x1p40, 1) == (self ^ 1) + 0x1p40);
    CHECK(__shfl_xor(self * 0.5f, 2) == (self ^ 2) * 0.5f);
    CHECK(__shfl(self, 11, 8) == self / 8 * 8 + 3);
    if (lane < 3) CHECK(__ballot(1) == 7 && __all(lane < opaque(3)));
    CHECK(__activemask() == all && __ballot_sync(all, lane == 5) == 32);
    CHECK(__any_sync(all, lane == 5) && !__all_sync(all, lane == 5) && __all_sync(all, 1));
    CHECK(__shfl_sync(all, self, 2) == first + 2 && __shfl_xor_sync(all, self, 1) == (self ^ 1));
    CHECK(__shfl_up_sync(all, self, 1, 2) == (self & ~1));
    CHECK(__shfl_down_sync(all, self, 1, 2) == (self | 1));
    CHECK(__half2float(__shfl_xor(__int2half_rn(self), 1)) == (self ^ 1));
    __syncwarp();
}

KERNEL barriers(uint32_t* data) {
    uint32_t* failed = data + threadIdx.x;
    extern __shared__ unsigned sized_at_launch[];
    sized_at_launch[threadIdx.x] = threadIdx.x;
    __syncthreads();
    CHECK(sized_at_launch[127 - threadIdx.x] == 127 - threadIdx.x);
    CHECK(__syncthreads_count(threadIdx.x % 4) == 96);
    CHECK(__syncthreads_or(threadIdx.x == 100));
    CHECK(!__syncthreads_or(0));
    CHECK(!__syncthreads_and(threadIdx.x != 100));
    CHECK(__syncthreads_and(1));
    __threadfence_block(), __threadfence(), __threadfence_system();
}

struct Totals {
    int sum, least;
    unsigned difference, greatest, ored, anded, xored, up, down, exchanged, winners, lock;
    unsigned long long wide;
    double precise;
    float real, highest;
};

__device__ void contend(Totals* totals) {
    int self = threadIdx.x;
    atomicAdd(&totals->sum, self), atomicMin(&totals->least, -self);
    atomicSub(&totals->difference, 1u), atomicMax(&totals->greatest, 0x7fffffc0u + self);
    atomicOr(&totals->ored, 1u << self % 20), atomicAnd(&totals->anded, ~(1u << self % 2)), atomicXor(&totals->xored, self + 1u);
    atomicInc(&totals->up, 9u), atomicDec(&totals->down, 9u);
    atomicAdd(&totals->winners, unsigned(atomicExch(&totals->exchanged, 7u) == 0));
    atomicAdd(&totals->winners, unsigned(atomicCAS(&totals->lock, 0u, self + 1u) == 0));
    atomicAdd(&totals->wide, 1ull << 31), atomicAdd(&totals->precise, 0x1p-40 + 1);
    atomicAdd(&totals->real, 0.5f), atomicMax(&totals->highest, self * 0.25f);
}

__device__ void check_totals(const Totals& totals, uint32_t* failed) {
    CHECK(totals.sum == 127 * 64 && totals.least == -127);
    CHECK(totals.difference == -128u && totals.greatest == 0x8000003f);
    CHECK(totals.ored == 0xfffff && totals.anded == 4 && totals.xored == 128);
    CHECK(totals.up == 8 && totals.down == 2);
    CHECK(totals.exchanged == 7 && totals.winners == 2);
    CHECK(totals.wide == 1ull << 38 && totals.precise == 128 + 0x1p-33);
    CHECK(totals.real == 64 && totals.highest == 31.75f);
}

__device__ Totals in_global;

KERNEL atomics(uint32_t* data) {
    __shared__ Totals in_shared;
    if (threadIdx.x == 0) in_shared = {}, in_shared.anded = in_global.anded = 5;
    __syncthreads();
    contend(&in_global);
    // In turns: at -O0 LLVM starts a float's atomic with a load, which the simulator takes for a race.
    if (threadIdx.x < 64) contend(&in_shared);
    __syncthreads();
    if (threadIdx.x >= 64) contend(&in_shared);
    __threadfence();
    __syncthreads();
    check_totals(in_global, data + threadIdx.x), check_totals(in_shared, data + threadIdx.x);
}

KERNEL integers(uint32_t* data) {
    uint32_t* failed = data + threadIdx.x;
    unsigned zero = opaque(0u), bits = opaque(0x00f01230u), ones = opaque(~0u);
    unsigned long long wide = opaque(0x0000100300000000ull);
    CHECK(__popc(bits) == 8 && __popcll(wide) == 3);
    CHECK(__clz(bits) == 8 && __clz(zero) == 32 && __clzll(wide) == 19 && __clzll(zero) == 64);
    CHECK(__ffs(bits) == 5 && __ffs(zero) == 0 && __ffsll(wide) == 33);
    CHECK(__brev(bits) == 0x0c480f00 && __brevll(wide) == 0xc0080000);
    CHECK(__mul24(bits, 2) == -0x1fdba0 && __umul24(ones, 2) == 0x1fffffe);
    CHECK(__mulhi(ones, 2) == -1 && __umulhi(ones, 2) == 1);
    CHECK(__umul64hi(wide, wide) == 0x1003 * 0x1003 && __mul64hi(-wide, wide) == -0x1003 * 0x1003);
    CHECK(__hadd(opaque(5), 8) == 6 && __rhadd(opaque(5), 8) == 7);
    CHECK(__uhadd(bits, 1) == 0x780918 && __urhadd(bits, 1) == 0x780919);
    CHECK(__sad(ones, 4, 1) == 6 && __usad(zero, 4, 1) == 5);
    CHECK(__funnelshift_l(ones, bits, 36) == 0x0f01230f && __funnelshift_r(ones, bits, 8) == 0x30ffffff);
    CHECK(__byte_perm(bits, 0xaabbccdd, opaque(0x7410)) == 0xaadd1230);
    CHECK(min(int(ones), 3) == -1 && max(ones, 3u) == ones && abs(int(ones)) == 1 && std::min(bits, 4u) == 4);
}

KERNEL floats(uint32_t* data) {
    uint32_t* failed = data + threadIdx.x;
    float x = opaque(-2.5f), nan = opaque(NAN), whole, sine, cosine;
    double y = opaque(-2.5);
    int exponent;
    CHECK(__float_as_uint(x) == 0xc0200000 && __int_as_float(opaque(0x3f800000)) == 1);
    CHECK(__double2hiint(y) == int(0xc0040000) && __hiloint2double(__double2hiint(y), __double2loint(y)) == y);
    CHECK(__float2int_rn(x) == -2 && __float2int_rz(x) == -2 && __float2int_rd(x) == -3 && __double2ll_ru(y) == -2);
    CHECK(lroundf(x) == -3 && lrint(y) == -2);
    CHECK(min(nan, x) == x && max(x, nan) == x && abs(x) == 2.5f && __saturatef(x) == 0 && __saturatef(-x) == 1);
    CHECK(isnan(nan) && !isnan(y) && isinf(x / 0) && !isfinite(nan) && signbit(y) && !signbit(-x));
    CHECK(frexpf(x, &exponent) == -0.625f && exponent == 2 && ldexp(y, 3) == -20);
    CHECK(modff(x, &whole) == -0.5f && whole == -2);
    CHECK(pow(x, 2) == 6.25f && sqrt(opaque(16)) == 4 && log10f(opaque(1000.0f)) == 3 && exp2(y * 2) == 0x1p-5);
    sincosf(x, &sine, &cosine);
    CHECK(sine == sinf(x) && cosine == cosf(x));
    float near_one = opaque(1 + 0x1p-13f);
    CHECK(fmaf(near_one, near_one, -1) == 0x1p-12f + 0x1p-26f);
    CHECK(__fadd_rn(__fmul_rn(near_one, near_one), -1) == 0x1p-12f);

    float4 a = make_float4(x, 1, 2, 3);
    a += 2.0f * a - make_float4(1, 1, 1, 1);
    CHECK(a == make_float4(-8.5f, 2, 5, 8) && a != make_float4(-8.5f, 2, 5, 9));
    CHECK((-make_int3(1, 2, opaque(8)) / 2).z == -4);
}

KERNEL halves(uint32_t* data) {
    uint32_t* failed = data + threadIdx.x;
    __half a = __float2half(opaque(1.5f)), b = opaque(-4.0f), nan = __ushort_as_half(opaque(0x7e00));
    CHECK(__half_as_ushort(a) == 0x3e00 && __half_as_ushort(__float2half(opaque(0x1p-24f))) == 1);
    CHECK(__half2float(__int2half_rn(opaque(2049))) == 2048 && __hisinf(__float2half(opaque(65520.0f))));
    CHECK(float(a + b) == -2.5f && float(__hsub(a, b)) == 5.5f && float(a * b) == -6 && float(__hdiv(a, b)) == -0.375f);
    CHECK(float(__hfma(a, b, a)) == -4.5f && float(-a) == -1.5f && float(__habs(b)) == 4 && __half2int_rz(a) == 1);
    CHECK(b < a && __hge(a, a) && !__hlt(nan, a) && __hisnan(nan) && !__hisnan(a));
    CHECK(float(hsqrt(-b)) == 2 && float(hexp2(b)) == 0.0625f && float(hfloor(a)) == 1);
    CHECK(__hmax(nan, b) == b && __hmin(a, b) == b && __hne(nan, a) && float(hrcp(b)) == -0.25f);
    CHECK(__half2int_rn(a) == 2);

    __half2 pair = __halves2half2(a, b), twos = __float2half2_rn(opaque(2.0f));
    CHECK(__half22float2(__hfma2(pair, twos, pair)) == make_float2(4.5f, -12));
    CHECK(__half22float2(pair * twos - __lowhigh2highlow(pair)) == make_float2(7, -9.5f));
    CHECK(__half22float2(__h2div(pair, twos)) == make_float2(0.75f, -2));
    CHECK(__half22float2(__hgt2(pair, __float2half2_rn(0))) == make_float2(1, 0));
    CHECK(__hblt2(pair, twos) && !__hbeq2(pair, __low2half2(pair)) && __high2float(h2ceil(-pair)) == 4);
}
