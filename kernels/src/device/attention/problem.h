// What all the attention kernels share: the operands, the scores, and a softmax that takes keys in turns.
#pragma once
#include "../exchange.h"
#include "head.h"

struct AttentionShape {
    FIELDS_OF_AttentionShape
};

// How grid x counts tiles, then heads, then samples.
struct AttentionGrid {
    FIELDS_OF_AttentionGrid

    struct Place {
        u32 sample, head, tile;
    };

    DEVICE Place place() const {
        auto [matrix, tile] = tiles.divide(block_index());
        auto [sample, head] = heads.divide(matrix);
        return {sample, head, tile};
    }
};

// One element of the matrices of scores.
struct Pairing {
    u32 head, query, key;
};

// One sample's operands. `mask` and `bias` may be null.
template <class T> struct Sample {
    const AttentionShape& shape;
    u32 sample;
    const Bool* mask;
    const T* bias;

    DEVICE Matrix<T> like_queries(const T* base, const HeadStrides& strides, u32 head) const {
        return matrix(base, strides, head, shape.query_count, shape.key_size);
    }
    DEVICE Matrix<T> like_keys(const T* base, const HeadStrides& strides, u32 key_head) const {
        return matrix(base, strides, key_head, shape.key_count, shape.key_size);
    }
    DEVICE Matrix<T> like_values(const T* base, const HeadStrides& strides, u32 key_head) const {
        return matrix(base, strides, key_head, shape.key_count, shape.value_size);
    }
    DEVICE Matrix<T> like_output(const T* base, u32 head) const {
        return matrix(base, shape.output, head, shape.query_count, shape.value_size);
    }

    DEVICE u32 key_head_of(u32 head) const { return shape.group.divide(head).quotient; }

    // How many keys causality leaves to a query.
    DEVICE u32 keys_for(u32 query) const { return least(u32(greatest(i32(query) + shape.first_reach, 0)), shape.key_count); }

    // Whether all pairings from `first` to `last` exist, and causality hides none.
    DEVICE bool sees_all(Pairing first, Pairing last) const { return last.query < shape.query_count && last.key < keys_for(first.query); }

    // Turns N products of queries and keys into scores, and hides those of pairings that do not exist.
    // `locate(i, row, column)` gives the ith pairing, from the place of the first.
    template <int N, class Locate>
    DEVICE void score(f32* products, u32 row, u32 column, Locate locate, bool is_all_seen = false) const {
        auto in_groups = [&](auto body) INLINE {
            UNROLL for (int first = 0; first < N; first += at_once) {
                // Or the offsets of all groups are computed at the start, and held in registers.
                keep_in_register(row);
                keep_in_register(column);
                body(products + first, [&](int i) INLINE { return locate(first + i, row, column); });
                UNROLL for (int i = 0; i < at_once; ++i) keep_in_register(products[first + i]);
            }
        };
        UNROLL for (int i = 0; i < N; ++i) products[i] *= shape.scale;
        if (bias) in_groups([&](f32* scores, auto pairing) INLINE { add_terms(scores, pairing, bias, shape.bias); });
        if (mask) in_groups([&](f32* scores, auto pairing) INLINE { add_terms(scores, pairing, mask, shape.mask); });
        if (is_all_seen) return;
        UNROLL for (int i = 0; i < N; ++i) {
            Pairing at = locate(i, row, column);
            products[i] = at.key < (at.query < shape.query_count ? keys_for(at.query) : 0) ? products[i] : -infinity;
        }
    }

private:
    // The terms of a mask or a bias that are loaded together.
    static constexpr int at_once = 4;

    DEVICE Matrix<T> matrix(const T* base, const HeadStrides& strides, u32 head, u32 rows, u32 columns) const {
        return {Global<T>(base + strides.offset(sample, head)), strides.row, strides.column, rows, columns, shape.is_wide != 0};
    }

    DEVICE static f32 term_of(T bias) { return f32(bias); }
    DEVICE static f32 term_of(Bool is_seen) { return is_seen ? 0 : -infinity; }

    template <class Locate, class Stored>
    DEVICE void add_terms(f32* scores, Locate locate, const Stored* base, const HeadStrides& strides) const {
        Stored terms[at_once];
        UNROLL for (int i = 0; i < at_once; ++i) {
            Pairing at = locate(i);
            terms[i] = base[strides.offset(sample, at.head, least(at.query, shape.query_count - 1), least(at.key, shape.key_count - 1))];
        }
        keep_order();
        UNROLL for (int i = 0; i < at_once; ++i) scores[i] += term_of(terms[i]);
    }
};

// A score's weight is exp(score - shift). The shift is the largest score, unless all are hidden.
DEVICE f32 shift_for(f32 largest) { return largest == -infinity ? 0 : largest; }
// The subtraction comes first, so that a bias of the lowest float does not overflow.
DEVICE f32 weight_of(f32 score, f32 shift) { return power_of_two((score - shift) * 1.44269504f); }
// What turns weights of this total into probabilities. A query that sees no key gets zeros.
DEVICE f32 normaliser_for(f32 total) { return total == 0 ? 0 : reciprocal(total); }

// The largest of one query's scores so far.
struct Peak {
    f32 largest = -infinity;

    DEVICE f32 shift() const { return shift_for(largest); }

    // Gives the factor by which the earlier weights shrink.
    DEVICE f32 raise(f32 score) {
        f32 before = largest;
        largest = Larger{}(largest, score);
        return weight_of(before, shift());
    }
};
