// Which terms of a reduction one workgroup adds.
#pragma once
#include "../arithmetic.h"

// How grid y splits a reduction.
struct Schedule {
    FIELDS_OF_Schedule

    DEVICE u32 begin() const { return block_index_y() * part_length; }
    DEVICE u32 end() const { return least(begin() + part_length, padded_reduction); }
    // For a tile that takes longer steps. The part before it has run on to here, so this one may be
    // empty, and the last step may pass the end of the reduction.
    DEVICE u32 begin_at_multiple_of(u32 depth) const { return (begin() + depth - 1) / depth * depth; }
    DEVICE u32 end_at_multiple_of(u32 depth) const { return (end() + depth - 1) / depth * depth; }
    DEVICE f32* part(f32* partials) const { return partials + block_index_y() * result_length; }

    // Calls store(pointer) with the result, or if there are partial sums with this part's copy of it.
    template <class T, class Store> DEVICE void with_destination(T* result, f32* partials, Store store) const {
        bool is_split = partials != nullptr;
        if constexpr (__is_same(T, f32)) store(is_split ? part(partials) : result);
        else if (is_split) store(part(partials));
        else store(result);
    }
};
