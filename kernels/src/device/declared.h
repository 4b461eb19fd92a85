// Written by `cargo xtask kernels` from the Rust sources of this crate. Do not edit.
#pragma once

// targets.rs
#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx1030__) || defined(__gfx1031__) || \
    defined(__gfx1032__) || defined(__gfx1033__) || defined(__gfx1034__) || defined(__gfx1035__) || \
    defined(__gfx1036__) || defined(__gfx1100__) || defined(__gfx1101__) || defined(__gfx1102__) || \
    defined(__gfx1103__) || defined(__gfx1150__) || defined(__gfx1151__) || defined(__gfx1152__) || \
    defined(__gfx1153__) || defined(__gfx1154__) || defined(__gfx1200__) || defined(__gfx1201__)
#define HAS_DOT2
#endif

// targets.rs
#if defined(__gfx908__)
#define PACKS_WITH_Cdna1Mfma
#endif

// targets.rs
#if defined(__gfx90a__)
#define PACKS_WITH_Cdna2Mfma
#endif

// targets.rs
#if defined(__gfx942__) || defined(__gfx950__)
#define PACKS_WITH_Cdna3Mfma
#endif

// targets.rs
#if defined(__gfx1200__) || defined(__gfx1201__)
#define PACKS_WITH_Rdna4Wmma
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
    X(bf16) \
    X(i32) \
    X(i64) \
    X(u32) \
    X(u8) \
    X(Bool)

// The types that kernels compute with in f32.
#define FOR_EACH_FLOAT(X) \
    X(f32) \
    X(f16) \
    X(bf16)

// The integers.
#define FOR_EACH_INTEGER(X) \
    X(i32) \
    X(i64) \
    X(u32) \
    X(u8)

// The floats and the integers.
#define FOR_EACH_NUMBER(X) \
    X(f32) \
    X(f16) \
    X(bf16) \
    X(i32) \
    X(i64) \
    X(u32) \
    X(u8)

// Each float, and its bits of precision.
#define FOR_EACH_PRECISION(X) \
    X(f32, 24) \
    X(f16, 11) \
    X(bf16, 8)

// The bits of an element, for kernels that only move them.
#define FOR_EACH_WIDTH(X) \
    X(8) \
    X(16) \
    X(32) \
    X(64)

