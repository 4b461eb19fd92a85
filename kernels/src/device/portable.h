// What differs between AMD targets and the NVIDIA twin, but for matrix.h. Needs no vendor header.
// On a card with no prebuilt object hipRTC compiles it, with a clang as old as 17.
// docs/internals/hardware.md lists what this assumes of the hardware, and what checks it.
#pragma once
#include "declared.h"

#if __clang_major__ < 17
#error "this hipRTC is too old for hip-nn's kernels, since it lacks bf16: install ROCm 5.7 or later"
#endif

using u8 = unsigned char;
using u16 = unsigned short;
using u64 = unsigned long long;
using u32 = unsigned int;
using i32 = int;
using i64 = long long;
using f32 = float;
using f16 = _Float16;
using bf16 = __bf16;
// A byte that is true unless it is 0. It is not `u8`, so that templates can tell them apart.
using Bool = char8_t;

template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));

#define DEVICE __attribute__((device, always_inline)) inline
#define INLINE __attribute__((always_inline)) // for lambdas
#define SHARED __attribute__((shared))
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("nounroll")

// For a module that is built once for each ELEMENT: family_f32_variant.
#define JOIN_NAME(family, type, variant) family##_##type##_##variant
#define EXPAND_NAME(family, type, variant) JOIN_NAME(family, type, variant)
#define KERNEL_NAME(family, variant) EXPAND_NAME(family, ELEMENT, variant)

// Defined only where `has_dot2` says so.
DEVICE f32 dot2(Vector<f16, 2> a, Vector<f16, 2> b, f32 sum);

#if defined(__AMDGCN__)

#define KERNEL(threads) \
    extern "C" __attribute__((global, amdgpu_flat_work_group_size(threads, threads))) void
// For a kernel whose threads wait for each other between their loads and their stores, so that it needs
// many workgroups at once to keep the memory busy. LLVM already takes no more registers than it needs.
#define LEAN_KERNEL KERNEL

DEVICE u32 thread_index() { return __builtin_amdgcn_workitem_id_x(); }
DEVICE u32 block_index() { return __builtin_amdgcn_workgroup_id_x(); }
DEVICE u32 block_index_y() { return __builtin_amdgcn_workgroup_id_y(); }

// An older clang's fence covers all memory.
#if __clang_major__ >= 20
#define LDS_FENCE(order) __builtin_amdgcn_fence(order, "workgroup", "local")
#else
#define LDS_FENCE(order) __builtin_amdgcn_fence(order, "workgroup")
#endif

// Waits for the workgroup and publishes its LDS writes. It does not order global memory: those
// accesses may stay in flight, and on RDNA another wave may read what a store replaced.
DEVICE void barrier() {
    LDS_FENCE(__ATOMIC_RELEASE);
    __builtin_amdgcn_s_barrier();
    LDS_FENCE(__ATOMIC_ACQUIRE);
}

// Before gfx90a, LLVM has a wave wait for all its loads at a barrier, so one that is issued just before hides nothing.
#if defined(__GFX8__) || (defined(__GFX9__) && !defined(__gfx90a__) && !defined(__gfx942__) && !defined(__gfx950__))
constexpr bool barrier_waits_for_loads = true;
#else
constexpr bool barrier_waits_for_loads = false;
#endif

// The terms that a product's step takes from each row. RDNA fetches lines of 128 bytes, which its nearest cache
// cannot keep until the next step, and it has the registers and the LDS for a longer one.
#if defined(__GFX8__) || defined(__GFX9__)
constexpr int row_step_terms = 8;
#else
constexpr int row_step_terms = 16;
#endif

// Moves to a scalar register a value that is equal in every aligned run of 64 threads.
DEVICE u32 uniform(u32 value) { return __builtin_amdgcn_readfirstlane(value); }

