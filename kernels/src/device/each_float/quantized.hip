// Makes quantised weights, expands them, and multiplies by them where they lie.
//
// quantized/codes.h has the format. A matrix has fewer than 2^31 weights. The products follow the
// contracts of matvec/product.h and gemm/product.h, for one product whose other operand is aligned.
#include "gemm/product.h"
#include "matvec/product.h"
#include "quantized/fit.h"

// A thread for each block of `x`, which is dense and aligned.
KERNEL(PLAIN_THREADS) KERNEL_NAME(quantized, make)(const ELEMENT* __restrict x, u32* __restrict codes, bf16* __restrict scales,
                                                  u32 blocks, u32 bits) {
    u32 block = block_index() * PLAIN_THREADS + thread_index();
    if (block >= blocks) return;
    Block weights;
    UNROLL for (int first = 0; first < QUANTIZED_BLOCK; first += 4) {
        Four<ELEMENT> run = *(const Four<ELEMENT>*)(x + block * QUANTIZED_BLOCK + first);
        UNROLL for (int i = 0; i < 4; ++i) weights[first + i] = f32(run[i]);
    }
    if (bits == 4) quantize<4>(weights, block, codes, scales);
    else quantize<8>(weights, block, codes, scales);
}

template <int Bits> DEVICE Vector<f32, 8> eight_weights(const u32* codes, const bf16* scales, u32 index) {
    Codes<Bits, 8> stored;
    stored.fetch({codes, scales}, index);
    return stored.weights();
}

// A thread for every eight weights. Of each stored line, `y` has the first `columns`.
KERNEL(PLAIN_THREADS) KERNEL_NAME(quantized, expand)(const u32* __restrict codes, const bf16* __restrict scales, ELEMENT* __restrict y,
                                                    u32 length, Divisor stored_line, u32 columns, u32 bits) {
    u32 index = 8 * (block_index() * PLAIN_THREADS + thread_index());
    if (index >= length) return;
    auto weights = bits == 4 ? eight_weights<4>(codes, scales, index) : eight_weights<8>(codes, scales, index);
    auto [line, column] = stored_line.divide(index);
    UNROLL for (u32 half = 0; half < 2; ++half) {
        u32 first = column + 4 * half;
        if (first >= columns) return;
        if (columns % 4 == 0) Quad<true>{first, 1, columns}.store(y + line * columns, half ? weights.hi : weights.lo);
        else Quad<false>{first, 1, columns}.store(y + line * columns, half ? weights.hi : weights.lo);
    }
}

// For matvec/product.h. Past the last line, that one is repeated.
template <int Bits, int Lines, int Terms> struct CodeReader {
    static constexpr int lines = Lines;
    static constexpr int terms = Terms;
    static constexpr bool is_spread = false;
    static constexpr bool has_wide_vectors = true;

    Quantized<Bits> matrix;
    u32 starts[Lines];
    Codes<Bits, Terms> stored[Lines];

    DEVICE CodeReader(Quantized<Bits> matrix, const MatvecShape& shape, const Share& share) : matrix(matrix) {
        UNROLL for (int i = 0; i < Lines; ++i) starts[i] = least(share.line<CodeReader>(share.team, i), shape.lines - 1) * shape.matrix.line;
    }

    DEVICE void fetch(u32 first, u32) {
        UNROLL for (int i = 0; i < Lines; ++i) stored[i].fetch(matrix, starts[i] + first);
    }

    DEVICE Vector<f32, Terms> line(int i) const { return stored[i].weights(); }
};

#define QUANTIZED_MATVEC(name, bits, vectors, lines, terms)                                               \
    KERNEL(PLAIN_THREADS) KERNEL_NAME(quantized, name)(                                                   \
        const u32* __restrict codes, const bf16* __restrict scales, const ELEMENT* __restrict x,          \
        const ELEMENT* __restrict bias, ELEMENT* __restrict y, MatvecShape shape) {                       \
        Share share(shape, vectors);                                                                      \
        CodeReader<bits, lines, terms> reader({codes, scales}, shape, share);                             \
        multiply<vectors>(reader, x, bias, y, nullptr, shape, share);                                     \
    }

// For a tile, in which each thread expands one line's step on its way to LDS.
template <int Bits, class Side> struct CodeLoader {
    static_assert(Side::threads == Side::lines && QUANTIZED_BLOCK % Side::depth == 0);

    Quantized<Bits> matrix;
    u32 start;
    Codes<Bits, Side::depth> stored;

    DEVICE CodeLoader(Quantized<Bits> matrix, const GemmShape& shape, u32 first_line)
        : matrix(matrix), start(least(first_line + thread_index(), shape.columns - 1) * shape.b.line) {}

    DEVICE void fetch(u32 k) { stored.fetch(matrix, start + k); }

    DEVICE void put(typename Side::Stage& stage) const {
        auto weights = stored.weights();
        typename Side::Term terms[Side::depth];
        UNROLL for (int i = 0; i < Side::depth; ++i) terms[i] = narrow<typename Side::Term>(weights[i]);
        Side::put(stage, 0, thread_index(), terms);
    }
};

// A weight that was rounded to bf16 would lose about as much again as its 8-bit code has.
template <class T> struct Multiplied { using As = T; };
template <> struct Multiplied<bf16> { using As = f32; };

#define QUANTIZED_GEMM(name, workgroup, rows, columns, thread_rows, thread_columns, bits)                 \
    using name = TileFor<Multiplied<ELEMENT>::As, rows, columns, 8, thread_rows, thread_columns>;         \
    static_assert(name::threads == workgroup);                                                            \
    KERNEL(workgroup) KERNEL_NAME(quantized, name)(                                                       \
        const u32* __restrict codes, const bf16* __restrict scales, const ELEMENT* __restrict x,          \
        const ELEMENT* __restrict bias, ELEMENT* __restrict y, f32* __restrict partials, GemmShape shape) { \
        gemm<name, Reading::deep, 1>(x, bias, y, partials, shape, [&](u32, u32 first_column) INLINE {     \
            return CodeLoader<bits, name::B>({codes, scales}, shape, first_column);                       \
        });                                                                                               \
    }

QUANTIZED_KERNELS