// The code of each function, its value at x, and the gradient of x.
#define FOR_EACH_UNARY_OF_FLOATS(X) \
    X(0, (magnitude(x)), (dy * f32((x > 0) - (x < 0)))) \
    X(1, (-x), (-dy)) \
    X(2, (exponential(x)), (dy * exponential(x))) \
    X(3, (logarithm(x)), (dy / x)) \
    X(4, (square_root(x)), (dy / (2 * square_root(x)))) \
    X(5, (x < 0 ? 0 : x), (x <= 0 ? 0 : dy)) \
    X(6, (x * Normal(x).cumulative), (dy * (Normal(x).cumulative + x * Normal(x).density))) \
    X(7, (sigmoid(x)), (dy * sigmoid_slope(x))) \
    X(8, (hyperbolic_tangent(x)), (dy * (4 * sigmoid_slope(2 * x)))) \
    X(9, (x * sigmoid(x)), (dy * sigmoid(x) * (1 + x * sigmoid(-x)))) \
    X(10, (x * sigmoid(TanhGelu(x).inner)), (dy * (sigmoid(TanhGelu(x).inner) + x * sigmoid_slope(TanhGelu(x).inner) * TanhGelu(x).slope))) \
    X(11, (x > 0 ? x : p * x), (x > 0 ? dy : p * dy)) \
    X(12, (x > 0 ? x : p * exponential_minus_one(x)), (x > 0 ? dy : dy * p * exponential(x))) \
    X(13, (clamp(x + 3, 0, 6) / 6), (magnitude(x) < 3 ? dy / 6 : 0)) \
    X(14, (x * (clamp(x + 3, 0, 6) / 6)), (x <= -3 ? 0 : x >= 3 ? dy : dy * ((x + 1.5f) / 3))) \
    X(15, (softplus(x)), (dy * sigmoid(x))) \
    X(16, (-softplus(-x)), (dy * sigmoid(-x))) \
    X(17, (x * hyperbolic_tangent(softplus(x))), (dy * mish_slope(x))) \
    X(18, (p != p || q != q ? p + q : clamp(x, p, q)), (x > p && x < q ? dy : 0)) \
    X(19, (power(x, p)), (p == 0 ? 0 : dy * (p * power(x, p - 1)))) \
    X(20, (1 / x), (-dy * ((1 / x) * (1 / x)))) \
    X(21, (1 / square_root(x)), (-0.5f * dy * (1 / square_root(x) / magnitude(x)))) \
    X(22, (exponential_minus_one(x)), (dy * exponential(x))) \
    X(23, (logarithm_of_one_plus(x)), (dy / (1 + x))) \
    X(24, (error_function(x)), (dy * two_over_root_pi * exponential(-x * x))) \
    X(25, ((x > 0) - (x < 0)), (0)) \
    X(26, (__builtin_floorf(x)), (0)) \
    X(27, (__builtin_ceilf(x)), (0)) \
    X(28, (__builtin_rintf(x)), (0)) \
    X(29, (__builtin_truncf(x)), (0)) \
    X(30, (Angle(x).sine()), (dy * Angle(x).cosine())) \
    X(31, (Angle(x).cosine()), (-dy * Angle(x).sine())) \
    X(32, (Angle(x).tangent()), (dy / power(Angle(x).cosine(), 2))) \
    X(33, (angle_of(x, other_leg(x))), (dy / other_leg(x))) \
    X(34, (angle_of(other_leg(x), x)), (-dy / other_leg(x))) \
    X(35, (angle_of(x, 1)), (dy / (1 + x * x))) \
    X(36, (hyperbolic_sine(x)), (dy * hyperbolic_cosine(x))) \
    X(37, (hyperbolic_cosine(x)), (dy * hyperbolic_sine(x))) \
    X(38, (inverse_hyperbolic_sine(x)), (dy / square_root(1 + x * x))) \
    X(39, (inverse_hyperbolic_cosine(x)), (dy / square_root(__builtin_fmaf(x, x, -1)))) \
    X(40, (inverse_hyperbolic_tangent(x)), (dy / ((1 - x) * (1 + x))))

// The code of each function, and its value at x.
#define FOR_EACH_UNARY_OF_INTEGERS(X) \
    X(0, (x < 0 ? -u64(x) : x)) \
    X(1, (-u64(x))) \
    X(5, (x < 0 ? 0 : x)) \
    X(25, ((x > 0) - (x < 0))) \
    X(26, (x)) \
    X(27, (x)) \
    X(28, (x)) \
    X(29, (x)) \
    X(41, (~x))

// The code of each function, and its value at a and b.
#define FOR_EACH_BINARY_OF_FLOATS(X) \
    X(0, (a + b)) \
    X(1, (a - b)) \
    X(2, (a * b)) \
    X(3, (a / b)) \
    X(4, (a > b || a != a ? a : b)) \
    X(5, (a < b || a != a ? a : b)) \
    X(6, (Floored(a, b).quotient)) \
    X(7, (Floored(a, b).remainder)) \
    X(8, (truncated_remainder(a, b))) \
    X(9, (power(a, b))) \
    X(10, (angle_of(a, b))) \
    X(11, (a > 0 ? a : a * b)) \
    X(12, (a * sigmoid(a) * b))

// The same.
#define FOR_EACH_BINARY_OF_INTEGERS(X) \
    X(0, (u64(a) + u64(b))) \
    X(1, (u64(a) - u64(b))) \
    X(2, (u64(a) * u64(b))) \
    X(3, (Quotient(a, b).value)) \
    X(4, (greatest(a, b))) \
    X(5, (least(a, b))) \
    X(6, (Quotient(a, b).floored(b).value)) \
    X(7, (Quotient(a, b).floored(b).remainder)) \
    X(8, (Quotient(a, b).remainder)) \
    X(9, (power(a, b))) \
    X(13, (a & b)) \
    X(14, (a | b)) \
    X(15, (a ^ b)) \
    X(16, (shifted_left(a, b))) \
    X(17, (shifted_right(a, b)))

