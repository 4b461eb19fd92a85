// Tensors whose elements follow from their positions: ranges, and the triangles of matrices. No LDS.
#include "quad.h"

// start + i * step. Each f64 comes as two f32, the second of which is what the first lost.
struct FloatRange {
    FIELDS_OF_FloatRange

    DEVICE f32 operator()(u32 position) const {
        f32 count = position & ~0xffu, rest = position & 0xff; // each is exact
        f32 small = __builtin_fmaf(count + rest, step[1], start[1]);
        // The first sum is exact if its terms nearly cancel, which is where the small part matters.
        if (position >> 24 == 0) return __builtin_fmaf(count + rest, step[0], start[0]) + small;
        return __builtin_fmaf(count, step[0], start[0]) + __builtin_fmaf(rest, step[0], small);
    }
};

template <class T, class Function> DEVICE void tabulate(T* y, Extent extent, Function function) {
    extent.with_quad([&](auto quad) INLINE {
        quad.store(y, each(function, Four<u32>{quad.position(0), quad.position(1), quad.position(2), quad.position(3)}));
    });
}

#define FLOAT_RANGE(T) \
    KERNEL(PLAIN_THREADS) range_##T(T* y, FloatRange range, Extent extent) { tabulate(y, extent, range); }

#define INTEGER_RANGE(T)                                                                       \
    KERNEL(PLAIN_THREADS) range_##T(T* y, u64 start, u64 step, Extent extent) {                \
        tabulate(y, extent, [&](u32 position) INLINE { return T(start + position * step); }); \
    }

FOR_EACH_FLOAT(FLOAT_RANGE)
FOR_EACH_INTEGER(INTEGER_RANGE)

// The diagonals that are kept of each matrix, counted as the column less the row.
struct Band {
    FIELDS_OF_Band

    DEVICE bool holds(u32 position) const {
        auto [line, column] = columns.divide(position);
        i32 diagonal = column - rows.divide(line).remainder;
        return lowest <= diagonal && diagonal <= highest;
    }
};

#define BAND(bits)                                                                                           \
    KERNEL(PLAIN_THREADS) band_b##bits(const u##bits* __restrict x, u##bits* __restrict y, Band band, Extent extent) { \
        extent.with_quad([&](auto quad) INLINE {                                                             \
            Four<u##bits> values = quad.load(x);                                                             \
            UNROLL for (int i = 0; i < 4; ++i) values[i] = band.holds(quad.position(i)) ? values[i] : 0;     \
            quad.store(y, values);                                                                           \
        });                                                                                                  \
    }

FOR_EACH_WIDTH(BAND)
