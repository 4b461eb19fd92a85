// Indices that come from data, and so may be out of range.
#pragma once
#include "alarm.h"

// What an index that is ignored, or out of range, stands for. Every position is below both.
constexpr u32 ignored_position = ~0u - 1;
constexpr u32 stray_position = ~0u;

struct IndexRules {
    FIELDS_OF_IndexRules

    // Replaces each place with the index that is there. All the loads are in flight together.
    template <int N> DEVICE void load(const void* indices, i64 (&places)[N]) const {
        if (bytes == 1) {
            UNROLL for (i64& each : places) each = ((const u8*)indices)[u32(each)];
        } else if (bytes == 4) {
            UNROLL for (i64& each : places) {
                i32 word = ((const i32*)indices)[u32(each)];
                each = is_signed ? i64(word) : i64(u32(word));
            }
        } else {
            UNROLL for (i64& each : places) each = ((const i64*)indices)[u32(each)];
        }
    }

    DEVICE i64 load(const void* indices, u32 place) const {
        i64 one[] = {place};
        load(indices, one);
        return one[0];
    }

    DEVICE bool ignores(i64 index) const { return has_ignored && index == ignored; }

    // The position that `index` names along an axis of `length`. It raises the alarm if there is none.
    DEVICE u32 position(i64 index, u32 length) const {
        if (ignores(index)) return ignored_position;
        u64 position = index + (wraps && index < 0 ? length : 0);
        if (position < length) return position;
        alarm.raise(index, length);
        return stray_position;
    }
};
