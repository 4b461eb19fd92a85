//! The table of GEMM kernels, from which `device/each_float/gemm.hip` defines them.

use crate::cost::{self, Builds, Fitted};
use crate::schedule::Tile;

/// `rest` has a thread's rows and columns, and how each operand is read.
const fn tile(
    name: &'static str,
    [rows, columns]: [usize; 2],
    threads: usize,
    rest: &'static str,
    efficiency: Fitted,
) -> Tile {
    let (definition, builds) = (("GEMM", rest), Builds::All);
    let overhead = if columns < 64 { cost::GEMM.without_matrices() } else { cost::GEMM };
    Tile { name, definition, builds, rows, columns, threads, efficiency, overhead }
}

/// The kernels with wide loads for an `a` that is not transposed, and a `b` that is read in the given way.
macro_rules! wide {
    ($stored:literal, $b:literal $(, $more:expr)*) => {
        &[
            tile(concat!($stored, "_128x128"), [128, 128], 256, concat!("8, 8, deep, ", $b), [0.871, 0.896, 1.67, 0.709]),
            Tile { builds: Builds::Roomy, ..tile(concat!($stored, "_roomy_128x128"), [128, 128], 128, concat!("16, 8, deep, ", $b), [0.784, 0.878, 1.67, 0.639]) },
            tile(concat!($stored, "_128x64"), [128, 64], 128, concat!("8, 8, deep, ", $b), [0.822, 0.822, 1.19, 0.691]),
            tile(concat!($stored, "_64x64"), [64, 64], 128, concat!("8, 4, deep, ", $b), [0.752, 0.783, 0.984, 0.641]),
            $($more,)*
        ]
    };
}

/// By whether `a`, then `b`, is transposed. As in BLAS, n is a matrix as it is and t one that is transposed.
static WIDE: [[&[Tile]; 2]; 2] = [
    [
        wide!(
            "nn",
            "flat",
            tile("nn_64x128", [64, 128], 128, "8, 8, deep, flat", [0.916, 0.806, 1.46, 0.698]),
            tile("nn_64x32", [64, 32], 64, "8, 4, deep, flat", [0.58, 0.509, 0.628, 0.56])
        ),
        wide!("nt", "deep"),
    ],
    // These are mostly gradients of weights, whose long reductions fill the GPU by being split.
    [
        &[tile("tn_128x128", [128, 128], 256, "8, 8, flat, flat", [0.871, 0.896, 1.67, 0.709])],
        &[tile("tt_128x128", [128, 128], 256, "8, 8, flat, deep", [0.871, 0.896, 1.67, 0.709])],
    ],
];

/// The kernels with wide loads for operands that are transposed or not.
pub(crate) fn wide([a, b]: [bool; 2]) -> &'static [Tile] {
    WIDE[usize::from(a)][usize::from(b)]
}

/// The kernels that read matrices of any strides and lengths.
#[rustfmt::skip]
pub(super) static STRIDED: [Tile; 3] = [
    // Converting 16 bits on the way would take more registers than GCN has.
    Tile { builds: Builds::F32, ..tile("strided_128x128", [128, 128], 256, "8, 8, strided, strided", [0.79, 0.652, 0.767, 0.637]) },
    tile("strided_64x64", [64, 64], 128, "8, 4, strided, strided", [0.655, 0.393, 0.317, 0.549]),
    tile("strided_32x32", [32, 32], 64, "4, 4, strided, strided", [0.424, 0.245, 0.254, 0.396]),
];

pub(crate) fn entries() -> Vec<String> {
    WIDE.as_flattened().iter().copied().flatten().chain(&STRIDED).map(Tile::entry).collect()
}
