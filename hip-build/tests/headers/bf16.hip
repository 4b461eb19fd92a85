// Kernels for bf16.rs. They use only what ROCm's header has too.
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

using One = __hip_bfloat16;
using Two = __hip_bfloat162;

static_assert(sizeof(One) == 2 && alignof(One) == 2 && sizeof(Two) == 4 && alignof(Two) == 4);

__device__ unsigned bits(One x) { return __bfloat16_as_ushort(x); }

// Each thread replaces its own word, which holds the operands from its low end on.
#define EACH(name, result)                                                                \
    extern "C" __global__ void name(unsigned long long* words) {                          \
        unsigned long long& word = words[blockIdx.x * blockDim.x + threadIdx.x];          \
        [[maybe_unused]] One a = __ushort_as_bfloat16(word), b = __ushort_as_bfloat16(word >> 16), \
                             c = __ushort_as_bfloat16(word >> 32);                        \
        word = result;                                                                    \
    }
__device__ unsigned long long four(One a, One b, One c, One d) {
    return bits(a) | bits(b) << 16 | (unsigned long long)(bits(c) | bits(d) << 16) << 32;
}

EACH(from_float, bits(__float2bfloat16(__uint_as_float(word))))
EACH(from_double, bits(__double2bfloat16(__longlong_as_double(word))))
EACH(from_integers, four(__int2bfloat16_rn(word), unsigned(word), short(word), (unsigned short)word))
EACH(to_float, __float_as_uint(__bfloat162float(a)))
EACH(to_integer, (long long)a)
EACH(arithmetic, four(a + b, a - b, a * b, a / b))
EACH(fused, bits(__hfma(a, b, c)))
EACH(extremes, four(__hmax(a, b), __hmin(a, b), -a, __habs(a)))
EACH(comparisons, __heq(a, b) | __hlt(a, b) << 1 | __hle(a, b) << 2 | __hgt(a, b) << 3 | __hge(a, b) << 4 | __hne(a, b) << 5 |
                  __hequ(a, b) << 6 | __hltu(a, b) << 7 | __hleu(a, b) << 8 | __hgtu(a, b) << 9 | __hgeu(a, b) << 10 |
                  __hneu(a, b) << 11 | __hisnan(a) << 12 | __hisinf(a) << 13)
EACH(roundings, four(hfloor(a), hceil(a), htrunc(a), hrint(a)))
EACH(roots, four(hsqrt(a), hrsqrt(a), hrcp(a), hsin(a)))
EACH(powers, four(hexp(a), hexp2(a), hexp10(a), hcos(a)))
EACH(logarithms, four(hlog(a), hlog2(a), hlog10(a), 0))

__device__ bool is(Two pair, float x, float y) { return __low2float(pair) == x && __high2float(pair) == y; }
#define CHECK(...) if (!(__VA_ARGS__) && !lines[threadIdx.x]) lines[threadIdx.x] = __LINE__

