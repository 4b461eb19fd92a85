// Running sums, products, minima and maxima along the middle axis of a dense [outer, length, inner].
//
// The 256 threads of a workgroup form teams of a power of two, one for each row. In a step each member
// scans 8 neighbouring positions, and the team scans the members' totals in LDS (4 KiB at most). Grid y
// splits long rows into parts: one launch finds their totals, and a second scans each part from the
// totals before it. The order of operations follows from the shapes alone.
#include "combine.h"
#include "functions.h"
#include "quad.h"

// A product of floats, as a fraction and a power of two. In f32 the product of one stretch could overflow
// where the running product does not, and 0 times that would be NaN.
using Scaled = Vector<f32, 2>;

DEVICE Scaled scaled(f32 x, f32 exponent = 0) {
    Binade parts(magnitude(x));
    bool is_ordinary = x != 0 && magnitude(x) < infinity;
    return {is_ordinary ? __builtin_copysignf(parts.fraction, x) : x, is_ordinary ? exponent + parts.exponent : 0};
}

template <> DEVICE Scaled neutral<Scaled>(Combine) { return {1, 0}; }
template <> DEVICE Scaled combined<Scaled>(Combine, Scaled a, Scaled b) { return scaled(a.x * b.x, a.y + b.y); }

template <class A, class T> DEVICE A to_total(T element) {
    if constexpr (__is_same(A, Scaled)) return scaled(f32(element));
    else return A(element);
}

template <class T, class A> DEVICE T from_total(A total) {
    if constexpr (__is_same(A, Scaled)) {
        auto two_to = [](i32 power) INLINE { return __builtin_bit_cast(f32, (power + 127) << 23); };
        i32 power = least<f32>(greatest<f32>(total.y, -252), 252);
        return narrow<T>(total.x * two_to(power / 2) * two_to(power - power / 2));
    } else {
        return narrow<T>(total);
    }
}

struct ScanShape {
    FIELDS_OF_ScanShape
};

// One thread's positions in a step, counted in the direction of the scan.
template <class T, class A> struct Stretch {
    const ScanShape& shape;
    u32 row_start;
    u32 first;
    u32 end;

    // Of the `count` positions from the stretch's `i`th on.
    DEVICE u32 offset(u32 i, u32 count) const {
        return row_start + (shape.is_reversed ? shape.length - count - (first + i) : first + i) * shape.inner.value;
    }

    DEVICE Four<T> directed(Four<T> values) const { return shape.is_reversed ? values.wzyx : values; }

    // Past the end the row's first position is loaded and dropped, so that a load needs no branch.
    DEVICE void load(const T* x, A (&values)[SCAN_RUN], A nothing) const {
        if (shape.is_wide) {
            UNROLL for (u32 i = 0; i < SCAN_RUN; i += 4) {
                Four<T> quad = directed(*(const Four<T>*)(x + (first + i < end ? offset(i, 4) : row_start)));
                UNROLL for (u32 j = 0; j < 4; ++j) values[i + j] = to_total<A>(quad[j]);
            }
        } else {
            UNROLL for (u32 i = 0; i < SCAN_RUN; ++i) values[i] = to_total<A>(x[first + i < end ? offset(i, 1) : row_start]);
        }
        UNROLL for (u32 i = 0; i < SCAN_RUN; ++i) values[i] = first + i < end ? values[i] : nothing;
    }

    DEVICE void store(T* y, const A (&values)[SCAN_RUN]) const {
        if (shape.is_wide) {
            UNROLL for (u32 i = 0; i < SCAN_RUN; i += 4) {
                Four<T> quad;
                UNROLL for (u32 j = 0; j < 4; ++j) quad[j] = from_total<T>(values[i + j]);
                if (first + i < end) *(Four<T>*)(y + offset(i, 4)) = directed(quad);
            }
        } else {
            UNROLL for (u32 i = 0; i < SCAN_RUN; ++i)
                if (first + i < end) y[offset(i, 1)] = from_total<T>(values[i]);
        }
    }
};

