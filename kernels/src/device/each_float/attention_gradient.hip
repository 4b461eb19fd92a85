// The gradients of attention, from scores that are computed afresh, 64 by 64 at a time.
//
// With probabilities p and slopes g = dy . value, a score's gradient is p * (g - mean), where the mean of
// g is weighted by p. `summarise` finds each query's softmax and mean. Then one kernel sums over the keys
// for each query, and one over the queries for each key, so that no two workgroups write one element.
// Grid x counts the tiles of rows, and grid y those of the results' columns. Workgroup: 256. LDS: at most 20 KiB.
#include "attention/tile.h"

using T = ELEMENT;
using Tile = ScoreTile<T, ATTENTION_SIDE, ATTENTION_SIDE>;
using Block = Tile::Block;

// Of one query.
struct alignas(16) Summary {
    f32 shift;
    f32 normaliser;
    f32 mean_slope;

    // Turns a score into its probability, and its slope into its gradient.
    DEVICE void resolve(f32& score, f32& slope) const {
        score = weight_of(score, shift) * normaliser;
        slope = score * (slope - mean_slope);
    }
};

// A tile of one head's queries, which meets each tile of keys that it may see.
struct QueryTile {
    AttentionGrid::Place place;
    Sample<T> sample;
    u32 first_query, end;
    Matrix<T> queries, keys, values, output_gradient;
    Tile tile;

    DEVICE QueryTile(const T* q, const T* k, const T* v, const T* dy, const Bool* mask, const T* bias,
                     const AttentionShape& shape, const AttentionGrid& grid)
        : place(grid.place()), sample{shape, place.sample, mask, bias},
          first_query((grid.tiles.value - 1 - place.tile) * Tile::rows),
          end(sample.keys_for(least(first_query + Tile::rows, shape.query_count) - 1)),
          queries(sample.like_queries(q, shape.queries, place.head)),
          keys(sample.like_keys(k, shape.keys, sample.key_head_of(place.head))),
          values(sample.like_values(v, shape.values, sample.key_head_of(place.head))),
          output_gradient(sample.like_output(dy, place.head)) {}

    // Calls body(first key, scores, slopes).
    template <class Body> DEVICE void for_each(Body body) {
        NO_UNROLL for (u32 first_key = 0; first_key < end; first_key += Tile::columns) {
            Block scores = tile.products(queries, first_query, keys, first_key);
            tile.score(scores, sample, [&](u32 row, u32 column) INLINE {
                return Pairing{place.head, first_query + row, first_key + column};
            });
            Block slopes = tile.products(output_gradient, first_query, values, first_key);
            body(first_key, scores, slopes);
        }
    }
};

// The summaries are [batch, heads, queries].
template <class S> DEVICE S* summaries_of(S* all, const AttentionShape& shape, const AttentionGrid& grid, u32 head) {
    return all + (grid.place().sample * grid.heads.value + head) * shape.query_count;
}

#define OPERANDS const T* q, const T* k, const T* v, const Bool* mask, const T* bias, AttentionShape shape, AttentionGrid grid, const T* dy

KERNEL(PLAIN_THREADS) KERNEL_NAME(attention, summarise)(OPERANDS, Summary* summaries) {
    QueryTile own(q, k, v, dy, mask, bias, shape, grid);
    Tile& tile = own.tile;
    Peak peak;
    f32 total = 0, slope = 0;
    own.for_each([&](u32, Block& weights, Block& slopes) INLINE {
        f32 factor = weigh(tile, weights, peak);
        total = total * factor + tile.join_rows([&](int i, int j) INLINE { return weights(i, j); }, Add{});
        slope = slope * factor + tile.join_rows([&](int i, int j) INLINE { return weights(i, j) * slopes(i, j); }, Add{});
    });
    u32 query = own.first_query + tile.own_row();
    if (!tile.is_first_owner() || query >= shape.query_count) return;
    f32 normaliser = normaliser_for(total);
    summaries_of(summaries, shape, grid, own.place.head)[query] = {peak.shift(), normaliser, slope * normaliser};
}