// Each thread reports the first line that fails.
extern "C" __global__ void names(unsigned* lines) {
    // The compiler cannot know that this is 0.
    float zero = lines[threadIdx.x];
    One two = zero + 2, three = zero + 3, nan = HIPRT_NAN_BF16;
    Two a(two, three), b = __float22bfloat162_rn(make_float2(8, 1));
    CHECK(float(HIPRT_ONE_BF16) == 1 && bits(HIPRT_ZERO_BF16) == 0 && bits(HIPRT_NEG_ZERO_BF16) == 0x8000);
    CHECK(__hisinf(HIPRT_INF_BF16) && bits(HIPRT_MAX_NORMAL_BF16) == 0x7f7f && bits(HIPRT_MIN_DENORM_BF16) == 1);
    CHECK(__bfloat16_as_short(-two) == -0x4000 && __short_as_bfloat16(-0x4000) == __hneg(two) && +two == two);
    CHECK(int(One(-2.75f)) == -2 && (unsigned char)three == 3 && bool(two) && !bool(One(zero)) && One(true) == One('\1'));
    CHECK(__hip_bfloat16_raw(two).x == 0x4000 && One(__hip_bfloat16_raw{0x4040}) == three);
    CHECK(__hip_bfloat162_raw(a).y == 0x4040 && is(__hip_bfloat162_raw{0x4000, 0x4040}, 2, 3));
    CHECK(__bfloat1622float2(a).y == 3 && is(__halves2bfloat162(three, two), 3, 2) && is(__bfloat162bfloat162(two), 2, 2));
    CHECK(__low2bfloat16(a) == two && __high2bfloat16(a) == three && is(__lowhigh2highlow(a), 3, 2));
    CHECK(is(__low2bfloat162(a), 2, 2) && is(__high2bfloat162(a), 3, 3));
    CHECK(is(__lows2bfloat162(a, b), 2, 8) && is(__highs2bfloat162(a, b), 3, 1));
#if __clang_major__ >= 17
    __bf16 native = three;
    CHECK(One(native) == three && float(__bf16(two)) == 2 && is(__bf16_2(a), 2, 3));
#endif

    CHECK(float(__hadd(two, three)) == 5 && float(__hsub(two, three)) == -1 && float(__hmul(two, three)) == 6 && float(__hdiv(three, two)) == 1.5f);
    CHECK(float(__hadd_rn(two, three)) == 5 && float(__hsub_rn(two, three)) == -1 && float(__hmul_rn(two, three)) == 6);
    CHECK(is(a + b, 10, 4) && is(a - b, -6, 2) && is(a * b, 16, 3) && is(a / b, 0.25f, 3) && is(-a, -2, -3) && is(+a, 2, 3));
    CHECK(is(__hadd2(a, b), 10, 4) && is(__hsub2(a, b), -6, 2) && is(__hmul2(a, b), 16, 3) && is(__h2div(a, b), 0.25f, 3));
    CHECK(is(__hadd2_rn(a, b), 10, 4) && is(__hsub2_rn(a, b), -6, 2) && is(__hmul2_rn(a, b), 16, 3) && is(__hfma2(a, b, a), 18, 6));
    CHECK(is(__habs2(__hneg2(a)), 2, 3) && is(__hmax2(a, b), 8, 3) && is(__hmin2(a, b), 2, 1));
    CHECK(is(h2rcp(b), 0.125f, 1) && is(h2exp2(a), 4, 8) && is(h2log2(b), 3, 0) && is(h2sqrt(a * a), 2, 3));
    One one = two;
    CHECK(one++ == two && one-- == three && ++one == three && --one == two && float((((one += two) *= three) -= two) /= two) == 5);
    CHECK((one = 3) == three && (one = 2.0) == two && (one = 3.0f) == three && (one = __hip_bfloat16_raw{0x4000}) == two);
    Two pair = a;
    CHECK(is(pair++, 2, 3) && is(pair--, 3, 4) && is(++pair, 3, 4) && is(--pair, 2, 3) && is((((pair += a) *= b) -= a) /= a, 15, 1));

    CHECK(is(__heq2(a, Two(two, two)), 1, 0) && is(__hne2(a, Two(two, two)), 0, 1) && is(__hlt2(a, b), 1, 0) && is(__hle2(b, a), 0, 1));
    CHECK(is(__hge2(a, b), 0, 1) && __hbeq2(a, a) && __hbne2(a, b) && __hblt2(-a, a) && __hble2(a, a) && __hbgt2(a, -a) && !__hbge2(a, b));
    Two unordered(nan, three), half_same(two, two);
    CHECK(__hbequ2(a, unordered) && __hbleu2(a, unordered) && __hbgeu2(a, unordered) && !__hbltu2(a, unordered) && !__hbgtu2(a, unordered));
    CHECK(__hbneu2(a, half_same) && !__hbne2(a, half_same) && a != half_same && a == a && !(a != a) && -a < a && a > -a);
    // In ROCm 7.2 each of these looks at the wrong half, or at none.
    CHECK(is(__hgt2(b, a), 1, 0) && is(__hisnan2(unordered), 1, 0));
    CHECK(a <= a && a >= a && !(a < Two(three, three)));

    One own = float(threadIdx.x);
    CHECK(float(__shfl_xor(own, 1)) == (threadIdx.x ^ 1) && float(__shfl(own, 5, 32)) == (threadIdx.x & 32) + 5);
    CHECK(is(__shfl_xor_sync(__activemask(), Two(own, two), 2), threadIdx.x ^ 2, 2));
    CHECK(__half2float(__hadd(__float2half(2), __float2half(3))) == 5 && __hadd(2, 4) == 3);

    __shared__ Two sums[2];
    __shared__ One slots[64];
    volatile One* slot = slots + threadIdx.x;
    *slot = __hip_bfloat16_raw(own);
    if (threadIdx.x < 2) sums[threadIdx.x] = Two(-0.0f, 0.0f);
    __syncthreads();
    CHECK(One(slot->operator __hip_bfloat16_raw()) == own);
    CHECK(__low2float(unsafeAtomicAdd(&sums[0], a)) < 128 && float(unsafeAtomicAdd(&sums[1].y, two)) < 128);
    __syncthreads();
    CHECK(is(sums[0], 128, 192) && is(sums[1], 0, 128));
    // ROCm adds 0 to the neighbour.
    CHECK(bits(sums[1].x) == 0x8000);
}