// The functions of one float that chain.hip has.
#define FOR_EACH_CHAINED_UNARY(X) \
    X(0, (magnitude(x)), (dy * f32((x > 0) - (x < 0)))) \
    X(1, (-x), (-dy)) \
    X(2, (exponential(x)), (dy * exponential(x))) \
    X(3, (logarithm(x)), (dy / x)) \
    X(4, (square_root(x)), (dy / (2 * square_root(x)))) \
    X(5, (x < 0 ? 0 : x), (x <= 0 ? 0 : dy)) \
    X(6, (x * Normal(x).cumulative), (dy * (Normal(x).cumulative + x * Normal(x).density))) \
    X(7, (sigmoid(x)), (dy * sigmoid_slope(x))) \
    X(8, (hyperbolic_tangent(x)), (dy * (4 * sigmoid_slope(2 * x)))) \
    X(9, (x * sigmoid(x)), (dy * sigmoid(x) * (1 + x * sigmoid(-x)))) \
    X(11, (x > 0 ? x : p * x), (x > 0 ? dy : p * dy)) \
    X(18, (p != p || q != q ? p + q : clamp(x, p, q)), (x > p && x < q ? dy : 0)) \
    X(20, (1 / x), (-dy * ((1 / x) * (1 / x)))) \
    X(24, (error_function(x)), (dy * two_over_root_pi * exponential(-x * x)))

// The functions of two floats that chain.hip has.
#define FOR_EACH_CHAINED_BINARY(X) \
    X(0, (a + b)) \
    X(1, (a - b)) \
    X(2, (a * b)) \
    X(3, (a / b)) \
    X(4, (a > b || a != a ? a : b)) \
    X(5, (a < b || a != a ? a : b))

// The kernels of each_float/gemm.hip.
#define GEMM_KERNELS \
    GEMM(nn_128x128, 256, 128, 128, 8, 8, deep, flat) \
    ROOMY_GEMM(nn_roomy_128x128, 128, 128, 128, 16, 8, deep, flat) \
    GEMM(nn_128x64, 128, 128, 64, 8, 8, deep, flat) \
    GEMM(nn_64x64, 128, 64, 64, 8, 4, deep, flat) \
    GEMM(nn_64x128, 128, 64, 128, 8, 8, deep, flat) \
    GEMM(nn_64x32, 64, 64, 32, 8, 4, deep, flat) \
    GEMM(nt_128x128, 256, 128, 128, 8, 8, deep, deep) \
    ROOMY_GEMM(nt_roomy_128x128, 128, 128, 128, 16, 8, deep, deep) \
    GEMM(nt_128x64, 128, 128, 64, 8, 8, deep, deep) \
    GEMM(nt_64x64, 128, 64, 64, 8, 4, deep, deep) \
    GEMM(tn_128x128, 256, 128, 128, 8, 8, flat, flat) \
    GEMM(tt_128x128, 256, 128, 128, 8, 8, flat, deep) \
    F32_GEMM(strided_128x128, 256, 128, 128, 8, 8, strided, strided) \
    GEMM(strided_64x64, 128, 64, 64, 8, 4, strided, strided) \
    GEMM(strided_32x32, 64, 32, 32, 4, 4, strided, strided)

// The kernels of each_float/matvec.hip.
#define MATVEC_KERNELS \
    MATVEC(deep_1, deep, 1, 4, RUN) \
    MATVEC(deep_4, deep, 4, 4, RUN) \
    MATVEC(flat_1, flat, 1, RUN, 4) \
    MATVEC(flat_4, flat, 4, 4, RUN) \
    MATVEC(strided_1, strided, 1, 4, 8) \
    MATVEC(strided_4, strided, 4, 4, 4)

// The products of each_float/quantized.hip.
#define QUANTIZED_KERNELS \
    QUANTIZED_MATVEC(b8_1, 8, 1, 4, 16) \
    QUANTIZED_MATVEC(b8_4, 8, 4, 4, 8) \
    QUANTIZED_GEMM(b8_64x128, 128, 64, 128, 8, 8, 8) \
    QUANTIZED_MATVEC(b4_1, 4, 1, 8, 16) \
    QUANTIZED_MATVEC(b4_4, 4, 4, 4, 8) \
    QUANTIZED_GEMM(b4_64x128, 128, 64, 128, 8, 8, 4)

