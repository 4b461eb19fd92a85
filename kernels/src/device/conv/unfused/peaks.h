// Hands the sizes of the operands from the kernels that transform them to the guard.
//
// A line is a row or a column of a matrix. Its peak is noted for each run of its elements, since
// different workgroups have those, at [run][group][line].
#pragma once
#include "../winograd/peaks.h"
#include "layout.h"

static_assert(UNFUSED_ROWS == 8 && PLAIN_THREADS == 8 * 32);

template <int Rows, int Columns> DEVICE f32 peak_of(const Grid<Rows, Columns>& values) {
    f32 found = 0;
    UNROLL for (auto& row : values.at)
        UNROLL for (f32 value : row) found = largest(found, value);
    return found;
}

// All threads of a workgroup must make each call.
struct PeakRuns {
    FIELDS_OF_PeakRuns

    DEVICE void note_in_row(f32* peaks, const Cell& cell, f32 own) const {
        u32 length = 1 << run_bits;
        NO_UNROLL for (u32 distance = 1; distance < length; distance *= 2) own = largest(own, from_member(own, thread_index() % 32 ^ distance));
        Global<f32>(peaks).store<1>(place(cell.column >> run_bits, cell.row), own, cell.exists && (cell.column & (length - 1)) == 0);
    }

    // A run is a workgroup's rows.
    DEVICE void note_in_column(f32* peaks, const Cell& cell, f32 own) const {
        f32 peak = exchanged(own).highest();
        Global<f32>(peaks).store<1>(place(cell.row / 8, cell.column), peak, cell.exists && cell.row % 8 == 0);
    }

    // Of this thread's column of the sums. Each share is the peak of every eighth run.
    DEVICE Shares of_column(const f32* peaks, const Cell& cell) const { return exchanged(largest_from(peaks, cell.column, cell.row % 8, 8)); }

    DEVICE Shares of_row(const f32* peaks, const Cell& cell) const {
        u32 member = thread_index() % 32;
        f32 own = largest_from(peaks, cell.row, member, 32);
        UNROLL for (u32 distance = 8; distance < 32; distance *= 2) own = largest(own, from_member(own, member ^ distance));
        Shares shares;
        UNROLL for (int i = 0; i < 8; ++i) shares.bits[i] = __builtin_bit_cast(u32, from_member(own, i));
        return shares;
    }

private:
    DEVICE u32 place(u32 run, u32 line) const { return run * run_step + UnfusedShape::group() * lines + line; }

    DEVICE f32 largest_from(const f32* peaks, u32 line, u32 first, u32 step) const {
        constexpr u32 together = 8;
        f32 found = 0;
        NO_UNROLL for (u32 run = first; run < runs && line < lines; run += together * step)
            UNROLL for (u32 i = 0; i < together; ++i)
                found = largest(found, Global<f32>(peaks).load<1>(place(run + i * step, line), run + i * step < runs)[0]);
        return found;
    }

    // What each row of the workgroup has in this thread's column. A kernel may ask once.
    DEVICE static Shares exchanged(f32 own) {
        SHARED f32 posted[PLAIN_THREADS];
        posted[thread_index()] = own;
        barrier();
        Shares shares;
        UNROLL for (int i = 0; i < 8; ++i) shares.bits[i] = __builtin_bit_cast(u32, posted[32 * i + thread_index() % 32]);
        return shares;
    }
};
