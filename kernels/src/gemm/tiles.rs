//! The table of GEMM kernels, from which `device/each_float/gemm.hip` defines them.

use crate::cost;
use crate::schedule::Tile;

/// `rest` has a thread's rows and columns, and how each operand is read.
const fn tile(
    name: &'static str,
    [rows, columns]: [usize; 2],
    threads: usize,
    rest: &'static str,
    efficiency: f64,
) -> Tile {
    let definition = ("GEMM", rest);
    Tile { name, definition, rows, columns, threads, efficiency, overhead: cost::GEMM }
}

/// The kernels with wide loads for an `a` that is not transposed, and a `b` that is read in the given way.
macro_rules! wide {
    ($stored:literal, $b:literal) => {
        &[
            tile(concat!($stored, "_128x128"), [128, 128], 256, concat!("8, 8, deep, ", $b), 0.70),
            tile(concat!($stored, "_128x64"), [128, 64], 128, concat!("8, 8, deep, ", $b), 0.68),
            tile(concat!($stored, "_64x64"), [64, 64], 128, concat!("8, 4, deep, ", $b), 0.58),
        ]
    };
}

/// By whether `a`, then `b`, is transposed. As in BLAS, n is a matrix as it is and t one that is transposed.
pub(super) static WIDE: [[&[Tile]; 2]; 2] = [
    [wide!("nn", "flat"), wide!("nt", "deep")],
    // These are mostly gradients of weights, whose long reductions fill the GPU by being split.
    [
        &[tile("tn_128x128", [128, 128], 256, "8, 8, flat, flat", 0.70)],
        &[tile("tt_128x128", [128, 128], 256, "8, 8, flat, deep", 0.70)],
    ],
];

/// The kernels that read matrices of any strides and lengths.
pub(super) static STRIDED: [Tile; 2] = [
    tile("strided_64x64", [64, 64], 128, "8, 4, strided, strided", 0.53),
    tile("strided_32x32", [32, 32], 64, "4, 4, strided, strided", 0.38),
];

pub(crate) fn entries() -> Vec<String> {
    WIDE.as_flattened().iter().copied().flatten().chain(&STRIDED).map(Tile::entry).collect()
}
