// Weights in f32 as sums of parts in a 16-bit type, since a matrix instruction's factors have one type.
//
// One f16 would leave a result with an error of 2^-11 of the values that it mixes, however small the result is.
// Two f16 hold 22 bits of a weight, and three bf16 hold all 24.
#pragma once
#include "../quad.h"

// The types in which operands of type T meet each other, and in which they meet weights.
template <class T> struct TermsFor { using OfProducts = T; using OfWeights = T; };
#if defined(PACKS_WITH_Cdna2Mfma)
// It multiplies f16 as f32 anyway, and this way each term is widened once.
template <> struct TermsFor<f16> { using OfProducts = f32; using OfWeights = f32; };
#elif defined(PACKS_WITH_Cdna1Mfma)
// It multiplies bf16 only twice as fast as f32.
template <> struct TermsFor<bf16> { using OfProducts = bf16; using OfWeights = f32; };
#endif

// Of N weights. The largest part comes first.
template <class Term, int N> struct Parts {
    static constexpr bool is_f16 = __is_same(Term, f16), is_whole = __is_same(Term, f32);
    static constexpr int count = is_whole ? 1 : is_f16 ? 2 : 3;
    static constexpr int words = N * sizeof(Term) / 4;
    Vector<u32, words> at[count];

    // What to divide weights by if none is over `largest`. It is the power of two that brings them to the top of
    // f16's range, where they lose at most 2^-37 of `largest` to underflow.
    DEVICE static f32 unit_for(f32 largest) {
        constexpr u32 headroom = 14 << 23, least_normal = 1 << 23;
        return is_f16 ? from_bits(greatest(bits_of(largest) & 0x7f800000, headroom + least_normal) - headroom) : 1;
    }

    // Unless `IsAny`, the weights are neither negative nor infinite.
    template <bool IsAny> DEVICE void split(const f32* weights, f32 unit) {
        if constexpr (is_whole) {
            UNROLL for (int i = 0; i < N; ++i) at[0][i] = bits_of(weights[i]);
        } else {
            f32 inverse = from_bits((254 << 23) - bits_of(unit));
            // The least f16, and the least bf16 that gfx90a does not take for zero.
            Halves tiny = is_f16 ? 1 : 0x80;
            // Or each minimum with 1 becomes two comparisons.
            if constexpr (is_f16) keep_in_register(tiny);
            UNROLL for (int word = 0; word < words; ++word)
                split_pair<IsAny>(word, Pair{weights[2 * word], weights[2 * word + 1]}, inverse, tiny);
        }
    }

private:
    using Pair = Vector<f32, 2>;
    using Halves = Vector<u16, 2>;

    DEVICE static u32 bits_of(f32 value) { return __builtin_bit_cast(u32, value); }
    DEVICE static f32 from_bits(u32 bits) { return __builtin_bit_cast(f32, bits); }

    DEVICE static Halves upper_halves(Pair pair) {
        return __builtin_bit_cast(Halves, __builtin_amdgcn_perm(bits_of(pair.y), bits_of(pair.x), 0x07060302));
    }

    // Towards zero.
    DEVICE static Halves truncated(Pair pair) {
        return is_f16 ? __builtin_bit_cast(Halves, __builtin_amdgcn_cvt_pkrtz(pair.x, pair.y)) : upper_halves(pair);
    }

    // What `truncated` drops.
    DEVICE static f32 remainder(f32 value) {
        // If it were fused with the product that made `value`, its sign could change.
        _Pragma("clang fp contract(off)");
        return value - from_bits(bits_of(value) & ~0u << (24 - digits<Term>));
    }

    DEVICE static f32 finite(f32 value) { return __builtin_amdgcn_fmed3f(value, -__FLT_MAX__, __FLT_MAX__); }

    // Every part has its weight's sign, and is zero only if the weight is. Otherwise the parts' products with an
    // infinity would add up to NaN, where the weight's is infinite.
    template <bool IsAny> DEVICE void split_pair(int word, Pair pair, f32 factor, Halves tiny) {
        constexpr u16 sign = IsAny ? 0x8000 : 0;
        Halves upper = upper_halves(pair);
        Halves nearest_zero = (upper & sign) | __builtin_elementwise_min(upper & u16(~sign), tiny);
        if constexpr (is_f16) pair = {pair.x * factor, pair.y * factor};
        UNROLL for (int part = 0; part < count; ++part) {
            Halves halves = truncated(pair);
            if (is_f16 || part > 0) halves = __builtin_elementwise_max(halves, nearest_zero);
            at[part][word] = __builtin_bit_cast(u32, halves);
            if (IsAny && part == 0) pair = {finite(pair.x), finite(pair.y)};
            pair = {remainder(pair.x), remainder(pair.y)};
        }
    }
};
