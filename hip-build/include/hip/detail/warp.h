// Votes and shuffles. As in HIP, a mask has 64 bits whatever the wave's size.
#pragma once

#include "qualifiers.h"

// clang 22 dropped the macro, and offers the 32-lane built-in only in that mode.
#if defined(__AMDGCN_WAVEFRONT_SIZE) && __clang_major__ < 20
static constexpr int warpSize = __AMDGCN_WAVEFRONT_SIZE;
#elif __has_builtin(__builtin_amdgcn_ballot_w32)
static constexpr int warpSize = 32;
#else
static constexpr int warpSize = 64;
#endif

__HIP_INLINE unsigned __lane_id() {
    unsigned low = __builtin_amdgcn_mbcnt_lo(~0u, 0);
    return warpSize == 32 ? low : __builtin_amdgcn_mbcnt_hi(~0u, low);
}

__HIP_INLINE unsigned long long __ballot(int predicate) {
#if __clang_major__ < 19
    // LLVM 14 and 15 merge two equal votes, though different lanes may be active at each.
    asm volatile("" : "+v"(predicate));
#endif
    constexpr int not_equal = 33; // LLVM's number for the comparison
    return __builtin_amdgcn_uicmp(predicate, 0, not_equal);
}
__HIP_INLINE unsigned long long __activemask() { return __ballot(1); }
__HIP_INLINE int __any(int predicate) { return __ballot(predicate) != 0; }
__HIP_INLINE int __all(int predicate) { return __ballot(!predicate) == 0; }

// A wave runs in step, so only the compiler has to be held back.
__HIP_INLINE void __syncwarp(unsigned long long = ~0ull) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

namespace __hip {

template <class T> __HIP_INLINE T from_lane(T value, unsigned lane) {
    int words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (int& word : words) word = __builtin_amdgcn_ds_bpermute(lane * 4, word);
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
}

} // namespace __hip

// `width` is a power of two, and splits the wave into groups.
template <class T> __HIP_INLINE T __shfl(T value, int lane, int width = warpSize) {
    return __hip::from_lane(value, (__lane_id() & -width) + (lane & (width - 1)));
}
template <class T> __HIP_INLINE T __shfl_up(T value, unsigned distance, int width = warpSize) {
    unsigned self = __lane_id();
    return __hip::from_lane(value, distance > (self & (width - 1)) ? self : self - distance);
}
template <class T> __HIP_INLINE T __shfl_down(T value, unsigned distance, int width = warpSize) {
    unsigned self = __lane_id();
    return __hip::from_lane(value, distance > (~self & (width - 1)) ? self : self + distance);
}
template <class T> __HIP_INLINE T __shfl_xor(T value, int bits, int width = warpSize) {
    unsigned self = __lane_id(), other = self ^ bits;
    return __hip::from_lane(value, other > (self | (width - 1)) ? self : other);
}

__HIP_INLINE unsigned long long __ballot_sync(unsigned long long mask, int predicate) { return __ballot(predicate) & mask; }
__HIP_INLINE int __any_sync(unsigned long long mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
__HIP_INLINE int __all_sync(unsigned long long mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }

#define __HIP_SYNC_FORM(shuffle, Lane)                                                                        \
    template <class T> __HIP_INLINE T shuffle##_sync(unsigned long long, T value, Lane lane, int width = warpSize) { \
        return shuffle(value, lane, width);                                                                   \
    }
__HIP_SYNC_FORM(__shfl, int)
__HIP_SYNC_FORM(__shfl_up, unsigned)
__HIP_SYNC_FORM(__shfl_down, unsigned)
__HIP_SYNC_FORM(__shfl_xor, int)
