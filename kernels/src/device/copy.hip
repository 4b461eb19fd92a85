// Copies that change the type or the order of the elements, into a dense result. Mirrors copy.rs.
#include "layout.h"

// As Rust's `as`, but an integer that is too large saturates too.
template <class To, class From> DEVICE To cast(From value) {
    if constexpr (!is_integer<To>) {
        return To(f32(value));
    } else if constexpr (is_integer<From>) {
        return least<u32>(value, To(-1));
    } else {
        f32 wide = value;
        return wide >= f32(To(-1)) ? To(-1) : wide > 0 ? To(wide) : To(0);
    }
}

#define CAST(From, To)                                                                                   \
    KERNEL(quad_threads) cast_##From##_##To(const From* __restrict x, To* __restrict y, Extent extent) { \
        auto one = [](From value) INLINE { return cast<To>(value); };                                    \
        extent.with_quad([&](auto quad) INLINE { quad.store(y, each(one, quad.load(x))); });             \
    }

CAST(f32, f16) CAST(f32, u32) CAST(f32, u8)
CAST(f16, f32) CAST(f16, u32) CAST(f16, u8)
CAST(u32, f32) CAST(u32, f16) CAST(u32, u8)
CAST(u8, f32) CAST(u8, f16) CAST(u8, u32)

#define GATHER(bits)                                                                                     \
    KERNEL(quad_threads) gather_b##bits(const u##bits* __restrict x, u##bits* __restrict y, u32 origin,  \
                                        ElementLayout<1> layout, Extent extent) {                        \
        extent.with_quad([&](auto quad) INLINE {                                                         \
            quad.store(y, quad.load(x, [&](u32 index) INLINE { return origin + layout.offset(0, index); })); \
        });                                                                                              \
    }

GATHER(8)
GATHER(16)
GATHER(32)
