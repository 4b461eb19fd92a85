// Batched matrix products, c = a * b + bias. gemm/product.h has the contract.
#include "gemm/product.h"

template <class Tile, Reading A, Reading B, class T>
DEVICE void dense_gemm(const T* a, const T* b, const T* bias, T* c, f32* partials, const GemmShape& shape) {
    // Where the loads are wide, the columns are a multiple of four too.
    constexpr int width = A == Reading::strided ? 1 : 4;
    gemm<Tile, A, width>(a, bias, c, partials, shape, [&](u32 product, u32 first_column) INLINE {
        return loader<B, typename Tile::B>(b + shape.batch.offset(1, product), shape.b, shape.reduction, first_column, shape.columns);
    });
}

// A word of a tile of pairs already holds two terms.
template <Reading A, Reading B> constexpr int step_words =
    (A == Reading::deep || B == Reading::deep) && !(__is_same(ELEMENT, f16) && has_dot2) ? row_step_terms : 8;

#define GEMM(name, workgroup, rows, columns, thread_rows, thread_columns, a_reading, b_reading)     \
    using name = TileFor<ELEMENT, rows, columns, step_words<Reading::a_reading, Reading::b_reading>, \
                         thread_rows, thread_columns>;                                              \
    static_assert(name::threads == workgroup);                                                      \
    KERNEL(workgroup) KERNEL_NAME(gemm, name)(                                                      \
        const ELEMENT* __restrict a, const ELEMENT* __restrict b, const ELEMENT* __restrict bias,   \
        ELEMENT* __restrict c, f32* __restrict partials, GemmShape shape) {                         \
        dense_gemm<name, Reading::a_reading, Reading::b_reading>(a, b, bias, c, partials, shape);   \
    }

GEMM_KERNELS
