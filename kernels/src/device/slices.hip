// Moves depth slices between dense NCDHW volumes and the images of a 2-D convolution, whose channels
// are the volumes' channels times the filter's depth.
//
// One thread moves one unit of the images: 2, 4 or 16 bytes of a plane. Positions count units, and are
// below 2^31.
#include "arithmetic.h"

struct Slices {
    FIELDS_OF_Slices

    // A slice in the padding, or past the last volume, is read as zeros and is not written.
    template <class Unit> DEVICE void move(const Unit* from, Unit* to) const {
        u32 index = block_index() * PLAIN_THREADS + thread_index();
        if (index >= length) return;
        auto [planes, position] = plane.divide(index);
        auto [lines, tap] = taps.divide(planes);
        auto [image, channel] = channels.divide(lines);
        auto [volume, window] = windows.divide(first_image + image);
        // In the leading padding it wraps around, so one comparison covers both ends.
        u32 slice = window * stride + tap * dilation - padding;
        bool exists = volume < volumes && slice < depth;
        u32 place = ((volume * channels.value + channel) * depth + slice) * plane.value + position;
        if (is_gathering) to[index] = exists ? from[place] : Unit(0);
        else if (exists) to[place] = from[index];
    }
};

using u128 = Vector<u32, 4>;

#define SLICES(bits)                                                                                              \
    KERNEL(PLAIN_THREADS) slices_b##bits(const u##bits* __restrict from, u##bits* __restrict to, Slices slices) { \
        slices.move(from, to);                                                                                    \
    }

SLICES(16)
SLICES(32)
SLICES(128)
