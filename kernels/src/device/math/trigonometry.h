// Circular functions and their inverses, within a few units in the last place for every argument.
//
// The hardware's sine has an absolute error, and takes only small angles. The series here are Taylor's.
#pragma once
#include "floats.h"

constexpr f32 quarter_turn = 1.57079633f;

// An angle as whole quarter turns, and a rest of at most an eighth of a turn.
struct Angle {
    u32 quarters = 0;
    f32 rest;

    DEVICE explicit Angle(f32 x) : rest(x) {
        if (magnitude(x) < quarter_turn / 2) return;
        u64 turned = in_quarter_turns(bits_of(x));
        if (x < 0) turned = -turned;
        quarters = (turned + (1ull << 61)) >> 62;
        rest = magnitude(x) < infinity ? f32(i64(turned << 2)) * (0x1p-64f * quarter_turn) : not_a_number;
    }

    DEVICE f32 sine() const { return sine_after(quarters); }
    DEVICE f32 cosine() const { return sine_after(quarters + 1); }
    DEVICE f32 tangent() const { return sine() / cosine(); }

private:
    DEVICE f32 sine_after(u32 whole) const {
        f32 t = rest * rest;
        f32 sine = with_sign_of(rest + rest * t * polynomial(t, -1.f / 6, 1.f / 120, -1.f / 5040, 1.f / 362880), rest);
        f32 cosine = polynomial(t, 1, -1.f / 2, 1.f / 24, -1.f / 720, 1.f / 40320, -1.f / 3628800);
        f32 value = whole & 1 ? cosine : sine;
        return whole & 2 ? -value : value;
    }

    // |x| * 2 / pi modulo 4, with 62 bits after the point, for |x| of at least 1/2. Only 96 bits of 2 / pi
    // matter: those before them give whole turns, and those after them too little (Payne and Hanek, 1983).
    DEVICE static u64 in_quarter_turns(u32 bits) {
        constexpr u32 two_over_pi[] = {0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
        u32 start = (bits >> 23 & 0xff) - 120, words[4] = {};
        UNROLL for (u32 first = 0; first < 5; ++first)
            UNROLL for (u32 i = 0; i < 4; ++i) words[i] = start / 32 == first ? two_over_pi[first + i] : words[i];
        auto window = [&](int i) INLINE { return u32((u64(words[i]) << 32 | words[i + 1]) << start % 32 >> 32); };
        u32 fraction = (bits & 0x7fffff) | 0x800000;
        return (u64(fraction * window(0)) << 32) + u64(fraction) * window(1) + (u64(fraction) * window(2) >> 32);
    }
};

// The angle of the point (x, y), as C's atan2.
DEVICE f32 angle_of(f32 y, f32 x) {
    bool is_steep = magnitude(y) > magnitude(x);
    f32 small = magnitude(is_steep ? x : y), large = magnitude(is_steep ? y : x);
    f32 slope = large == 0 ? 0 : small == infinity ? 1 : small / large;
    bool is_turned = slope > 0.414213562f; // the tangent of a sixteenth of a turn
    f32 u = is_turned ? (slope - 1) * reciprocal(slope + 1) : slope, t = u * u;
    f32 series = polynomial(t, -1.f / 3, 1.f / 5, -1.f / 7, 1.f / 9, -1.f / 11, 1.f / 13, -1.f / 15, 1.f / 17, -1.f / 19);
    f32 angle = (is_turned ? quarter_turn / 2 : 0) + (u + u * t * series);
    if (is_steep) angle = quarter_turn - angle;
    if (has_sign_bit(x)) angle = 2 * quarter_turn - angle;
    return x != x || y != y ? not_a_number : with_sign_of(angle, y);
}

// The square root of 1 - x^2, with no loss near 1.
DEVICE f32 other_leg(f32 x) { return square_root((1 - x) * (1 + x)); }
