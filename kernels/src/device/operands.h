// The operands of an elementwise function, all of one type that is known at run time.
#pragma once
#include "indexer.h"
#include "types.h"

// An operand whose pointer is null is a constant, or else the result's own element.
template <int OPERANDS> struct Operands {
    FIELDS_OF_Operands

    template <class Wide> DEVICE Wide constant(int operand) const {
        if constexpr (is_integer<Wide>) return u64(constants[operand][1]) << 32 | constants[operand][0];
        else return __builtin_bit_cast(f32, constants[operand][0]);
    }

    // Gives zeros to a thread that has no quad.
    template <class Wide>
    DEVICE void load(Four<Wide> (&values)[OPERANDS], const void* const (&bases)[OPERANDS], const void* result) const {
        UNROLL for (auto& each : values) each = 0;
        walk.extent.with_quad([&]<bool IsWide>(Quad<IsWide> quad) INLINE {
            Places<IsWide> places[OPERANDS];
            UNROLL for (int i = 0; i < OPERANDS; ++i) places[i] = walk.places(i, quad);
            with_type<Wide>(Type(element), [&]<class T>(Tag<T>) INLINE {
                // All the loads are in flight before any is converted.
                Four<T> stored[OPERANDS] = {};
                UNROLL for (int i = 0; i < OPERANDS; ++i)
                    if (!is_constant[i]) stored[i] = places[i].load((const T*)(bases[i] ? bases[i] : result));
                UNROLL for (int i = 0; i < OPERANDS; ++i) values[i] = each([](T one) INLINE { return widen(one); }, stored[i]);
            });
        });
        UNROLL for (int i = 0; i < OPERANDS; ++i)
            if (is_constant[i]) values[i] = constant<Wide>(i);
    }

    template <class Wide> DEVICE void store(Type type, void* result, Four<Wide> values) const {
        with_type<Wide>(type, [&]<class T>(Tag<T>) INLINE {
            Four<T> stored = each([](Wide one) INLINE { return unwiden<T>(one); }, values);
            walk.extent.with_quad([&](auto quad) INLINE { quad.store((T*)result, stored); });
        });
    }

    DEVICE void store_truths(u8* result, Four<u8> truths) const {
        walk.extent.with_quad([&](auto quad) INLINE { quad.store(result, truths); });
    }
};
