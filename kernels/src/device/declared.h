// Written by `cargo xtask kernels` from the Rust sources of this crate. Do not edit.
#pragma once

// targets.rs
#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx1030__) || defined(__gfx1031__) || \
    defined(__gfx1032__) || defined(__gfx1033__) || defined(__gfx1034__) || defined(__gfx1035__) || \
    defined(__gfx1036__) || defined(__gfx1200__) || defined(__gfx1201__) || defined(__gfx942__) || \
    defined(__gfx950__)
#define PACKS_WITH_Dot2
#endif

// targets.rs
#if defined(__gfx1100__) || defined(__gfx1101__) || defined(__gfx1102__) || defined(__gfx1103__) || \
    defined(__gfx1150__) || defined(__gfx1151__) || defined(__gfx1152__) || defined(__gfx1153__) || \
    defined(__gfx1154__)
#define PACKS_WITH_Wmma
#endif

// Every element type.
#define FOR_EACH_ELEMENT(X) \
    X(f32) \
    X(f16) \
    X(u32) \
    X(u8)

// The types that kernels compute with.
#define FOR_EACH_FLOAT(X) \
    X(f32) \
    X(f16)

// Each float, and its bits of precision.
#define FOR_EACH_PRECISION(X) \
    X(f32, 24) \
    X(f16, 11)

// Each float with each float.
#define FOR_EACH_FLOAT_PAIR(X) \
    X(f32, f32) \
    X(f32, f16) \
    X(f16, f32) \
    X(f16, f16)

// Each type with each other type.
#define FOR_EACH_CAST(X) \
    X(f32, f16) \
    X(f32, u32) \
    X(f32, u8) \
    X(f16, f32) \
    X(f16, u32) \
    X(f16, u8) \
    X(u32, f32) \
    X(u32, f16) \
    X(u32, u8) \
    X(u8, f32) \
    X(u8, f16) \
    X(u8, u32)

// The bits of an element, for kernels that only move them.
#define FOR_EACH_WIDTH(X) \
    X(8) \
    X(16) \
    X(32)

// The code of each function, its value at x, and the gradient of x.
#define FOR_EACH_UNARY(X) \
    X(0, (magnitude(x)), (dy * f32((x > 0) - (x < 0)))) \
    X(1, (-x), (-dy)) \
    X(2, (exponential(x)), (dy * exponential(x))) \
    X(3, (logarithm(x)), (dy / x)) \
    X(4, (square_root(x)), (dy / (2 * square_root(x)))) \
    X(5, (x < 0 ? 0 : x), (x <= 0 ? 0 : dy)) \
    X(6, (x * Normal(x).cumulative), (dy * (Normal(x).cumulative + x * Normal(x).density))) \
    X(7, (sigmoid(x)), (dy * sigmoid_slope(x))) \
    X(8, (hyperbolic_tangent(x)), (dy * (4 * sigmoid_slope(2 * x)))) \
    X(9, (x * sigmoid(x)), (dy * sigmoid(x) * (1 + x * sigmoid(-x))))

// The code of each function, and its value at a and b.
#define FOR_EACH_BINARY(X) \
    X(0, (a + b)) \
    X(1, (a - b)) \
    X(2, (a * b)) \
    X(3, (a / b)) \
    X(4, (a > b || a != a ? a : b)) \
    X(5, (a < b || a != a ? a : b))

// The kernels of each_float/gemm.hip.
#define GEMM_KERNELS \
    GEMM(nn_128x128, 256, 128, 128, 8, 8, deep, flat) \
    GEMM(nt_128x128, 256, 128, 128, 8, 8, deep, deep) \
    GEMM(tn_128x128, 256, 128, 128, 8, 8, flat, flat) \
    GEMM(tt_128x128, 256, 128, 128, 8, 8, flat, deep) \
    GEMM(strided_64x64, 128, 64, 64, 8, 4, strided, strided) \
    GEMM(strided_32x32, 64, 32, 32, 4, 4, strided, strided)

// The kernels of each_float/conv_forward.hip.
#define CONV_FORWARD_KERNELS \
    POINTWISE(pointwise_128x128x8, 256, 128, 128, 8, 8, 8) \
    GATHER(gather_128x128x8, 256, 128, 128, 8, 8, 8) \
    POINTWISE(pointwise_64x128x8, 128, 64, 128, 8, 8, 8) \
    GATHER(gather_64x128x8, 128, 64, 128, 8, 8, 8) \
    RAGGED(ragged_64x128x8, 128, 64, 128, 8, 8, 8) \
    POINTWISE(pointwise_128x64x8, 128, 128, 64, 8, 8, 8) \
    GATHER(gather_128x64x8, 128, 128, 64, 8, 8, 8) \
    POINTWISE(pointwise_64x64x8, 128, 64, 64, 8, 8, 4) \
    GATHER(gather_64x64x8, 128, 64, 64, 8, 8, 4) \
    RAGGED(ragged_64x64x8, 128, 64, 64, 8, 8, 4) \
    POINTWISE(pointwise_32x128x8, 128, 32, 128, 8, 8, 4) \
    RAGGED(ragged_32x128x8, 128, 32, 128, 8, 8, 4) \
    POINTWISE(pointwise_16x128x8, 128, 16, 128, 8, 4, 4) \
    RAGGED(ragged_16x128x8, 128, 16, 128, 8, 4, 4) \
    WINOGRAD(winograd_32x32x8, 256, terms) \
    WINOGRAD(winograd_copied_32x32x8, 256, lines) \
    STRIPS(strips_1x8_by_1, 1, 8, 1) \
    STRIPS(strips_1x4_by_2, 1, 4, 2) \
    STRIPS(strips_3x8_by_1, 3, 8, 1) \
    DIRECT(direct_1x64, 1, 1) \
    DIRECT(direct_1x256, 1, 4) \
    DIRECT(direct_4x64, 4, 1) \
    DIRECT(direct_4x256, 4, 4)

