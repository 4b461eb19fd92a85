//! Products with quantised weights: by teams for a few rows, and by tiles for many.

use bytemuck::Zeroable;
use hip_rs::{DeviceBuffer, Stream};

use super::{Bits, Format, Weights, kernel_name};
use crate::ElementType::{F16, F32};
use crate::cost::{self, Builds, Gpu};
use crate::error::invalid;
use crate::gemm::{GemmShape, MatrixStrides, add_parts};
use crate::indexer::Indexer;
use crate::launch::{INDEX_LIMIT, check_byte_range, check_length, narrow};
use crate::matvec::kernels::Kernels;
use crate::matvec::kernels::Side::Of;
use crate::matvec::{Places, ResultStrides, Teams};
use crate::modules::QUANTIZED;
use crate::schedule::{Products, Tile};
use crate::{Error, Float, Result, Shape, View, broadcast_shape, copy};

/// Teams expand the weights again for every four rows, so past this many a tile is faster.
const MOST_ROWS_FOR_TEAMS: usize = 24;

/// The kernels for codes of one width.
struct Family {
    teams: Kernels,
    tile: Tile,
}

/// `rest` has a thread's rows and columns, and the bits.
const fn tile(name: &'static str, rest: &'static str) -> Tile {
    let (definition, overhead) = (("QUANTIZED_GEMM", rest), cost::GEMM);
    Tile {
        name,
        definition,
        builds: Builds::All,
        rows: 64,
        columns: 128,
        threads: 128,
        efficiency: [0.6; 4],
        overhead,
    }
}

static EIGHT: Family = Family {
    teams: Kernels::new(["b8_1", "b8_4"], "8", [[Of(4), Of(16)], [Of(4), Of(8)]]),
    tile: tile("b8_64x128", "8, 8, 8"),
};
static FOUR: Family = Family {
    teams: Kernels::new(["b4_1", "b4_4"], "4", [[Of(8), Of(16)], [Of(4), Of(8)]]),
    tile: tile("b4_64x128", "8, 8, 4"),
};

pub(crate) fn entries() -> Vec<String> {
    let of_family = |Family { teams, tile }: &Family| {
        teams.entries("QUANTIZED_MATVEC").into_iter().chain([tile.entry()])
    };
    [&EIGHT, &FOUR].into_iter().flat_map(of_family).collect()
}

impl Format {
    /// The shape of `x` times the transposed weights, plus a bias that broadcasts to that.
    pub fn output_shape(self, x: &[usize], bias: Option<&[usize]>) -> Result<Shape> {
        let Some((_, rows)) = x.split_last().filter(|(terms, _)| **terms == self.terms) else {
            return invalid(format!("the input's last axis must have a length of {}", self.terms));
        };
        let output = Shape::from_iter(rows.iter().copied().chain([self.lines]));
        match bias {
            Some(bias) if !broadcast_shape(bias, &output).is_ok_and(|both| both == output) => {
                invalid(format!("the bias, {bias:?}, does not broadcast to {output:?}"))
            }
            _ => Ok(output),
        }
    }
}

impl Weights<'_> {
    /// Queues `x` times the transposed weights, plus `bias`, into `y`.
    pub fn multiply<T: Float>(
        self,
        stream: &Stream,
        x: View<T>,
        bias: Option<View<T>>,
        y: &mut DeviceBuffer<T>,
    ) -> Result {
        let Self { format, codes, scales } = self;
        let output = format.output_shape(x.shape(), bias.as_ref().map(View::shape))?;
        check_byte_range::<T>("the output", &output)?;
        check_length("output", y, crate::checked_length(&output)?)?;
        if y.is_empty() {
            return Ok(());
        }
        let (rows, columns, reduction) =
            (y.len() / format.lines, format.lines, format.stored_terms());
        check_byte_range::<T>("the input", &[rows, reduction])?;
        let bias =
            bias.map(|bias| as_matrix(stream, bias, &output, [rows, columns])).transpose()?;
        if reduction == 0 {
            let Some(bias) = bias else { return Ok(stream.fill(T::zeroed(), y)?) };
            return copy::gather(stream, bias, y);
        }

        let mut padded = None;
        let x = format.in_whole_blocks(stream, x, &mut padded)?;
        let family = if format.bits == Bits::Four { &FOUR } else { &EIGHT };
        let products = Products { count: 1, rows, columns, reduction };
        // The tile does not round the weights to bf16.
        let terms = if T::KERNEL_TYPE == F16 { F16 } else { F32 };
        let (gpu, batch) = (Gpu::for_elements(stream.device(), terms), Indexer::zeroed());
        let strides = MatrixStrides { line: narrow(reduction), term: 1 };
        let bias_strides =
            [0, 1].map(|axis| bias.as_ref().map_or(0, |bias| bias.layout().strides()[axis] as u32));
        let (x, bias) = (x.span(), bias.as_ref().map(View::span));
        let kernel = |name| QUANTIZED.of::<T>().named(stream, &kernel_name::<T>(name));

        let sizes =
            Teams::each_size(products, family.teams.for_vectors(rows), T::KERNEL_TYPE, true);
        let best = sizes.min_by_key(|teams| teams.cycles(gpu));
        if let Some(teams) = best.filter(|_| rows <= MOST_ROWS_FOR_TEAMS) {
            let shape = teams.shape(Places {
                batch,
                matrix: strides,
                vector: strides,
                result: ResultStrides { vector: narrow(columns), line: 1 },
                bias: ResultStrides { vector: bias_strides[0], line: bias_strides[1] },
                are_vectors_wide: true,
                is_matrix_shared: false,
            });
            let kernel = kernel(teams.kernel.name)?;
            let launch = stream.launch(&kernel, teams.config()).arg(codes).arg(scales).arg(x);
            // SAFETY: the weights and `x` are aligned lines of whole blocks, and the shape has the
            // strides of the bias and the length of `y`.
            return Ok(unsafe { launch.arg(bias).arg(y).arg(shape).enqueue() }?);
        }

        let ways = products.ways([&family.tile], gpu, size_of::<u32>() * codes.len());
        let way = ways.first().ok_or_else(|| {
            Error::TooLarge("it needs more than the 2^32 threads of one launch".into())
        })?;
        let shape = GemmShape::new(way, batch, [strides; 2], bias_strides);
        let kernel = kernel(way.tile.name)?;
        add_parts(stream, way.parts(), y, |y, partials| {
            let launch = stream.launch(&kernel, way.config()).arg(codes).arg(scales).arg(x);
            // SAFETY: as above, and there are partial sums for each of the way's parts.
            unsafe { launch.arg(bias).arg(y).arg(partials).arg(shape).enqueue() }
        })
    }
}

/// A bias that broadcasts to `output`, as a matrix that a kernel can read.
fn as_matrix<'a, T: Float>(
    stream: &Stream,
    bias: View<'a, T>,
    output: &[usize],
    matrix: [usize; 2],
) -> Result<View<'a, T>> {
    let bias = bias.broadcast(output)?;
    let layout = bias.layout().reshaped(&matrix)?.filter(|layout| {
        layout.is_ascending() && layout.span().len() <= INDEX_LIMIT / size_of::<T>()
    });
    match layout {
        Some(layout) => bias.rearranged(|_| Ok(layout)),
        None => bias.copied(stream)?.rearranged(|_| crate::Layout::dense(&matrix)),
    }
}