// Neighbouring threads touch neighbouring memory: they are one team's members if `inner` is 1, and
// otherwise the same member of neighbouring teams.
struct Scanners {
    u32 size;
    u32 member;
    u32 spacing;
    u32 row;

    DEVICE explicit Scanners(const ScanShape& shape) : size(1 << shape.team_bits) {
        u32 thread = thread_index(), teams = PLAIN_THREADS >> shape.team_bits;
        bool is_adjacent = shape.inner.value == 1;
        member = is_adjacent ? thread & (size - 1) : thread >> __builtin_ctz(teams);
        spacing = is_adjacent ? 1 : teams;
        row = block_index() * teams + (is_adjacent ? thread >> shape.team_bits : thread & (teams - 1));
    }

    // Gives `carry` combined with the earlier members' `own`, and combines every member's into `carry`.
    // All threads must call this.
    template <class A> DEVICE A pass_along(Combine how, A own, A& carry) const {
        // The two halves take turns, so that a round needs only one barrier.
        SHARED A posted[2 * PLAIN_THREADS];
        u32 at = thread_index();
        NO_UNROLL for (u32 distance = 1;; distance *= 2, at ^= PLAIN_THREADS) {
            posted[at] = own;
            barrier();
            if (distance == size) break;
            if (member >= distance) own = combined(how, posted[at - distance * spacing], own);
        }
        A before = member ? combined(how, carry, posted[at - spacing]) : carry;
        carry = combined(how, carry, posted[at + (size - 1 - member) * spacing]);
        barrier();
        return before;
    }
};

// With `y` null it writes each part's total. Otherwise a part starts from the totals before it.
template <class T, class A> DEVICE void scan(const T* x, A* of_parts, T* y, Combine how, ScanShape shape) {
    Scanners team(shape);
    bool has_row = team.row < shape.rows;
    auto [outer, within] = shape.inner.divide(has_row ? team.row : 0);
    u32 row_start = outer * shape.length * shape.inner.value + within;
    u32 start = block_index_y() * shape.part_length, end = least(start + shape.part_length, shape.length);
    u32 part = block_index_y(), first_part = team.row * shape.parts;
    A nothing = neutral<A>(how), carry = nothing;
    if (y && part > 0) {
        A share = nothing;
        NO_UNROLL for (u32 earlier = team.member; has_row && earlier < part; earlier += team.size)
            share = combined(how, share, of_parts[first_part + earlier]);
        team.pass_along(how, share, carry);
    }

    NO_UNROLL for (; start < end; start += team.size * SCAN_RUN) {
        Stretch<T, A> stretch{shape, row_start, start + team.member * SCAN_RUN, has_row ? end : 0};
        A values[SCAN_RUN];
        stretch.load(x, values, nothing);
        UNROLL for (u32 i = 1; i < SCAN_RUN; ++i) values[i] = combined(how, values[i - 1], values[i]);
        A before = team.pass_along(how, values[SCAN_RUN - 1], carry);
        if (!y) continue;
        A last = before;
        UNROLL for (u32 i = 0; i < SCAN_RUN; ++i) {
            A inclusive = combined(how, before, values[i]);
            values[i] = shape.is_exclusive ? last : inclusive;
            last = inclusive;
        }
        stretch.store(y, values);
    }
    if (!y && has_row && team.member == 0) of_parts[first_part + part] = carry;
}

#define SCAN(name, T, A)                                                                                            \
    KERNEL(PLAIN_THREADS) name(const T* __restrict x, A* __restrict of_parts, T* __restrict y, Combine how,         \
                               ScanShape shape) {                                                                   \
        scan(x, of_parts, y, how, shape);                                                                           \
    }
#define PLAIN(T) SCAN(scan_##T, T, Running<T>::Type)
#define SCALED(T) SCAN(scan_scaled_##T, T, Scaled)

FOR_EACH_NUMBER(PLAIN)
FOR_EACH_FLOAT(SCALED)
