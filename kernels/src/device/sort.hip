// A stable merge sort of each row of a dense [outer, length, inner] along its middle axis.
//
// An element becomes an entry: an unsigned key with the element's order, and its position. One kernel
// sorts tiles of 2,048 entries in LDS (18 KiB, or 36 for 64-bit keys), each of which holds a part of a
// long row or several short ones. Each launch of the next kernel then doubles the sorted runs. In
// every merge a thread makes 8 entries, and finds where they start by bisection.
//
// Only the first `kept` entries of any run are made or read, which turns the sort into a top-k.
#include "arithmetic.h"

constexpr u32 tile_length = PLAIN_THREADS * SORT_RUN;

template <class Key> struct alignas(2 * sizeof(Key)) Entry {
    Key key;
    Key position;
};

template <class Key> DEVICE Entry<Key> either(bool is_first, Entry<Key> first, Entry<Key> second) {
    return {is_first ? first.key : second.key, is_first ? first.position : second.position};
}

struct KeyOrder {
    FIELDS_OF_KeyOrder

    // Every NaN is the greatest, and the two zeros are equal.
    template <class Key> DEVICE Key key_of(Key bits) const {
        if constexpr (sizeof(Key) == 4) {
            if (infinity_bits) {
                u32 size = bits & ~u32(sign_bit), middle = 1u << 31;
                bits = size > infinity_bits ? ~0u : bits == size ? middle + size : middle - size;
                return is_descending ? ~bits : bits;
            }
        }
        bits ^= Key(sign_bit);
        return is_descending ? ~bits : bits;
    }
};

struct SortShape {
    FIELDS_OF_SortShape

    // Of a row's element in the input, or in a result whose rows have `count` elements.
    DEVICE u32 offset(u32 row, u32 position, u32 count) const {
        auto [outer, within] = inner.divide(row);
        return (outer * count + position) * inner.value + within;
    }
};

// Makes the entries from `first` on of the merge of two runs. `at` reads the left run from 0, and the
// right one from `gap`. Of equal keys the left one comes first. Entries past the end mean nothing.
template <class Key, class Read>
DEVICE void merge(Entry<Key> (&merged)[SORT_RUN], Read at, u32 gap, u32 left_length, u32 right_length, u32 first) {
    u32 low = first - least(first, right_length), high = least(first, left_length);
    while (low < high) {
        u32 middle = (low + high) / 2;
        if (at(middle).key <= at(gap + first - 1 - middle).key) low = middle + 1;
        else high = middle;
    }
    u32 left = low, right = gap + first - low, right_end = gap + right_length;
    // A run that has ended is read at the left one's start, which always exists.
    Entry<Key> a = at(left < left_length ? left : 0), b = at(right < right_end ? right : 0);
    UNROLL for (u32 i = 0; i < SORT_RUN; ++i) {
        bool takes_left = (left < left_length) & ((right >= right_end) | (a.key <= b.key));
        merged[i] = either(takes_left, a, b);
        left += takes_left, right += !takes_left;
        Entry<Key> next = at(takes_left ? (left < left_length ? left : 0) : (right < right_end ? right : 0));
        a = either(takes_left, next, a), b = either(takes_left, b, next);
    }
}

// Exchanges only neighbours, which keeps it stable.
template <class Key> DEVICE void sort_run(Entry<Key> (&run)[SORT_RUN]) {
    UNROLL for (u32 round = 0; round < SORT_RUN; ++round) {
        UNROLL for (u32 i = round % 2; i + 1 < SORT_RUN; i += 2) {
            Entry<Key> a = run[i], b = run[i + 1];
            run[i] = either(a.key <= b.key, a, b), run[i + 1] = either(a.key <= b.key, b, a);
        }
    }
}

// A tile is divided into pieces of a power of two, each of which holds a part of one row.
struct Slot {
    u32 row;
    u32 position;
    bool exists;

    DEVICE Slot(const SortShape& shape, u32 slot) {
        u32 bits = shape.piece_bits, piece = block_index() * (tile_length >> bits) + (slot >> bits);
        auto [own_row, part] = shape.pieces_in_a_row.divide(piece);
        row = own_row, position = (part << bits) + slot % (1 << bits);
        exists = row < shape.rows && position < shape.length;
    }
};

template <class Key> DEVICE Key load_bits(const void* x, u32 offset, u32 bytes) {
    if (sizeof(Key) == 8 || bytes == 4) return ((const Key*)x)[offset];
    return bytes == 2 ? ((const u16*)x)[offset] : ((const u8*)x)[offset];
}

