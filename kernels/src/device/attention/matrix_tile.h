// The tile of scores whose products are matrix instructions. `PlainTile` says what each member does.
//
// A wave owns 16 or 32 rows. Where there are more waves than that takes, two share their rows, and take blocks of 16
// columns in turn. Both products are made transposed, so a lane holds pieces of one row in 16. That makes its scores
// its own factors for the second product, and they never pass through LDS.
#pragma once
#include "block.h"
#include "lines.h"
#include "parts.h"
#include "problem.h"

template <class T, u32 TileRows, u32 TileColumns> class MatrixTile {
    using Wave = WaveMatrix<T>;
    using WaveSums = typename Wave::Sums;
    using WeightTerm = typename TermsFor<T>::OfWeights;
    using WeightParts = Parts<WeightTerm, Wave::sums>;
    static constexpr int waves = PLAIN_THREADS / Wave::lanes;
    static constexpr int sharers = 16 * waves > TileRows ? 2 : 1;
    // A wave's blocks of 16x16.
    static constexpr int row_blocks = TileRows / 16 * sharers / waves, column_blocks = TileColumns / 16 / sharers;
    // The columns of a result that are summed at once. Each of the four blocks has one column of every quad.
    static constexpr u32 slab = 64;

public:
    static constexpr u32 rows = TileRows, columns = TileColumns;
    using Block = ThreadBlock<row_blocks, column_blocks * Wave::sums>;
    // Waves that share rows each sum their own terms of all columns.
    using Sums = ThreadBlock<row_blocks, columns / Wave::groups>;
    using EachRow = Vector<f32, row_blocks>;

    struct Weights {
        WeightParts blocks[row_blocks][column_blocks];
        EachRow units;
    };

    DEVICE static void make_room(AttentionShape& shape) {
        keep_in_register(shape.mask.row), keep_in_register(shape.mask.column);
        keep_in_register(shape.bias.row), keep_in_register(shape.bias.column);
        keep_in_register(shape.queries.column), keep_in_register(shape.keys.column);
        keep_in_register(shape.values.column), keep_in_register(shape.output.column);
        keep_in_register(shape.scale);
    }

    DEVICE u32 row(int i) const { return 16 * (first_block() + i) + line(); }
    DEVICE u32 column(int j) const { return 16 * share() + Wave::row(group(), 0) + distance_to(j); }
    DEVICE u32 own_row() const { return row(group() % row_blocks); }
    DEVICE bool is_first_owner() const { return group() < row_blocks && share() == 0; }

    template <class Term, class Join> DEVICE f32 join_rows(Term term, Join join) {
        f32 own = join_in_wave(term, join);
        if constexpr (sharers == 1) return own;
        else return join(own, from_sharer(own));
    }

    DEVICE EachRow spread(f32 own) const {
        EachRow all = own;
        if constexpr (row_blocks > 1) all = {from_lane(own, line()), from_lane(own, line() + 16)};
        return all;
    }

    DEVICE Block products(const Matrix<T>& a, u32 first_row, const Matrix<T>& b, u32 first_column) {
        using Stage = Lines<typename TermsFor<T>::OfProducts>;
        constexpr u32 quads = Stage::depth / 4, lines = PLAIN_THREADS / quads;
        thread = thread_index_again();
        u32 place = thread % quads * 4, own_line = thread / quads;
        Loaded<T, 4> left[rows / lines], right[columns / lines];
        auto fetch = [&](u32 term) INLINE {
            a.load(left, first_row + own_line, lines, term + place);
            b.load(right, first_column + own_line, lines, term + place);
        };
        WaveSums sums[row_blocks][column_blocks] = {};
        fetch(0);
        NO_UNROLL for (u32 term = 0; term < a.columns; term += Stage::depth) {
            Stage stage{next_stage()};
            UNROLL for (u32 n = 0; n < rows / lines; ++n) stage.write(n * lines / 16, own_line, place, Stage::terms_of(left[n]));
            UNROLL for (u32 n = 0; n < columns / lines; ++n) stage.write((rows + n * lines) / 16, own_line, place, Stage::terms_of(right[n]));
            barrier();
            if (term + Stage::depth < a.columns) fetch(term + Stage::depth);
            UNROLL for (u32 slice = 0; slice < Stage::slices; ++slice)
                UNROLL for (int j = 0; j < column_blocks; ++j)
                    UNROLL for (int i = 0; i < row_blocks; ++i)
                        sums[i][j] = Stage::Wave::multiply_add(stage.factor(rows / 16 + sharers * j + share(), line(), group(), slice),
                                                               stage.factor(first_block() + i, line(), group(), slice), sums[i][j]);
        }
        Block block;
        Block::for_each([&](int i, int j) INLINE { block(i, j) = sums[i][j / Wave::sums][j % Wave::sums]; });
        return block;
    }

    DEVICE Weights from_probabilities(Block& block) const { return split<false>(block, WeightParts::unit_for(1)); }

    DEVICE Weights from_gradients(Block& block) const {
        if constexpr (!WeightParts::is_f16) return split<true>(block, 1);
        f32 largest = join_in_wave([&](int i, int j) INLINE { return magnitude(block(i, j)); }, Larger{});
        return split<true>(block, spread(WeightParts::unit_for(largest)));
    }

    DEVICE void add_weighted(Sums& sums, const Weights& weights, const Matrix<T>& b, u32 first_row, u32 end, u32 first_column) {
        using Stage = Lines<WeightTerm>;
        // A step has two lines for each column. A thread turns four columns of a few rows into 8 bytes of four lines.
        constexpr u32 depth = 2 * Stage::depth, steps = columns / depth, height = 8 / sizeof(WeightTerm);
        thread = thread_index_again();
        u32 quad = thread % 8 + thread / 16 % 2 * 8, place = (thread / 8 % 2 + thread / 32 * 2) * height;
        Loaded<T, 4> loaded[height];
        auto fetch = [&](u32 turn) INLINE {
            u32 row = first_row + turn % steps * depth + Stage::term_to_meet_sums(place);
            b.load(loaded, row, Wave::row(0, 1), first_column + turn / steps * slab + 4 * quad);
        };
        fetch(0);
        UNROLL for (u32 first = 0; first < columns; first += slab) {
            if (first > 0 && first_column + first >= b.columns) break;
            // They start from zero, or a long row's sums would grow until the small parts' products were rounded away.
            WaveSums fresh[row_blocks][4] = {};
            UNROLL for (u32 step = 0; step < steps; ++step) {
                Stage stage{next_stage()};
                UNROLL for (int block = 0; block < 4; ++block) {
                    Vector<typename Stage::Bits, height> terms;
                    UNROLL for (u32 n = 0; n < height; ++n) terms[n] = Stage::terms_of(loaded[n])[block];
                    stage.write(place / Stage::depth * 4 + block, quad, place % Stage::depth, terms);
                }
                barrier();
                if (u32 next = first / slab * steps + step + 1; next < columns / slab * steps) fetch(next);
                multiply(fresh, stage, weights, step, end - first_row);
            }
            ThreadBlock<row_blocks, 4 * Wave::sums>::for_each([&](int i, int j) INLINE {
                f32& sum = sums(i, first / Wave::groups + j);
                // Or a multiply-add is made of the caller's rescaling, and its result has to be moved.
                keep_in_register(sum);
                sum += fresh[i][j / Wave::sums][j % Wave::sums] * weights.units[i];
            });
        }
    }

    DEVICE void store(Sums& sums, EachRow factors, const Matrix<T>& result, u32 first_row, u32 first_column) {
        thread = thread_index_again();
        // Waves that share rows each finish every second quad.
        ThreadBlock<row_blocks, Sums::columns / 4 / sharers>::for_each([&](int i, int j) INLINE {
            int first = j * sharers / Wave::sums * slab, sum = j * sharers % Wave::sums;
            auto quad_at = [&](int n) INLINE {
                Four<f32> quad;
                UNROLL for (int block = 0; block < 4; ++block) quad[block] = sums(i, first / Wave::groups + block * Wave::sums + n);
                return quad;
            };
            Four<f32> quad = quad_at(sum);
            if constexpr (sharers > 1) {
                Four<f32> next = quad_at(sum + 1);
                quad = (share() ? next : quad) + from_sharer(share() ? quad : next);
            }
            result.store(first_row + row(i), first_column + first + 4 * Wave::row(group(), sum + share()), quad * factors[i]);
        });
    }

    template <class Pair> DEVICE void score(Block& block, const Sample<T>& sample, Pair pair) const {
        auto locate = [&](int n, u32 row, u32 column) INLINE {
            return pair(row + 16 * (n / Block::columns), column + distance_to(n % Block::columns));
        };
        bool is_all_seen = sample.sees_all(pair(0, 0), pair(rows - 1, columns - 1));
        sample.template score<Block::rows * Block::columns>(block.at, row(0), column(0), locate, is_all_seen);
    }

private:
    // Each product finds it again, so that it holds no addresses of the other.
    u32 thread = thread_index();
    u32 turn = 0;

    DEVICE u32 line() const { return thread % 16; }
    DEVICE u32 group() const { return thread / 16 % Wave::groups; }
    DEVICE u32 share() const { return thread / Wave::lanes % sharers; }
    DEVICE u32 first_block() const { return thread / Wave::lanes / sharers * row_blocks; }
    // From a thread's first column.
    DEVICE static u32 distance_to(int j) { return 16 * sharers * (j / Wave::sums) + Wave::row(0, j % Wave::sums); }

    // Nobody still reads it: all have passed the barrier of the step in between.
    DEVICE Run* next_stage() {
        SHARED Run stages[2][(rows + columns) * runs_in_line];
        return stages[turn ^= 1];
    }

    template <class Word> DEVICE static Word from_lane(Word value, u32 lane) {
        return __builtin_bit_cast(Word, __builtin_amdgcn_ds_bpermute(4 * lane, __builtin_bit_cast(i32, value)));
    }

    // Of the same lane in the other wave that has these rows.
    template <class Value> DEVICE Value from_sharer(Value own) {
        auto* posted = (Value*)next_stage();
        posted[thread] = own;
        barrier();
        return posted[thread ^ Wave::lanes];
    }

    template <class Term, class Join> DEVICE f32 join_in_wave(Term term, Join join) const {
        EachRow parts;
        Block::for_each([&](int i, int j) INLINE { parts[i] = j ? join(parts[i], term(i, j)) : term(i, j); });
        f32 own = parts[0];
        if constexpr (row_blocks > 1) own = join_transposed<16>(parts, join);
        UNROLL for (u32 distance = 16 * row_blocks; distance < Wave::lanes; distance *= 2)
            own = join(own, from_lane(own, thread % Wave::lanes ^ distance));
        return own;
    }

    template <bool IsAny> DEVICE static Weights split(Block& block, EachRow units) {
        Weights weights;
        weights.units = units;
        ThreadBlock<row_blocks, column_blocks>::for_each([&](int i, int j) INLINE {
            weights.blocks[i][j].template split<IsAny>(&block(i, j * Wave::sums), units[i]);
        });
        return weights;
    }

    // One part of a block of weights. On RDNA 3 both groups need each other's.
    DEVICE auto as_factor(Vector<u32, WeightParts::words> own) const {
        using Factor = typename WaveMatrix<WeightTerm>::Factor;
        if constexpr (Wave::repeats_factors) {
            Vector<u32, 8> both;
            UNROLL for (int i = 0; i < 8; ++i) both[i] = from_lane(u32(own[i % 4]), line() + i / 4 * 16);
            return __builtin_bit_cast(Factor, both);
        } else {
            return __builtin_bit_cast(Factor, own);
        }
    }

    // Like the plain tile, it stops at the first slice past `terms`, so that the same hidden NaNs reach a result.
    DEVICE void multiply(WaveSums (&sums)[row_blocks][4], Lines<WeightTerm> stage, const Weights& weights, u32 step, u32 terms) {
        // Or the factors of one slab are kept for the next.
        thread = thread_index_again();
        constexpr u32 slices = Lines<WeightTerm>::slices, own_slices = 2 * slices / sharers;
        UNROLL for (u32 n = 0; n < own_slices; ++n) {
            u32 slice = sharers * n + share();
            if (16 * (2 * slices * step + __builtin_amdgcn_readfirstlane(slice)) >= terms) return;
            typename WaveMatrix<WeightTerm>::Factor others[4];
            UNROLL for (int block = 0; block < 4; ++block) others[block] = stage.factor(slice / slices * 4 + block, line(), group(), slice % slices);
            UNROLL for (int part = WeightParts::count - 1; part >= 0; --part) {
                ThreadBlock<row_blocks, 4>::for_each([&](int i, int block) INLINE {
                    auto factor = as_factor(weights.blocks[i][step * own_slices + n].at[part]);
                    sums[i][block] = WaveMatrix<WeightTerm>::multiply_add(others[block], factor, sums[i][block]);
                });
            }
            // RDNA 3's factors are large, and LLVM would read them all before it multiplied any.
            if constexpr (Wave::repeats_factors) {
                ThreadBlock<row_blocks, 4>::for_each([&](int i, int block) INLINE { keep_in_register(sums[i][block]); });
                keep_order();
            }
        }
    }
};