// The kernels of each_float/conv_forward.hip.
#define CONV_FORWARD_KERNELS \
    POINTWISE(pointwise_128x128x8, 256, 128, 128, 8, 8) \
    GATHER(gather_128x128x8, 256, 128, 128, 8, 8) \
    ROOMY_POINTWISE(pointwise_roomy_128x128x8, 128, 128, 128, 16, 8) \
    ROOMY_GATHER(gather_roomy_128x128x8, 128, 128, 128, 16, 8) \
    POINTWISE(pointwise_64x128x8, 128, 64, 128, 8, 8) \
    GATHER(gather_64x128x8, 128, 64, 128, 8, 8) \
    RAGGED(ragged_64x128x8, 128, 64, 128, 8, 8) \
    POINTWISE(pointwise_128x64x8, 128, 128, 64, 8, 8) \
    GATHER(gather_128x64x8, 128, 128, 64, 8, 8) \
    POINTWISE(pointwise_64x64x8, 128, 64, 64, 8, 4) \
    GATHER(gather_64x64x8, 128, 64, 64, 8, 4) \
    RAGGED(ragged_64x64x8, 128, 64, 64, 8, 4) \
    POINTWISE(pointwise_32x128x8, 128, 32, 128, 8, 4) \
    RAGGED(ragged_32x128x8, 128, 32, 128, 8, 4) \
    POINTWISE(pointwise_16x128x8, 128, 16, 128, 4, 4) \
    RAGGED(ragged_16x128x8, 128, 16, 128, 4, 4) \
    WINOGRAD(winograd_32x32x8, 256, terms) \
    WINOGRAD(winograd_copied_32x32x8, 256, lines) \
    STRIPS(strips_1x8_by_1, 1, 8, 1) \
    STRIPS(strips_1x4_by_2, 1, 4, 2) \
    STRIPS(strips_3x8_by_1, 3, 8, 1) \
    DIRECT(direct_1x64, 1, 1) \
    DIRECT(direct_1x256, 1, 4) \
    DIRECT(direct_4x64, 4, 1) \
    DIRECT(direct_4x256, 4, 4) \
    PHASES(phases_64x128x8, 128, 64, 128, 8, 8) \
    PHASES(phases_64x64x8, 128, 64, 64, 8, 4)

// The kernels of each_float/conv_weights.hip.
#define CONV_WEIGHTS_KERNELS \
    POINTWISE(pointwise_128x128, 256, 128, 128, 8, 8) \
    POINTWISE(pointwise_64x64, 128, 64, 64, 8, 4) \
    UNPAIRED_GATHER(gather_128x128, 256, 128, 128, 8, 8) \
    GATHER(gather_64x64, 128, 64, 64, 8, 4) \
    GATHER(gather_32x32, 64, 32, 32, 4, 4) \
    WINOGRAD(winograd_32x32, 256, 32, 288, ) \
    DIRECT(strips_by_1, 64, 1, 9, add_strips<4, 1>(schedule, size)) \
    DIRECT(strips_by_2, 64, 1, 9, add_strips<4, 2>(schedule, size)) \
    DIRECT(strips_5x5_by_1, 64, 1, 25, add_columns<5, 7, 1>(schedule, size)) \
    DIRECT(strips_5x5_by_2, 64, 1, 25, add_columns<5, 7, 2>(schedule, size)) \
    DIRECT(strips_7x7_by_1, 64, 1, 49, add_columns<7, 7, 1>(schedule, size)) \
    DIRECT(direct_1x9, 64, 1, 9, add_pixels(columns, schedule))

// alarm.rs
#define FIELDS_OF_Alarm \
    u32 address[2]; \
    u32 caller;

// attention/forward.rs
#define DECODING_ROWS 4
#define DECODING_SIZE 256
#define DECODING_PARTS 64
#define FIELDS_OF_Decoding \
    Divisor queries; \
    u32 part_length; \
    u32 parts; \
    u32 quads; \
    u32 quad_bits;

// attention/mod.rs
#define ATTENTION_SIDE 64
#define ATTENTION_LONG_SIDE 128

// attention/shape.rs
#define FIELDS_OF_AttentionShape \
    HeadStrides queries; \
    HeadStrides keys; \
    HeadStrides values; \
    HeadStrides output; \
    HeadStrides mask; \
    HeadStrides bias; \
    Divisor group; \
    u32 query_count; \
    u32 key_count; \
    u32 key_size; \
    u32 value_size; \
    i32 first_reach; \
    f32 scale; \
    u32 is_wide;