template <class Key> DEVICE void sort_tile(const void* x, Entry<Key>* entries, KeyOrder order, SortShape shape) {
    // The gaps put neighbouring threads' runs in different banks.
    SHARED Entry<Key> padded[tile_length + PLAIN_THREADS];
    auto tile = [&](u32 slot) INLINE -> Entry<Key>& { return padded[slot + slot / SORT_RUN]; };
    u32 thread = thread_index(), own = thread * SORT_RUN, piece_length = 1 << shape.piece_bits;

    // An empty slot has the last key and follows its row's elements, so it stays behind them.
    NO_UNROLL for (u32 at = thread; at < tile_length; at += PLAIN_THREADS) {
        Slot slot(shape, at);
        Key key = ~Key(0);
        if (slot.exists) key = order.key_of(load_bits<Key>(x, shape.offset(slot.row, slot.position, shape.length), shape.bytes));
        tile(at) = {key, slot.position};
    }
    barrier();

    Entry<Key> run[SORT_RUN];
    UNROLL for (u32 i = 0; i < SORT_RUN; ++i) run[i] = tile(own + i);
    sort_run(run);
    NO_UNROLL for (u32 width = SORT_RUN;; width *= 2) {
        UNROLL for (u32 i = 0; i < SORT_RUN; ++i) tile(own + i) = run[i];
        barrier();
        if (width == piece_length) break;
        u32 first = own % (2 * width), start = own - first, length = least(width, shape.kept);
        if (first < shape.kept && Slot(shape, own).exists)
            merge(run, [&](u32 at) INLINE { return tile(start + at); }, width, length, length, first);
        barrier();
    }

    NO_UNROLL for (u32 at = thread; at < tile_length; at += PLAIN_THREADS) {
        Slot slot(shape, at);
        if (slot.exists && at % piece_length < shape.kept) entries[slot.row * shape.length + slot.position] = tile(at);
    }
}

struct MergePass {
    FIELDS_OF_MergePass
};

template <class Key> DEVICE void merge_runs(const Entry<Key>* from, Entry<Key>* to, MergePass pass) {
    u32 thread = block_index() * PLAIN_THREADS + thread_index();
    if (thread >= pass.threads) return;
    auto [pair, member] = pass.threads_for_a_pair.divide(thread);
    auto [row, pair_in_row] = pass.pairs_in_a_row.divide(pair);
    u32 start = pair_in_row * 2 * pass.width, rest = pass.length - start, first = member * SORT_RUN;
    u32 most = least(pass.width, pass.kept);
    u32 left_length = least(rest, most), right_length = least(rest - least(rest, pass.width), most);
    u32 end = least(left_length + right_length, pass.kept);
    if (first >= end) return;

    start += row * pass.length;
    Entry<Key> run[SORT_RUN];
    merge(run, [&](u32 at) INLINE { return from[start + at]; }, pass.width, left_length, right_length, first);
    UNROLL for (u32 i = 0; i < SORT_RUN; ++i)
        if (first + i < end) to[start + first + i] = run[i];
}

#define KERNELS(Key)                                                                                       \
    KERNEL(PLAIN_THREADS) sort_tiles_##Key(const void* __restrict x, Entry<Key>* __restrict entries,        \
                                           KeyOrder order, SortShape shape) {                              \
        sort_tile(x, entries, order, shape);                                                               \
    }                                                                                                      \
    KERNEL(PLAIN_THREADS) merge_runs_##Key(const Entry<Key>* __restrict from, Entry<Key>* __restrict to,    \
                                           MergePass pass) {                                               \
        merge_runs(from, to, pass);                                                                        \
    }

KERNELS(u32)
KERNELS(u64)

// A thread writes one position of the result, and unless `values` is null the element that is there.
KERNEL(PLAIN_THREADS) sort_results(const void* __restrict x, const u32* __restrict entries, void* __restrict values,
                                   u32* __restrict positions, Divisor kept, SortShape shape) {
    u32 at = block_index() * PLAIN_THREADS + thread_index();
    if (at >= shape.rows * shape.kept) return;
    auto [rest, within] = shape.inner.divide(at);
    auto [outer, rank] = kept.divide(rest);
    u32 row = outer * shape.inner.value + within, words_in_a_key = shape.bytes == 8 ? 2 : 1;
    u32 position = entries[(u64(row * shape.length + rank) * 2 + 1) * words_in_a_key];
    positions[at] = position;
    if (!values) return;
    u32 source = shape.offset(row, position, shape.length);
#define MOVE(bits) \
    if (8 * shape.bytes == bits) ((u##bits*)values)[at] = ((const u##bits*)x)[source];
    FOR_EACH_WIDTH(MOVE)
}
