// Attention for many queries. Scores stay in registers, a tile at a time, and the softmax is rescaled as
// each tile of keys raises a query's largest score.
//
// A workgroup of 256 makes a tile of one head's output: 128 queries by 64 columns, or 64 by 128. Grid x
// counts the tiles of queries, and grid y those of columns. LDS: at most 30 KiB.
#include "attention/tile.h"

template <u32 Rows, u32 Columns, class T>
DEVICE void attend(const T* q, const T* k, const T* v, const Bool* mask, const T* bias, T* y,
                   const AttentionShape& shape, const AttentionGrid& grid) {
    using Tile = ScoreTile<T, Rows, Columns>;
    using Sums = typename Tile::Sums;
    auto place = grid.place();
    Sample<T> sample{shape, place.sample, mask, bias};
    u32 head = place.head, key_head = sample.key_head_of(head);
    Matrix<T> queries = sample.like_queries(q, shape.queries, head);
    Matrix<T> keys = sample.like_keys(k, shape.keys, key_head), values = sample.like_values(v, shape.values, key_head);
    // Under causality the last queries have the most to do, so they start first.
    u32 first_query = (grid.tiles.value - 1 - place.tile) * Tile::rows, first_column = block_index_y() * Tile::columns;
    u32 end = sample.keys_for(least(first_query + Tile::rows, shape.query_count) - 1);

    Tile tile;
    Sums sums;
    Peak peak;
    f32 total = 0;
    NO_UNROLL for (u32 first_key = 0; first_key < end; first_key += Tile::columns) {
        auto block = tile.products(queries, first_query, keys, first_key);
        tile.score(block, sample, [&](u32 row, u32 column) INLINE { return Pairing{head, first_query + row, first_key + column}; });
        f32 factor = weigh(tile, block, peak);
        total = total * factor + tile.join_rows([&](int i, int j) INLINE { return block(i, j); }, Add{});
        auto factors = tile.spread(factor);
        Sums::for_each([&](int i, int j) INLINE { sums(i, j) *= factors[i]; });
        tile.add_weighted(sums, tile.from_probabilities(block), values, first_key, end, first_column);
    }
    tile.store(sums, tile.spread(normaliser_for(total)), sample.like_output(y, head), first_query, first_column);
}

#define ATTENTION(name, rows, columns)                                                                   \
    KERNEL(PLAIN_THREADS) KERNEL_NAME(attention, name)(                                                  \
        const ELEMENT* q, const ELEMENT* k, const ELEMENT* v, const Bool* mask, const ELEMENT* bias,     \
        AttentionShape shape, AttentionGrid grid, ELEMENT* y) {                                          \
        attend<rows, columns>(q, k, v, mask, bias, y, shape, grid);                                      \
    }

ATTENTION(tall, ATTENTION_LONG_SIDE, ATTENTION_SIDE)
ATTENTION(wide, ATTENTION_SIDE, ATTENTION_LONG_SIDE)
