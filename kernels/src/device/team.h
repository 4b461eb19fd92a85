// Reduces along some axes of a tensor. Mirrors reduce/shape.rs.
//
// The 256 threads of a workgroup form teams of a power of two, one for each result. Grid y splits
// long reductions into parts. The order of operations follows from the shapes alone, so a result has
// the same bits on every run. LDS: 8 bytes a thread at most.
#pragma once
#include "layout.h"

constexpr int team_threads = 256;

struct ReduceShape {
    Layout<1, 4> kept;
    Layout<1, 4> reduced;
    u32 results;
    u32 length; // not 0
    u32 part_length;
    u32 parts;
    u32 team_bits;
    // Whether a team's threads are neighbours, or its neighbours in each lane are the other teams.
    // Either way, neighbouring threads read neighbouring elements.
    u32 is_adjacent;
    u32 is_wide;
};

struct Team {
    const ReduceShape& shape;
    u32 member;
    u32 spacing;
    u32 result;
    u32 start;

    DEVICE explicit Team(const ReduceShape& shape) : shape(shape) {
        u32 bits = shape.team_bits, thread = thread_index();
        u32 teams = team_threads >> bits;
        member = shape.is_adjacent ? thread & (size() - 1) : thread >> (8 - bits);
        spacing = shape.is_adjacent ? 1 : teams;
        result = block_index() * teams + (shape.is_adjacent ? thread >> bits : thread & (teams - 1));
        start = shape.kept.offset(0, result);
    }

    DEVICE u32 size() const { return 1 << shape.team_bits; }
    DEVICE bool has_result() const { return result < shape.results; }
    DEVICE bool writes_result() const { return has_result() && member == 0; }
    // Among the results of all parts.
    DEVICE u32 result_offset() const { return result * shape.parts + block_index_y(); }

    // Calls body(quad, locate) for this thread's share of the reduction.
    template <class Body> DEVICE void for_each(Body body) const {
        if (!has_result()) return;
        auto locate = [&](u32 position) INLINE { return start + shape.reduced.offset(0, position); };
        u32 begin = block_index_y() * shape.part_length;
        u32 end = least(begin + shape.part_length, shape.length), step = 4 * size();
        if (shape.is_wide) {
            NO_UNROLL for (u32 first = begin + 4 * member; first < end; first += step)
                body(Quad<true>{first, 1, end}, locate);
        } else {
            NO_UNROLL for (u32 first = begin + member; first < end; first += step)
                body(Quad<false>{first, size(), end}, locate);
        }
    }

    // Gives every member the team's value. `join` is commutative, and all threads must call this.
    template <class T, class Join> DEVICE T combine(T value, Join join) const {
        SHARED T posted[team_threads];
        NO_UNROLL for (u32 distance = size() / 2; distance > 0; distance /= 2) {
            posted[thread_index()] = value;
            barrier();
            value = join(value, posted[thread_index() ^ distance * spacing]);
            barrier();
        }
        return value;
    }

    // Of the quads that terms(quad, locate) gives.
    template <class Terms> DEVICE f32 sum(Terms terms) const {
        Four<f32> sums = 0;
        for_each([&](auto quad, auto locate) INLINE {
            Four<f32> values = terms(quad, locate);
            UNROLL for (int i = 0; i < 4; ++i) sums[i] += quad.has(i) ? values[i] : 0;
        });
        return combine((sums[0] + sums[1]) + (sums[2] + sums[3]), [](f32 a, f32 b) INLINE { return a + b; });
    }
};