#define FIELDS_OF_AttentionGrid \
    Divisor tiles; \
    Divisor heads;

// batch_norm/mod.rs
#define FIELDS_OF_Channels \
    Divisor plane; \
    Divisor count; \
    f32 epsilon;

// batch_norm/sums.rs
#define FIELDS_OF_Tracking \
    f32 kept; \
    f32 of_mean; \
    f32 of_variance;
#define FIELDS_OF_ChannelParts \
    u32 channels; \
    u32 parts; \
    u32 run_bits;

// clip.rs
#define CLIP_QUADS 4

// combine.rs
#define VARIANTS_OF_Combine \
    Sum, \
    Product, \
    Min, \
    Max,

// conv/data_gradient/contributions.rs
#define FIELDS_OF_Contributions \
    u32 planes; \
    u32 parts; \
    u32 output_height; \
    Divisor channels; \
    Divisor input_plane; \
    Divisor input_width; \
    Divisor vertical_stride; \
    Divisor horizontal_stride;

// conv/data_gradient/joined.rs
#define FIELDS_OF_PhasePlan \
    ConvGeometry geometry; \
    u32 tiles; \
    u32 first_weight; \
    u32 first_tap;
#define FIELDS_OF_TapPlace \
    u32 start; \
    u32 step;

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

// conv/slices.rs
#define FIELDS_OF_Slices \
    u32 is_gathering; \
    u32 length; \
    u32 first_image; \
    u32 volumes; \
    u32 depth; \
    u32 stride; \
    u32 dilation; \
    u32 padding; \
    Divisor plane; \
    Divisor taps; \
    Divisor channels; \
    Divisor windows;

// conv/taps.rs
#define FIELDS_OF_Tap \
    u32 offset; \
    u32 bits;

// conv/unfused/cut.rs
#define FIELDS_OF_Cut \
    u32 input; \
    u32 output; \
    u32 filter; \
    u32 padding; \
    u32 taps; \
    u32 outputs; \
    Divisor dilation; \
    Divisor pieces; \
    Divisor blocks;

// conv/unfused/launcher.rs
#define FIELDS_OF_WeightSteps \
    u32 origin; \
    u32 group; \
    u32 filter; \
    u32 channel; \
    u32 row; \
    u32 column;
#define FIELDS_OF_UnfusedShape \
    Cut vertical; \
    Cut horizontal; \
    Placement output; \
    WeightSteps weights; \
    u32 channels; \
    u32 group_channels; \
    u32 group_filters; \
    u32 strands; \
    u32 first_block; \
    u32 blocks; \
    u32 skips_padding;

// conv/unfused/matrices.rs
#define UNFUSED_ROWS 8
#define FIELDS_OF_PointMatrices \
    u32 rows; \
    u32 columns; \
    u32 point_step; \
    Divisor column_tiles;
#define FIELDS_OF_PeakRuns \
    u32 runs; \
    u32 run_bits; \
    u32 lines; \
    u32 run_step;

// conv/variant.rs
#define DIRECT_THREADS 64
#define MOST_STRIP_TAPS 7

// copy/rows.rs
#define ROW_SHARE 8
#define FIELDS_OF_CopiedRows \
    Indexer<2, 6> starts; \
    u32 origins[2]; \
    u32 steps[2]; \
    u32 length; \
    Divisor row_threads; \
    u32 threads;

// copy/transposition.rs
#define TRANSPOSED_SIDE 64
#define FIELDS_OF_Transposition \
    Indexer<2, 5> batch; \
    u32 origin; \
    u32 rows; \
    u32 columns; \
    u32 row_stride; \
    u32 column_stride; \
    Divisor row_tiles; \
    Divisor column_tiles; \
    u32 is_wide;

// divisor.rs
#define FIELDS_OF_Divisor \
    u32 value; \
    u32 multiplier; \
    u32 shift;

// elementwise/chain.rs
#define CHAIN_INPUTS 5
#define CHAIN_SAVED 2
#define CHAIN_STEPS 12
#define VARIANTS_OF_Action \
    Start, \
    Transform, \
    WithInput, \
    WithConstant, \
    WithItself, \
    AfterSaved,
#define FIELDS_OF_Instruction \
    u32 action; \
    u32 function; \
    u32 input; \
    f32 parameters[2];
