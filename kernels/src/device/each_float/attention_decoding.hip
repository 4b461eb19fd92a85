// Attention for few queries, which is bound by reading the keys and values.
//
// A workgroup of 256 takes four rows, which are queries of the heads that share one head of keys, so that
// it reads those keys once for all four. It takes 256 keys at a time. Grid y splits the keys into parts:
// each then writes its unnormalised sums, and `merge` joins them. Heads have at most
// `DECODING_SIZE` elements. LDS: 16 KiB.
#include "attention/problem.h"

struct Decoding {
    FIELDS_OF_Decoding

    // For each query: a run of parts for each quad of columns, and one more for the peaks and totals.
    DEVICE u32 partial(u32 line, u32 quad, u32 part) const { return (line * (quads + 1) + quad) * parts + part; }
};

constexpr int rows = DECODING_ROWS;
constexpr u32 row_threads = PLAIN_THREADS / rows;
// The loads that a thread has in flight, and the threads that share as many keys.
constexpr int in_flight = 8;
static_assert(rows == 4 && 4 * row_threads == DECODING_SIZE && row_threads == DECODING_PARTS);

// The products of the key at `first + thread_index()` with the four queries.
template <class T> DEVICE void multiply_keys(f32* products, const Matrix<T>& keys, u32 first, const Four<f32>* queries) {
    u32 thread = thread_index_again(), member = thread % in_flight, first_key = first + thread - member;
    Vector<f32, in_flight> sums[rows] = {};
    NO_UNROLL for (u32 quad = member; 4 * quad < keys.columns && first_key < keys.rows; quad += in_flight) {
        Loaded<T, 4> loaded[in_flight];
        keys.load(loaded, first_key, 1, 4 * quad);
        UNROLL for (int n = 0; n < in_flight; ++n) {
            Four<f32> key = loaded[n].widened();
            UNROLL for (int row = 0; row < rows; ++row)
                UNROLL for (int i = 0; i < 4; ++i) sums[row][n] += queries[row * row_threads + quad][i] * key[i];
        }
    }
    UNROLL for (int row = 0; row < rows; ++row) products[row] = join_transposed<1>(sums[row], Add{});
}

// Adds this thread's share of 256 weighted values: one quad of columns, for some of the keys.
template <class T>
DEVICE void add_values(Four<f32>* sums, const Matrix<T>& values, u32 first, const Four<f32>* weights, u32 quad_bits) {
    u32 thread = thread_index_again(), step = PLAIN_THREADS >> quad_bits, count = least(values.rows - first, u32(PLAIN_THREADS));
    NO_UNROLL for (u32 key = thread >> quad_bits; key < count; key += in_flight * step) {
        Loaded<T, 4> loaded[in_flight];
        values.load(loaded, first + key, step, 4 * (thread & ((1 << quad_bits) - 1)));
        UNROLL for (int n = 0; n < in_flight; ++n) {
            Four<f32> value = loaded[n].widened(), weight = weights[key + n * step];
            UNROLL for (int row = 0; row < rows; ++row) sums[row] += weight[row] * value;
        }
    }
}

