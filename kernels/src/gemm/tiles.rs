//! The table of GEMM kernels, from which `device/each_float/gemm.hip` defines them.

use crate::cost;
use crate::schedule::Tile;

/// `rest` has a thread's rows and columns, and how each operand is read.
const fn square(
    name: &'static str,
    side: usize,
    threads: usize,
    rest: &'static str,
    efficiency: f64,
) -> Tile {
    let definition = ("GEMM", rest);
    Tile { name, definition, rows: side, columns: side, threads, efficiency, overhead: cost::GEMM }
}

/// The kernels with wide loads for one way of storing the operands, and how they then read each.
macro_rules! wide {
    ($stored:literal, $readings:literal) => {
        [
            square(concat!($stored, "_128x128"), 128, 256, concat!("8, 8, ", $readings), 0.70),
            square(concat!($stored, "_64x64"), 64, 128, concat!("8, 4, ", $readings), 0.64),
        ]
    };
}

/// By whether `a`, then `b`, is transposed. As in BLAS, n is a matrix as it is and t one that is transposed.
pub(super) static WIDE: [[[Tile; 2]; 2]; 2] = [
    [wide!("nn", "deep, flat"), wide!("nt", "deep, deep")],
    [wide!("tn", "flat, flat"), wide!("tt", "flat, deep")],
];

/// The kernels that read matrices of any strides and lengths.
pub(super) static STRIDED: [Tile; 2] = [
    square("strided_64x64", 64, 128, "8, 4, strided, strided", 0.53),
    square("strided_32x32", 32, 64, "4, 4, strided, strided", 0.38),
];

pub(crate) fn entries() -> Vec<String> {
    WIDE.as_flattened().as_flattened().iter().chain(&STRIDED).map(Tile::entry).collect()
}
