// Batched products of a matrix and a few vectors, plus a bias. matvec/product.h has the contract.
#include "matvec/product.h"

// The elements of the widest load.
#define RUN int(16 / sizeof(ELEMENT))

// Past the last line, it repeats lines whose sums are not stored. A flat matrix has whole runs of lines.
template <class T, Reading How, int Lines, int Terms> struct MatrixReader {
    static constexpr int lines = Lines;
    static constexpr int terms = Terms;
    static constexpr bool is_spread = How == Reading::strided;
    static constexpr bool has_wide_vectors = false;
    static constexpr bool is_flat = How == Reading::flat;

    Global<T> matrix;
    u32 step;
    u32 starts[Lines];
    Vector<T, is_flat ? Lines : is_spread ? 1 : Terms> runs[is_flat ? Terms : is_spread ? Lines * Terms : Lines];

    DEVICE MatrixReader(const T* base, const MatvecShape& shape, const Share& share)
        : matrix(base + shape.batch.offset(0, share.product)), step(How == Reading::deep ? 1 : shape.matrix.term) {
        UNROLL for (int i = 0; i < Lines; ++i) {
            if constexpr (is_flat) starts[i] = least(share.line<MatrixReader>(share.team, 0), shape.lines - Lines) + i;
            else starts[i] = least(share.line<MatrixReader>(share.team, i), shape.lines - 1) * shape.matrix.line;
        }
    }

    DEVICE T element(int i, u32 term) const { return load<1>(i, term)[0]; }

    DEVICE void fetch(u32 first, u32 spacing) {
        if constexpr (is_flat) {
            UNROLL for (int k = 0; k < Terms; ++k) runs[k] = load<Lines>(0, first + k);
        } else if constexpr (is_spread) {
            UNROLL for (int i = 0; i < Lines * Terms; ++i) runs[i] = load<1>(i / Terms, first + i % Terms * spacing);
        } else {
            UNROLL for (int i = 0; i < Lines; ++i) runs[i] = load<Terms>(i, first);
        }
    }

    DEVICE Vector<f32, Terms> line(int i) const {
        Vector<f32, Terms> weights;
        UNROLL for (int k = 0; k < Terms; ++k) {
            if constexpr (is_flat) weights[k] = f32(runs[k][i]);
            else if constexpr (is_spread) weights[k] = f32(runs[i * Terms + k][0]);
            else weights[k] = f32(runs[i][k]);
        }
        return weights;
    }

private:
    template <int N> DEVICE Vector<T, N> load(int i, u32 term) const { return matrix.template load<N>(starts[i] + term * step); }
};

#define MATVEC(name, reading, vectors, lines, terms)                                                       \
    KERNEL(PLAIN_THREADS) KERNEL_NAME(matvec, name)(                                                       \
        const ELEMENT* __restrict matrix, const ELEMENT* __restrict x, const ELEMENT* __restrict bias,     \
        ELEMENT* __restrict y, f32* __restrict partials, MatvecShape shape) {                              \
        Share share(shape, vectors);                                                                       \
        MatrixReader<ELEMENT, Reading::reading, lines, terms> reader(matrix, shape, share);                \
        multiply<vectors>(reader, x, bias, y, partials, shape, share);                                     \
    }

MATVEC_KERNELS