// Turns scores into probabilities, and slopes into the scores' gradients. Queries run along the columns
// if `IsTransposed`. It takes up to four of a thread's queries at a time, from number `First` on.
template <bool IsTransposed, int First = 0>
DEVICE void resolve(const Tile& tile, Block& scores, Block& slopes, const Summary* summaries, u32 first_query, u32 queries) {
    constexpr int count = IsTransposed ? Block::columns : Block::rows, at_once = least(count, 4);
    Summary of_query[at_once];
    keep_in_register(first_query);
    UNROLL for (u32 n = 0; n < at_once; ++n)
        of_query[n] = summaries[least(first_query + (IsTransposed ? tile.column(First + n) : tile.row(First + n)), queries - 1)];
    ThreadBlock<IsTransposed ? Block::rows : at_once, IsTransposed ? at_once : Block::columns>::for_each([&](int i, int j) INLINE {
        const Summary& summary = of_query[IsTransposed ? j : i];
        (IsTransposed ? j : i) += First;
        summary.resolve(scores(i, j), slopes(i, j));
        // Or all the summaries are held at once.
        if constexpr (count > at_once) keep_in_register(scores(i, j)), keep_in_register(slopes(i, j));
    });
    if constexpr (First + at_once < count) resolve<IsTransposed, First + at_once>(tile, scores, slopes, summaries, first_query, queries);
}

// The strides of a gradient, which is dense.
DEVICE HeadStrides dense(const AttentionGrid& grid, u32 rows, u32 columns) {
    return {grid.heads.value * rows * columns, rows * columns, columns, 1};
}

// A workgroup makes two tiles of columns.
KERNEL(PLAIN_THREADS) KERNEL_NAME(attention, query_gradient)(OPERANDS, const Summary* summaries, T* dq) {
    Tile::make_room(shape);
    QueryTile own(q, k, v, dy, mask, bias, shape, grid);
    Tile& tile = own.tile;
    summaries = summaries_of(summaries, shape, grid, own.place.head);
    u32 left = 2 * Tile::columns * block_index_y(), right = left + Tile::columns;
    Tile::Sums sums[2];
    own.for_each([&](u32 first_key, Block& scores, Block& slopes) INLINE {
        resolve<false>(tile, scores, slopes, summaries, own.first_query, shape.query_count);
        const auto& weights = tile.from_gradients(slopes);
        tile.add_weighted(sums[0], weights, own.keys, first_key, own.end, left);
        if (right < shape.key_size) tile.add_weighted(sums[1], weights, own.keys, first_key, own.end, right);
    });
    Matrix<T> result = own.sample.like_queries(dq, dense(grid, shape.query_count, shape.key_size), own.place.head);
    tile.store(sums[0], shape.scale, result, own.first_query, left);
    tile.store(sums[1], shape.scale, result, own.first_query, right);
}

// The tile's rows are keys. A workgroup makes one tile of columns of each result, for all heads of a group.
KERNEL(PLAIN_THREADS) KERNEL_NAME(attention, key_gradient)(OPERANDS, const Summary* summaries, T* dk, T* dv) {
    auto place = grid.place();
    shape.mask.spare_scalar_registers();
    shape.bias.spare_scalar_registers();
    Tile::make_room(shape);
    Sample<T> sample{shape, place.sample, mask, bias};
    Matrix<T> keys = sample.like_keys(k, shape.keys, place.head), values = sample.like_values(v, shape.values, place.head);
    u32 first_key = place.tile * Tile::rows, first_column = block_index_y() * Tile::columns;
    u32 group = shape.group.value, end = shape.query_count;
    u32 begin = greatest(i32(first_key + 1) - shape.first_reach, 0); // the first query that sees any of the keys
    summaries += (place.sample * grid.heads.value + place.head) * group * end;
    spare_scalar_registers(first_key);

    Tile tile;
    Tile::Sums key_sums, value_sums;
    NO_UNROLL for (u32 head = place.head * group; head < (place.head + 1) * group; ++head, summaries += end) {
        Matrix<T> queries = sample.like_queries(q, shape.queries, head), output_gradient = sample.like_output(dy, head);
        NO_UNROLL for (u32 first_query = begin; first_query < end; first_query += Tile::columns) {
            Block scores = tile.products(keys, first_key, queries, first_query);
            tile.score(scores, sample, [&](u32 row, u32 column) INLINE { return Pairing{head, first_query + column, first_key + row}; });
            Block slopes = tile.products(values, first_key, output_gradient, first_query);
            resolve<true>(tile, scores, slopes, summaries, first_query, end);
            if (first_column < shape.key_size)
                tile.add_weighted(key_sums, tile.from_gradients(slopes), queries, first_query, end, first_column);
            if (first_column < shape.value_size)
                tile.add_weighted(value_sums, tile.from_probabilities(scores), output_gradient, first_query, end, first_column);
        }
    }
    tile.store(key_sums, shape.scale, sample.like_keys(dk, dense(grid, shape.key_count, shape.key_size), place.head), first_key, first_column);
    tile.store(value_sums, 1, sample.like_values(dv, dense(grid, shape.key_count, shape.value_size), place.head), first_key, first_column);
}
