// Multiplies a matrix by a few vectors, in one pass over the matrix. The sums are in f32.
//
// The 256 threads of a workgroup form teams of a power of two. A team owns a few lines of the matrix,
// and its members share the terms. A member's step is a patch of those lines and some terms, all
// loaded before any is used. The order of additions follows from the launch alone.
//
// Grid x counts the workgroups of all products, and grid y splits the reduction as in gemm.hip. Each
// operand is under 2 GiB. LDS: 21 KiB at most.
#pragma once
#include "../gemm/schedule.h"
#include "../gemm/strides.h"
#include "../indexer.h"

struct ResultStrides {
    FIELDS_OF_ResultStrides
};

struct MatvecShape {
    FIELDS_OF_MatvecShape
};

// Which product a workgroup has a part of, and a thread's place in that.
struct Share {
    u32 product;
    u32 first_vector;
    u32 line_tile;
    u32 team_size;
    u32 teams;
    u32 team;
    u32 member;

    DEVICE explicit Share(const MatvecShape& shape, int vectors) {
        // Workgroups that read the same lines run together, and so find them in the cache.
        auto [rest, vector_tile] = shape.vector_tiles.divide(block_index());
        auto [slowest, middle] = shape.middle.divide(rest);
        product = shape.is_matrix_shared ? middle : slowest;
        line_tile = shape.is_matrix_shared ? slowest : middle;
        first_vector = vector_tile * vectors;

        u32 bits = shape.team_bits, thread = thread_index();
        team_size = 1 << bits;
        teams = PLAIN_THREADS >> bits;
        team = shape.are_members_adjacent ? thread >> bits : thread & (teams - 1);
        member = shape.are_members_adjacent ? thread & (team_size - 1) : thread >> (__builtin_ctz(PLAIN_THREADS) - bits);
    }

    // Line `i` of a team. It may be past the matrix's last.
    template <class Reader> DEVICE u32 line(u32 of_team, u32 i) const {
        return line_tile * teams * Reader::lines + (Reader::is_spread ? of_team + i * teams : of_team * Reader::lines + i);
    }
};

// A thread's terms of each of `Count` vectors. Past the last vector, that one is repeated.
template <class T, int Count, class Reader> struct Vectors {
    static constexpr int width = least<int>(Reader::terms, 16 / sizeof(T));

    Global<T> memory;
    u32 step;
    bool are_wide;
    u32 starts[Count];
    Vector<T, width> runs[Count][Reader::terms / width];

    DEVICE Vectors(const T* base, const MatvecShape& shape, u32 first)
        : memory(base), step(shape.vector.term), are_wide(Reader::has_wide_vectors || (!Reader::is_spread && shape.are_vectors_wide)) {
        UNROLL for (int i = 0; i < Count; ++i) starts[i] = least(first + i, shape.vectors - 1) * shape.vector.line;
    }

    DEVICE T element(int vector, u32 term) const { return memory.template load<1>(starts[vector] + term * step)[0]; }

    DEVICE void fetch(u32 first, u32 spacing) {
        if (are_wide) {
            UNROLL for (int i = 0; i < Count; ++i)
                UNROLL for (int k = 0; k < Reader::terms; k += width) runs[i][k / width] = memory.template load<width>(starts[i] + first + k);
        } else {
            UNROLL for (int i = 0; i < Count; ++i)
                UNROLL for (int k = 0; k < Reader::terms; ++k) runs[i][k / width][k % width] = element(i, first + k * spacing);
        }
    }

    DEVICE f32 at(int vector, int k) const { return f32(runs[vector][k / width][k % width]); }
};

// Adds up the sums of each team's members. Thread `team * Count + i` gets the total of sums[i].
template <int Count> DEVICE f32 add_members(const Share& share, const f32 (&sums)[Count]) {
    // A row for each member, with four spare words that spread the rows over the banks.
    SHARED Four<f32> posted[PLAIN_THREADS * (Count / 4 + 1)];
    u32 thread = thread_index(), results = share.teams * Count, row = results + 4;
    UNROLL for (int i = 0; i < Count; i += 4)
        posted[(share.member * row + share.team * Count + i) / 4] = {sums[i], sums[i + 1], sums[i + 2], sums[i + 3]};
    barrier();

    // A team has at least `Count` members, so every thread can add as many.
    u32 first_member = (thread >> __builtin_ctz(results)) * Count;
    const f32* column = (const f32*)posted + first_member * row + (thread & (results - 1));
    f32 total = column[0];
    UNROLL for (int i = 1; i < Count; ++i) total += column[i * row];

    SHARED f32 handed[PLAIN_THREADS];
    NO_UNROLL for (u32 half = PLAIN_THREADS / 2; half >= results; half /= 2) {
        if (thread >= half && thread < 2 * half) handed[thread] = total;
        barrier();
        if (thread < half) total += handed[thread + half];
    }
    return total;
}

// A reader has a thread's lines of the matrix:
// - `lines` and `terms` are the size of its patch. With `is_spread`, those are spread out so that
//   neighbouring threads load neighbouring elements. Otherwise they are neighbours themselves.
// - fetch(first, spacing) loads a patch, and line(i) gives one line of it.
// - element(i, term) loads one weight, unless `has_wide_vectors`: then the vectors are aligned, and the
//   reduction is whole patches.
template <int Count, class Reader, class T>
DEVICE void multiply(Reader& matrix, const T* x, const T* bias, T* y, f32* partials, const MatvecShape& shape, const Share& share) {
    Vectors<T, Count, Reader> vectors(x + shape.batch.offset(1, share.product), shape, share.first_vector);
    constexpr int lines = Reader::lines, terms = Reader::terms;
    f32 sums[Count * lines] = {};

    u32 begin = shape.schedule.begin(), end = shape.schedule.end(), patches = (end - begin) / terms;
    NO_UNROLL for (u32 patch = share.member; patch < patches; patch += share.team_size) {
        u32 first = begin + patch * (Reader::is_spread ? 1 : terms), spacing = Reader::is_spread ? patches : 1;
        matrix.fetch(first, spacing);
        vectors.fetch(first, spacing);
        UNROLL for (int i = 0; i < lines; ++i) {
            keep_order();
            Vector<f32, terms> weights = matrix.line(i);
            UNROLL for (int k = 0; k < terms; ++k)
                UNROLL for (int j = 0; j < Count; ++j) sums[j * lines + i] += weights[k] * vectors.at(j, k);
            UNROLL for (int j = 0; j < Count; ++j) keep_in_register(sums[j * lines + i]);
        }
    }
    if constexpr (!Reader::has_wide_vectors) {
        NO_UNROLL for (u32 term = begin + patches * terms + share.member; term < end; term += share.team_size)
            UNROLL for (int i = 0; i < Count * lines; ++i)
                sums[i] += f32(matrix.element(i % lines, term)) * f32(vectors.element(i / lines, term));
    }

    f32 total = add_members(share, sums);
    u32 thread = thread_index(), team = thread / (Count * lines);
    u32 vector = share.first_vector + thread / lines % Count, line = share.line<Reader>(team, thread % lines);
    if (team >= share.teams || vector >= shape.vectors || line >= shape.lines) return;
    if (bias && block_index_y() == 0) total += f32(bias[vector * shape.bias.vector + line * shape.bias.line]);
    u32 place = share.product * shape.vectors * shape.lines + vector * shape.result.vector + line * shape.result.line;
    if (partials) shape.schedule.part(partials)[place] = total;
    else y[place] = narrow<T>(total);
}