#define FIELDS_OF_Instructions \
    u32 count; \
    Instruction all[CHAIN_STEPS];

// elementwise/mod.rs
#define VARIANTS_OF_Relation \
    Less = 1, \
    Equal = 2, \
    Greater = 4, \
    Unordered = 8,

// elementwise/operands.rs
#define FIELDS_OF_Operands \
    Walk<OPERANDS> walk; \
    u32 element; \
    u32 function; \
    f32 parameters[2]; \
    u32 is_constant[OPERANDS]; \
    u32 constants[OPERANDS][2];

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

// heads.rs
#define FIELDS_OF_HeadStrides \
    u32 batch; \
    u32 head; \
    u32 row; \
    u32 column;

// index/addressing.rs
#define MOST_INDEXED_AXES 8

// index/lookup.rs
#define FIELDS_OF_Lookup \
    IndexRules rules; \
    Indexer<2, 7> indexer; \
    u32 origins[2]; \
    u32 length; \
    u32 stride; \
    Extent extent;
#define FIELDS_OF_Tuples \
    IndexRules rules; \
    Indexer<2, 7> indexer; \
    u32 lengths[MOST_INDEXED_AXES]; \
    u32 size; \
    u32 step; \
    u32 stride; \
    u32 origin; \
    u32 count; \
    u32 padding;

// index/rules.rs
#define FIELDS_OF_IndexRules \
    i64 ignored; \
    Alarm alarm; \
    u32 has_ignored; \
    u32 wraps; \
    u32 bytes; \
    u32 is_signed; \
    u32 padding;

// index/scatter.rs
#define FIELDS_OF_ScatterShape \
    Divisor columns; \
    Divisor items; \
    u32 threads; \
    u32 count; \
    u32 rows; \
    u32 block_bits; \
    u32 is_wide;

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

// loss.rs
#define VARIANTS_OF_PairLoss \
    SquaredError, \
    Logistic,

// matvec/mod.rs
#define FIELDS_OF_ResultStrides \
    u32 vector; \
    u32 line;
#define FIELDS_OF_MatvecShape \
    Indexer<2, 3> batch; \
    u32 vectors; \
    u32 lines; \
    MatrixStrides matrix; \
    MatrixStrides vector; \
    ResultStrides result; \
    ResultStrides bias; \
    u32 team_bits; \
    u32 are_members_adjacent; \
    u32 are_vectors_wide; \
    u32 is_matrix_shared; \
    Divisor vector_tiles; \
    Divisor middle; \
    Schedule schedule;

// norm/shape.rs
#define NORM_ACCESSES 8
#define NORM_PLANE_ACCESSES 16
#define NORM_PARAMETERS 2
#define NORM_NARROW_ACCESSES 32
#define NORM_NARROW_PARAMETERS 8
#define NORM_ACCESS_BYTES 16
#define NORM_MOMENT_WORDS 8
#define FIELDS_OF_NormShape \
    u32 rows; \
    u32 length; \
    u32 part_length; \
    u32 parts; \
    u32 team_bits; \
    Divisor groups; \
    u32 group_channels; \
    Divisor plane; \
    f32 epsilon; \
    u32 is_centred; \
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

// patterns.rs
#define FIELDS_OF_FloatRange \
    f32 start[2]; \
    f32 step[2];
#define FIELDS_OF_Band \
    Divisor columns; \
    Divisor rows; \
    i32 lowest; \
    i32 highest;

// pool/axis.rs
#define FIELDS_OF_PoolAxis \
    u32 input; \
    u32 output; \
    u32 window; \
    u32 padding; \
    u32 padded; \
    Divisor stride; \
    Divisor outputs_a_stride; \
    Divisor dilation;

// pool/mod.rs
#define HALVING_ROWS 4
#define FIELDS_OF_PoolShape \
    PoolAxis axes[3]; \
    u32 is_flat; \
    u32 counts_padding; \
    u32 length; \
    Divisor volume; \
    Divisor height; \
    Divisor width;

// quantized/mod.rs
#define QUANTIZED_BLOCK 32

// random.rs
#define VARIANTS_OF_Distribution \
    Uniform, \
    Normal,

// reduce/fold.rs
#define FIELDS_OF_Folding \
    u32 fold; \
    u32 input; \
    u32 output; \
    u32 takes_truths;