// A crew is an aligned run of 32 threads: a wave of 32, or half a wave of 64. All of its threads must
// make these calls together. `crew_votes` gives a bit for each member.
DEVICE u32 crew_start() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) & 32; }
DEVICE u32 crew_votes(bool vote) {
    constexpr int not_equal = 33; // LLVM's number for the comparison
#if __clang_major__ < 22
    // HIP 5.7's LLVM folds a test for NaN into the comparison, and then aborts in selecting it.
    u32 bit = vote;
    asm("" : "+v"(bit));
    return __builtin_amdgcn_uicmp(bit, 0, not_equal) >> crew_start();
#else
    return __builtin_amdgcn_uicmp(vote, 0, not_equal) >> crew_start();
#endif
}
template <class T> DEVICE T from_member(T value, u32 member) {
    return __builtin_bit_cast(T, __builtin_amdgcn_ds_bpermute(4 * (crew_start() + member), __builtin_bit_cast(i32, value)));
}

// Reads memory that no kernel in flight writes, this one included. If the address is uniform it is a
// scalar load, whose cache sees no store before the next launch.
template <class T> DEVICE T load_constant(const T* address) {
    return *(const __attribute__((address_space(4))) T*)address;
}

// Left alone, LLVM hoists every LDS read of an unrolled loop above the arithmetic and doubles the
// register count. These two hold the order that the source gives.
DEVICE void keep_order() { __builtin_amdgcn_sched_barrier(0); }
template <class T> DEVICE void keep_in_register(T& value) { asm volatile("" : "+v"(value)); }

// The kernel's first argument, read afresh into vector registers. A rare path that asks for it this way
// takes no scalar registers from the usual one.
template <class T> DEVICE T first_argument_again(const T&) {
    auto* argument = (const __attribute__((address_space(4))) u32*)__builtin_amdgcn_kernarg_segment_ptr();
    asm volatile("" : "+s"(argument));
    u32 words[sizeof(T) / 4];
    UNROLL for (u32 i = 0; i < sizeof(T) / 4; ++i) {
        words[i] = argument[i];
        asm("" : "+v"(words[i]));
    }
    return __builtin_bit_cast(T, words);
}

// Keeps `value`, and the masks and offsets that follow from it, out of the scalar registers. GCN has
// fewer of those, and spends two on a mask.
DEVICE void spare_scalar_registers([[maybe_unused]] u32& value) {
#if defined(__GFX8__) || defined(__GFX9__)
    keep_in_register(value);
#endif
}

// One instruction each, right to a unit or two in the last place, for which subnormals are zero. An
// angle is within half a turn of zero, and its functions' error is absolute.
#if __has_builtin(__builtin_amdgcn_exp2f)
DEVICE f32 power_of_two(f32 x) { return __builtin_amdgcn_exp2f(x); }
#else
DEVICE f32 power_of_two(f32 x) { return __builtin_exp2f(x); }
#endif
DEVICE f32 reciprocal(f32 x) { return __builtin_amdgcn_rcpf(x); }
DEVICE f32 reciprocal_root(f32 x) { return __builtin_amdgcn_rsqf(x); }
DEVICE f32 sine_of_turns(f32 turns) { return __builtin_amdgcn_sinf(turns); }
DEVICE f32 cosine_of_turns(f32 turns) { return __builtin_amdgcn_cosf(turns); }