// The kernels of each_float/conv_weights.hip.
#define CONV_WEIGHTS_KERNELS \
    POINTWISE(pointwise_128x128, 256, 128, 128, 8, 8) \
    POINTWISE(pointwise_64x64, 128, 64, 64, 8, 4) \
    UNPACKED_GATHER(gather_128x128, 256, 128, 128, 8, 8) \
    GATHER(gather_64x64, 128, 64, 64, 8, 4) \
    GATHER(gather_32x32, 64, 32, 32, 4, 4) \
    WINOGRAD(winograd_32x32, 256, 32, 288, ) \
    DIRECT(strips_by_1, 64, 1, 9, add_strips<4, 1>(schedule, size)) \
    DIRECT(strips_by_2, 64, 1, 9, add_strips<4, 2>(schedule, size)) \
    DIRECT(direct_1x9, 64, 1, 9, add_pixels(columns, schedule))

// batch_norm.rs
#define FIELDS_OF_Channels \
    Divisor plane; \
    Divisor count; \
    f32 epsilon;

// conv/geometry.rs
#define FIELDS_OF_Axis \
    u32 input; \
    u32 filter; \
    u32 stride; \
    u32 padding; \
    u32 dilation; \
    u32 can_miss;
#define FIELDS_OF_Placement \
    u32 origin; \
    u32 image; \
    u32 filter; \
    u32 row; \
    u32 column;
#define FIELDS_OF_ConvGeometry \
    Axis vertical; \
    Axis horizontal; \
    u32 input_plane; \
    u32 input_image; \
    Placement output; \
    u32 group_channels; \
    u32 group_filters; \
    u32 reduction; \
    u32 pixels; \
    u32 skips_padding; \
    Divisor output_plane; \
    Divisor output_width; \
    Divisor filter_tiles; \
    Divisor pixel_tiles;
#define FIELDS_OF_PlaneSize \
    u32 height; \
    u32 width;
#define FIELDS_OF_Columns \
    Divisor filter_plane; \
    Divisor filter_width;

// conv/taps.rs
#define FIELDS_OF_Tap \
    u32 offset; \
    u32 bits;

// conv/variant.rs
#define DIRECT_THREADS 64
#define MOST_STRIP_TAPS 7

// divisor.rs
#define FIELDS_OF_Divisor \
    u32 value; \
    u32 multiplier; \
    u32 shift;

// elementwise/mod.rs
#define VARIANTS_OF_Relation \
    Less = 1, \
    Equal = 2, \
    Greater = 4, \
    Unordered = 8,

// gemm/matrices.rs
#define FIELDS_OF_MatrixStrides \
    u32 line; \
    u32 term;

// gemm/mod.rs
#define FIELDS_OF_GemmShape \
    Indexer<2, 3> batch; \
    u32 rows; \
    u32 columns; \
    u32 reduction; \
    MatrixStrides a; \
    MatrixStrides b; \
    u32 bias_row; \
    u32 bias_column; \
    Divisor row_tiles; \
    Divisor column_tiles; \
    Schedule schedule;

// indexer.rs
#define FIELDS_OF_Indexer \
    u32 divided_axes; \
    Divisor lengths[DIVIDED]; \
    u32 strides[OPERANDS][DIVIDED]; \
    u32 slowest_strides[OPERANDS];

// launch.rs
#define PLAIN_THREADS 256
#define FIELDS_OF_Extent \
    u32 length; \
    u32 is_wide;

// optimizer.rs
#define FIELDS_OF_SgdStep \
    f32 rate; \
    f32 momentum; \
    f32 decay; \
    u32 is_nesterov; \
    u32 turn;
#define FIELDS_OF_AdamStep \
    f32 rate; \
    f32 root_correction; \
    f32 kept[2]; \
    f32 taken[2]; \
    f32 epsilon; \
    f32 decay; \
    f32 shrink;

// pool.rs
#define FIELDS_OF_PoolAxis \
    u32 input; \
    u32 output; \
    u32 window; \
    u32 padding; \
    Divisor stride; \
    Divisor dilation;
#define FIELDS_OF_PoolShape \
    PoolAxis vertical; \
    PoolAxis horizontal; \
    u32 counts_padding; \
    u32 length; \
    Divisor plane; \
    Divisor width;

// random.rs
#define VARIANTS_OF_Distribution \
    Uniform, \
    Normal,

// reduce/shape.rs
#define VARIANTS_OF_Access \
    Narrow, \
    Along, \
    Across,
#define FIELDS_OF_ReduceShape \
    Indexer<1, 3> kept; \
    Indexer<1, 3> reduced; \
    u32 results; \
    u32 length; \
    u32 part_length; \
    u32 parts; \
    u32 team_bits; \
    u32 is_adjacent; \
    u32 access;

// schedule.rs
#define FIELDS_OF_Schedule \
    u32 padded_reduction; \
    u32 part_length; \
    u32 result_length;

// select.rs
#define SELECT_RUN 8

// walk.rs
#define FIELDS_OF_Walk \
    Indexer<OPERANDS, 7> indexer; \
    u32 origins[OPERANDS]; \
    u32 is_flat; \
    Extent extent;