// reduce/shape.rs
#define BATCH_ELEMENTS 16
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

// resize/axis.rs
#define VARIANTS_OF_ResizeFilter \
    Nearest, \
    Linear, \
    Cubic, \
    Lanczos,
#define FIELDS_OF_ResizeTable \
    u32 first_span; \
    u32 first_weight; \
    u32 taps;
#define FIELDS_OF_ResizeAxis \
    i64 start; \
    i64 step; \
    i64 support; \
    u32 step_rest; \
    u32 input; \
    u32 output; \
    u32 filter; \
    u32 excludes_outside; \
    u32 stays_inside; \
    f32 rounded_step; \
    f32 rounded_shift; \
    f32 sharpness; \
    f32 cubic_coefficient; \
    u32 reserved; \
    ResizeTable table;

// resize/mod.rs
#define RESIZED_PLANES 4
#define FIELDS_OF_ResizeTables \
    ResizeAxis axes[3];
#define FIELDS_OF_ResizeShape \
    ResizeTable tables[3]; \
    u32 source[3]; \
    u32 planes; \
    u32 threads; \
    Divisor volume; \
    Divisor height; \
    Divisor width;

// rotary.rs
#define ROTARY_TENSORS 3
#define FIELDS_OF_RotaryTransfer \
    HeadStrides source; \
    HeadStrides destination; \
    u32 first_row; \
    Divisor slots; \
    Divisor heads; \
    u32 threads; \
    u32 size; \
    u32 pairs; \
    u32 is_shifted;
#define FIELDS_OF_RotaryShape \
    RotaryTransfer tensors[ROTARY_TENSORS]; \
    Divisor rows; \
    u32 offset; \
    u32 table_batch; \
    f32 sign; \
    u32 is_interleaved; \
    u32 is_wide; \
    u32 most_shift; \
    Alarm alarm;

// sample/mod.rs
#define FIELDS_OF_SampleShape \
    u32 samples; \
    u32 size[2]; \
    u32 side; \
    u32 has_slopes; \
    Divisor channels; \
    Divisor pixels; \
    Divisor points; \
    Divisor all_points;

// sample/points.rs
#define VARIANTS_OF_GridFilter \
    Nearest = 1, \
    Linear = 2, \
    Cubic = 4,
#define VARIANTS_OF_GridEdge \
    Zeros, \
    Border, \
    Reflection,
#define FIELDS_OF_GridRules \
    u32 filter; \
    u32 edge; \
    u32 aligns_corners;
#define FIELDS_OF_Deformation \
    u32 stride[2]; \
    u32 dilation[2]; \
    u32 padding[2]; \
    Divisor output_plane; \
    Divisor output_width; \
    Divisor filter_taps; \
    Divisor filter_width;

// scan.rs
#define SCAN_RUN 8
#define FIELDS_OF_ScanShape \
    Divisor inner; \
    u32 rows; \
    u32 length; \
    u32 part_length; \
    u32 parts; \
    u32 team_bits; \
    u32 is_exclusive; \
    u32 is_reversed; \
    u32 is_wide;

// schedule.rs
#define FIELDS_OF_Schedule \
    u32 padded_reduction; \
    u32 part_length; \
    u32 result_length;

// select.rs
#define SELECT_RUN 8

// softmax.rs
#define FIELDS_OF_Targets \
    IndexRules rules; \
    f32 smoothing; \
    f32 share;

// sort.rs
#define SORT_RUN 8
#define FIELDS_OF_KeyOrder \
    u64 sign_bit; \
    u32 infinity_bits; \
    u32 is_descending;
#define FIELDS_OF_SortShape \
    Divisor inner; \
    Divisor pieces_in_a_row; \
    u32 piece_bits; \
    u32 rows; \
    u32 length; \
    u32 kept; \
    u32 bytes;
#define FIELDS_OF_MergePass \
    Divisor threads_for_a_pair; \
    Divisor pairs_in_a_row; \
    u32 threads; \
    u32 width; \
    u32 length; \
    u32 kept;

// walk.rs
#define FIELDS_OF_Walk \
    Indexer<OPERANDS, 7> indexer; \
    u32 origins[OPERANDS]; \
    u32 is_flat; \
    Extent extent;