// a . b + sum.
#if defined(HAS_DOT2)
constexpr bool has_dot2 = true;
DEVICE f32 dot2(Vector<f16, 2> a, Vector<f16, 2> b, f32 sum) {
#if defined(__gfx906__)
    // It alone has no form that adds in place. Left to move the sums, LLVM takes over 128 registers.
    asm("v_dot2_f32_f16 %0, %1, %2, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
#else
    return __builtin_amdgcn_fdot2(a, b, sum, false);
#endif
}
#else
constexpr bool has_dot2 = false;
#endif

// Where the layout of a buffer descriptor is known. gfx1250 has another, and so may any later GPU,
// whose kernels would then compile and read the wrong memory. On gfx8's two APUs the right
// descriptor depends on whether the driver uses the IOMMU.
#if (defined(__GFX8__) && !defined(__gfx801__) && !defined(__gfx810__)) || defined(__GFX9__) || \
    defined(__GFX10__) || defined(__GFX11__) || defined(__gfx1200__) || defined(__gfx1201__)
#define HAS_BUFFER_ACCESS

namespace buffer {

using Descriptor = Vector<u32, 4>;

// The hardware drops an access at or past the descriptor's size, and such a load gives zero. That
// masks a lane with no branch. The size is not the tensor's, so that a stray index stays an
// access outside the allocation, which the simulator reports.
constexpr u32 size = 0x7fffffff;
constexpr u32 masked_offset = 0x80000000;

// Word 3 of the descriptor. Untyped accesses ignore the format, but with none all are out of range.
#if defined(__GFX8__)
// DATA_FORMAT 4 and MTYPE 1. Lines of type 0 are "non-volatile": they stay in L1 from one launch to
// the next, whatever has been written since.
constexpr u32 format = 4 << 15 | 1 << 27;
#elif defined(__GFX9__)
// DATA_FORMAT 4. Bit 27 must be clear here, where it is the one that means non-volatile.
constexpr u32 format = 4 << 15;
#elif defined(__GFX10__)
// FORMAT 20, RESOURCE_LEVEL 1, and OOB_SELECT 3, which checks the range byte by byte.
constexpr u32 format = 20 << 12 | 1 << 24 | 3 << 28;
#else
// FORMAT 4 and OOB_SELECT 3. Bit 24 has no meaning on gfx11, and on gfx12 enables write compression.
constexpr u32 format = 4 << 12 | 3 << 28;
#endif

// Named directly, because clang has builtins for these only from version 19.
#define BUFFER_ACCESS(Bits, suffix)                                                          \
    __attribute__((device)) Bits load_##suffix(Descriptor, u32, u32, u32)                    \
        __asm("llvm.amdgcn.raw.buffer.load." #suffix);                                       \
    __attribute__((device)) void store_##suffix(Bits, Descriptor, u32, u32, u32)             \
        __asm("llvm.amdgcn.raw.buffer.store." #suffix);                                      \
    DEVICE void load(Bits& bits, Descriptor from, u32 at) { bits = load_##suffix(from, at, 0, 0); } \
    DEVICE void store(Bits bits, Descriptor to, u32 at) { store_##suffix(bits, to, at, 0, 0); }

template <int Bytes> struct BitsOfSize { using Type = Vector<u32, Bytes / 4>; };
template <> struct BitsOfSize<2> { using Type = u16; };
template <> struct BitsOfSize<4> { using Type = u32; };

BUFFER_ACCESS(BitsOfSize<2>::Type, i16)
BUFFER_ACCESS(BitsOfSize<4>::Type, i32)
BUFFER_ACCESS(BitsOfSize<8>::Type, v2i32)
BUFFER_ACCESS(BitsOfSize<16>::Type, v4i32)
#undef BUFFER_ACCESS

} // namespace buffer

// Less than 2 GiB of global memory behind a uniform base, indexed in elements with 32 bits.
// An access of N elements must be aligned to its size.
template <class T> struct Global {
    buffer::Descriptor descriptor;

    DEVICE explicit Global(const T* base) {
        auto address = (u64)base;
        descriptor = {u32(address), u32(address >> 32) & 0xffff, buffer::size, buffer::format};
    }

    template <int N> DEVICE Vector<T, N> load(u32 index, bool wanted = true) const {
        typename buffer::BitsOfSize<N * sizeof(T)>::Type bits;
        buffer::load(bits, descriptor, offset(index, wanted));
        return __builtin_bit_cast(Vector<T, N>, bits);
    }

    // `distance` is a constant that the instruction can hold. `index` alone may be negative.
    DEVICE T load_beside(u32 index, int distance, bool wanted = true) const { return load<1>(index + distance, wanted)[0]; }

    template <int N> DEVICE void store(u32 index, Vector<T, N> values, bool wanted = true) const {
        using Bits = typename buffer::BitsOfSize<N * sizeof(T)>::Type;
        buffer::store(__builtin_bit_cast(Bits, values), descriptor, offset(index, wanted));
    }

private:
    DEVICE static u32 offset(u32 index, bool wanted) {
        return wanted ? index * u32(sizeof(T)) : buffer::masked_offset;
    }
};

#else
template <class T> DEVICE void keep_whole(T*&) {}
#endif

#elif defined(__NVPTX__)

// Sixteen warps per multiprocessor holds the twin to the 128 registers that GCN allows.
#define KERNEL(threads) \
    extern "C" __attribute__((global, launch_bounds(threads, 512 / (threads)))) void
#define LEAN_KERNEL(threads) \
    extern "C" __attribute__((global, launch_bounds(threads, 1024 / (threads)))) void

DEVICE u32 thread_index() { return __nvvm_read_ptx_sreg_tid_x(); }
DEVICE u32 block_index() { return __nvvm_read_ptx_sreg_ctaid_x(); }
DEVICE u32 block_index_y() { return __nvvm_read_ptx_sreg_ctaid_y(); }
DEVICE void barrier() { __syncthreads(); }
DEVICE u32 uniform(u32 value) { return value; }
DEVICE u32 crew_votes(bool vote) { return __nvvm_vote_ballot_sync(~0u, vote); }
template <class T> DEVICE T from_member(T value, u32 member) {
    return __builtin_bit_cast(T, __nvvm_shfl_sync_idx_i32(~0u, __builtin_bit_cast(i32, value), member, 31));
}
template <class T> DEVICE T load_constant(const T* address) { return *address; }
DEVICE void keep_order() {}
template <class T> DEVICE void keep_in_register(T&) {}
// Or LLVM sinks a tile's last products into the branches that store them, and their factors spill.
DEVICE void keep_in_register(f32& value) { asm volatile("" : "+f"(value)); }
DEVICE void keep_in_register(u32& value) { asm volatile("" : "+r"(value)); }
DEVICE void spare_scalar_registers(u32&) {}
template <class T> DEVICE T first_argument_again(const T& argument) { return argument; }

DEVICE f32 power_of_two(f32 x) { return __nvvm_ex2_approx_ftz_f(x); }
DEVICE f32 reciprocal(f32 x) { return __nvvm_rcp_approx_ftz_f(x); }
DEVICE f32 reciprocal_root(f32 x) { return __nvvm_rsqrt_approx_ftz_f(x); }
DEVICE f32 sine_of_turns(f32 turns) { return __nvvm_sin_approx_ftz_f(turns * 6.28318531f); }
DEVICE f32 cosine_of_turns(f32 turns) { return __nvvm_cos_approx_ftz_f(turns * 6.28318531f); }

constexpr bool barrier_waits_for_loads = false;
constexpr int row_step_terms = 8;

// Emulated, so that the twin tests the tile that most Radeons run.
constexpr bool has_dot2 = true;
DEVICE f32 dot2(Vector<f16, 2> a, Vector<f16, 2> b, f32 sum) { return sum + f32(a.x) * f32(b.x) + f32(a.y) * f32(b.y); }

// Keeps LLVM from folding a pointer's own arithmetic into every access.
template <class T> DEVICE void keep_whole(T*& pointer) { asm("" : "+l"(pointer)); }

#else
#error "compile for an AMD or NVIDIA device"
#endif

#if !defined(HAS_BUFFER_ACCESS)
// The same with plain pointers and branches.
template <class T> struct Global {
    T* base;

    DEVICE explicit Global(const T* start) : base(const_cast<T*>(start)) { keep_whole(base); }

    template <int N> DEVICE Vector<T, N> load(u32 index, bool wanted = true) const {
        return wanted ? *at<N>(index) : Vector<T, N>(0);
    }

    DEVICE T load_beside(u32 index, int distance, bool wanted = true) const {
        T* start = base + i32(index);
        keep_whole(start);
        return wanted ? ((__attribute__((address_space(1))) T*)start)[distance] : T(0);
    }

    template <int N> DEVICE void store(u32 index, Vector<T, N> values, bool wanted = true) const {
        if (wanted) *at<N>(index) = values;
    }

private:
    template <int N> DEVICE auto at(u32 index) const {
        return (__attribute__((address_space(1))) Vector<T, N>*)(base + index);
    }
};
#endif