template <class T>
DEVICE void decode(const T* q, const T* k, const T* v, const Bool* mask, const T* bias, T* y, Four<f32>* partials,
                   const AttentionShape& shape, const AttentionGrid& grid, const Decoding& decoding) {
    // The queries and the weights, and at the end every thread's sums.
    SHARED Four<f32> shared[rows][PLAIN_THREADS];
    Four<f32>*queries = shared[0], *weights = shared[1];

    auto place = grid.place();
    Sample<T> sample{shape, place.sample, mask, bias};
    u32 thread = thread_index(), own_row = uniform(thread / row_threads), own_quad = thread % row_threads;
    u32 first_row = place.tile * rows, last_row = shape.group.value * shape.query_count - 1;
    auto pairing = [&](u32 row, u32 key) INLINE {
        auto [member, query] = decoding.queries.divide(least(row, last_row));
        return Pairing{place.head * shape.group.value + member, query, key};
    };
    Pairing own = pairing(first_row + own_row, 0);
    Loaded<T, 4> query[1];
    sample.like_queries(q, shape.queries, own.head).load(query, own.query, 0, 4 * own_quad);
    queries[thread] = query[0].widened();
    barrier();

    Matrix<T> keys = sample.like_keys(k, shape.keys, place.head), values = sample.like_values(v, shape.values, place.head);
    u32 begin = block_index_y() * decoding.part_length;
    u32 end = least(begin + decoding.part_length, sample.keys_for(shape.query_count - 1));
    Peak peaks[rows];
    Four<f32> sums[rows] = {}, totals = 0;
    NO_UNROLL for (u32 first = begin; first < end; first += PLAIN_THREADS) {
        f32 scores[rows];
        multiply_keys(scores, keys, first, queries);
        u32 top = first_row;
        keep_in_register(top);
        sample.template score<rows>(scores, top, first + thread, [&](int n, u32 row, u32 key) INLINE { return pairing(row + n, key); });
        // Its barriers also end the last turn's reading of the weights.
        Four<f32> largest = join_run(Four<f32>{scores[0], scores[1], scores[2], scores[3]}, PLAIN_THREADS, Larger{}), weight;
        UNROLL for (int row = 0; row < rows; ++row) {
            f32 factor = peaks[row].raise(largest[row]);
            weight[row] = weight_of(scores[row], peaks[row].shift());
            totals[row] = totals[row] * factor + weight[row];
            sums[row] *= factor;
        }
        weights[thread] = weight;
        barrier();
        add_values(sums, values, first, weights, decoding.quad_bits);
    }

    thread = thread_index_again(), own_row = uniform(thread / row_threads), own_quad = thread % row_threads;
    own = pairing(first_row + own_row, 0);
    totals = join_run(totals, PLAIN_THREADS, Add{});
    Four<f32> summary = 0, sum = 0;
    UNROLL for (u32 row = 0; row < rows; ++row) {
        shared[row][thread] = sums[row];
        if (row == own_row) summary.xy = {peaks[row].largest, totals[row]};
    }
    barrier();
    if (first_row + own_row > last_row || own_quad >= decoding.quads) return;
    NO_UNROLL for (u32 other = own_quad; other < PLAIN_THREADS; other += 1 << decoding.quad_bits) sum += shared[own_row][other];
    if (!partials) return sample.like_output(y, own.head).store(own.query, 4 * own_quad, sum * normaliser_for(summary.y));

    u32 line = (place.sample * grid.heads.value + place.head) * (last_row + 1) + first_row + own_row;
    partials[decoding.partial(line, own_quad, block_index_y())] = sum;
    if (own_quad == 0) partials[decoding.partial(line, decoding.quads, block_index_y())] = summary;
}

KERNEL(PLAIN_THREADS) KERNEL_NAME(attention, decode)(
    const ELEMENT* q, const ELEMENT* k, const ELEMENT* v, const Bool* mask, const ELEMENT* bias, AttentionShape shape,
    AttentionGrid grid, Decoding decoding, ELEMENT* y, Four<f32>* partials) {
    decode(q, k, v, mask, bias, y, partials, shape, grid, decoding);
}

// Grid x counts the queries, and each 64 threads join the parts of one quad of columns.
KERNEL(PLAIN_THREADS) KERNEL_NAME(attention, merge)(const Four<f32>* __restrict partials, AttentionShape shape,
                                                    AttentionGrid grid, Decoding decoding, ELEMENT* y) {
    u32 part = thread_index() % DECODING_PARTS, quad = block_index_y() * rows + thread_index() / DECODING_PARTS;
    Four<f32> sum = 0, summary = {-infinity, 0, 0, 0};
    if (part < decoding.parts && quad < decoding.quads) {
        sum = partials[decoding.partial(block_index(), quad, part)];
        summary = partials[decoding.partial(block_index(), decoding.quads, part)];
    }
    f32 factor = weight_of(summary.x, shift_for(join_run(Vector<f32, 1>(summary.x), DECODING_PARTS, Larger{})[0]));
    f32 total = join_run(Vector<f32, 1>(summary.y * factor), DECODING_PARTS, Add{})[0];
    sum = join_run(sum * factor, DECODING_PARTS, Add{}) * normaliser_for(total);
    auto place = grid.place();
    Sample<ELEMENT> sample{shape, place.sample, nullptr, nullptr};
    if (part == 0) sample.like_output(y, place.head).store(place.tile, 4 * quad, sum);
}
