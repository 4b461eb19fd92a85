// Copies that change the type or the order of the elements.
#include "indexer.h"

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
    KERNEL(PLAIN_THREADS) cast_##From##_##To(const From* __restrict x, To* __restrict y, Walk<1> walk) { \
        auto one = [](From value) INLINE { return cast<To>(value); };                                    \
        walk.map(y, [&](Four<From> x) INLINE { return each(one, x); }, x);                               \
    }

#define GATHER(bits)                                                                                         \
    KERNEL(PLAIN_THREADS) gather_b##bits(const u##bits* __restrict x, u##bits* __restrict y, Walk<1> walk) { \
        walk.map(y, [](Four<u##bits> x) INLINE { return x; }, x);                                            \
    }

// The walk's second operand is the destination.
#define PLACE(bits)                                                                                         \
    KERNEL(PLAIN_THREADS) place_b##bits(const u##bits* __restrict x, u##bits* __restrict y, Walk<2> walk) { \
        auto locate = [&](u32 index) INLINE { return walk.place(1, index); };                               \
        walk.extent.with_quad([&](auto quad) INLINE { quad.store(y, walk.load(0, x, quad), locate); });     \
    }

FOR_EACH_CAST(CAST)
FOR_EACH_WIDTH(GATHER)
FOR_EACH_WIDTH(PLACE)
