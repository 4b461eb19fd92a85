// Batched matrix products, c = a * b + bias. gemm/product.h has the contract.
#include "gemm/builds.h"
#include "gemm/product.h"

template <class Tile, Reading A, Reading B, class T>
DEVICE void dense_gemm(const T* a, const T* b, const T* bias, T* c, f32* partials, const GemmShape& shape) {
    // Where the loads are wide, the columns are a multiple of four too.
    constexpr int width = A == Reading::strided ? 1 : 4;
    constexpr bool is_dealt = width == 1 && Tile::can_deal;
    gemm<Tile, A, width, is_dealt>(a, bias, c, partials, shape, [&](u32 product, u32 first_column) INLINE {
        auto column_at = [&](u32 line) INLINE { return first_column + (is_dealt ? dealt_column(line) : line); };
        return loader<B, typename Tile::B>(b + shape.batch.offset(1, product), shape.b, shape.reduction, column_at, shape.columns);
    });
}

template <Reading A, Reading B> constexpr int step_words = A == Reading::deep || B == Reading::deep ? row_step_words<ELEMENT> : 8;

#define DEFINE(Kernel, name, workgroup, rows, columns, thread_rows, thread_columns, a_reading, b_reading) \
    using name = TileFor<ELEMENT, rows, columns, step_words<Reading::a_reading, Reading::b_reading>, \
                         thread_rows, thread_columns>;                                              \
    static_assert(name::threads == workgroup);                                                      \
    Kernel(workgroup) KERNEL_NAME(gemm, name)(                                                      \
        const ELEMENT* __restrict a, const ELEMENT* __restrict b, const ELEMENT* __restrict bias,   \
        ELEMENT* __restrict c, f32* __restrict partials, GemmShape shape) {                         \
        dense_gemm<name, Reading::a_reading, Reading::b_reading>(a, b, bias, c, partials, shape);   \
    }
#define GEMM(...) DEFINE(KERNEL, __VA_ARGS__)
#define F32_GEMM(...) IF_F32(GEMM(__VA_ARGS__))
#define ROOMY_GEMM(...) IF_ROOMY(DEFINE(ROOMY_KERNEL, __VA_ARGS__))

GEMM_KERNELS
