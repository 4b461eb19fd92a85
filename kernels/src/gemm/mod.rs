//! Batched matrix products. The kernels are `gemm.hip` and `matvec.hip` in `device/each_float`.

mod matrices;
mod problem;
pub(crate) mod tiles;

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Stream};
use matrices::Matrices;
pub(crate) use matrices::MatrixStrides;
use problem::Method;
pub use problem::{Problem, Way};

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::indexer::{Axes, Indexer};
use crate::launch::{check_byte_range, check_length, element_count, narrow};
use crate::matvec::{Places, ResultStrides};
use crate::modules::{GEMM, MATVEC};
use crate::schedule::{self, Products, Schedule, partial_sums};
use crate::{Float, Layout, Result, Shape, View, broadcast_shape, reduce};

/// The most axes that a batch may have, after merging.
const MOST_BATCH_AXES: usize = 4;

/// A batch of products as a tiled kernel takes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GemmShape {
    batch: Indexer<2, 3>,
    rows: u32,
    columns: u32,
    reduction: u32,
    a: MatrixStrides,
    b: MatrixStrides,
    bias_row: u32,
    bias_column: u32,
    row_tiles: Divisor,
    column_tiles: Divisor,
    schedule: Schedule,
}

impl GemmShape {
    pub(crate) fn new(
        way: &schedule::Way,
        batch: Indexer<2, 3>,
        [a, b]: [MatrixStrides; 2],
        [bias_row, bias_column]: [u32; 2],
    ) -> Self {
        let Products { rows, columns, reduction, .. } = way.products;
        let [rows, columns, reduction] = [rows, columns, reduction].map(narrow);
        let [row_tiles, column_tiles] = way.tiles().map(Divisor::of);
        let schedule = way.schedule();
        Self {
            batch,
            rows,
            columns,
            reduction,
            a,
            b,
            bias_row,
            bias_column,
            row_tiles,
            column_tiles,
            schedule,
        }
    }
}

/// `c = a * b + bias`, for operands that are known to be valid and within the kernels' index range.
pub struct Gemm<'a, T> {
    operands: [Matrices<'a, T>; 2],
    bias: Option<View<'a, T>>,
    output: Shape,
    problem: Problem,
}

impl<'a, T: Float> Gemm<'a, T> {
    /// Checks a product. The last two axes of each operand are a matrix, which is taken transposed if
    /// `is_transposed` says so, and the others broadcast. The bias broadcasts to one result matrix.
    ///
    /// An operand is read in place unless an axis of it runs backwards, or it is spread too widely.
    /// Then its copy is queued on `stream`.
    pub fn new(
        stream: &Stream,
        [a, b]: [View<'a, T>; 2],
        is_transposed: [bool; 2],
        bias: Option<View<'a, T>>,
    ) -> Result<Self> {
        element_count(a.shape()).and(element_count(b.shape()))?;
        let (a, b) = (lines_first(a, is_transposed[0])?, lines_first(b, !is_transposed[1])?);
        let split = |view: &View<T>| {
            let (batch, &matrix) = view.shape().split_last_chunk::<2>().expect("it has two axes");
            (Shape::from_slice(batch), matrix)
        };
        let ((a_batch, [rows, reduction]), (b_batch, [columns, terms])) = (split(&a), split(&b));
        if reduction != terms {
            return invalid(format!(
                "a {rows}x{reduction} matrix cannot be multiplied by a {terms}x{columns} one"
            ));
        }
        let matrix = [rows, columns];
        let fits = |bias: &&View<T>| {
            broadcast_shape(bias.shape(), &matrix).is_ok_and(|both| *both == matrix)
        };
        if let Some(bias) = bias.as_ref().filter(|bias| !fits(bias)) {
            return invalid(format!(
                "the bias, {:?}, does not broadcast to {matrix:?}",
                bias.shape()
            ));
        }
        for matrix in [[rows, reduction], [reduction, columns], matrix] {
            check_byte_range::<T>("one matrix", &matrix)?;
        }
        let mut output = broadcast_shape(&a_batch, &b_batch)?;
        let count = element_count(&output);
        output.extend(matrix);
        element_count(&output)?;
        let products = Products { count: count?, rows, columns, reduction };

        // Beside a 0, the other lengths may be too large to multiply.
        let is_simple = output.contains(&0)
            || batch_axes(&output, [a.layout(), b.layout()]).fastest_first().len()
                <= MOST_BATCH_AXES;
        let readable = |view: View<'a, T>| {
            view.or_copy(stream, |view| is_simple && Matrices::are_readable(view)).map(Matrices)
        };
        let operands = [readable(a)?, readable(b)?];
        let problem = Problem::new(products, &operands);
        let pack = |bias: View<'a, T>| {
            let length = bias.len();
            bias.packed(stream, "bias", length)
        };
        Ok(Self { operands, bias: bias.map(pack).transpose()?, output, problem })
    }

    /// The batch's axes, then the rows and the columns.
    pub fn output_shape(&self) -> &[usize] {
        &self.output
    }

    /// The shapes of dense operands that make the same [`problem`](Self::problem), if they are aligned.
    pub fn stored_shapes(&self) -> [Shape; 2] {
        self.operands.each_ref().map(|operand| {
            let mut shape = Shape::from_slice(operand.0.shape());
            if let ([.., lines, terms], false) = (&mut shape[..], operand.is_deep()) {
                std::mem::swap(lines, terms);
            }
            shape
        })
    }

    /// What decides its ways.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// Queues the product into `c`, in one of its problem's [`ways`](Problem::ways).
    pub fn run(&self, stream: &Stream, way: Way, c: &mut DeviceBuffer<T>) -> Result {
        check_length("output", c, element_count(&self.output)?)?;
        if !self.problem.allows(&way) {
            return invalid(format!("{way} is a way to make other products"));
        }
        let bias = self.bias.as_ref().map(View::span);
        match way.0 {
            Method::Tiles(way) => {
                let name = format!("gemm_{}_{}", T::KERNEL_TYPE, way.tile.name);
                let kernel = GEMM.of::<T>().named(stream, &name)?;
                let [a, b] = &self.operands;
                let batch = batch_axes(&self.output, [a.0.layout(), b.0.layout()]).indexer()?;
                let strides = [a.strides(), b.strides()];
                let shape = GemmShape::new(&way, batch, strides, self.bias_strides());
                let launch = stream.launch(&kernel, way.config()).arg(a.0.span()).arg(b.0.span());
                // SAFETY: the shape describes the operands' layouts and the checked output, and the
                // problem allows wide accesses only where they are aligned.
                add_parts(stream, way.parts(), c, |c, partials| unsafe {
                    launch.arg(bias).arg(c).arg(partials).arg(shape).enqueue()
                })
            }
            Method::Teams(teams) => {
                let name = format!("matvec_{}_{}", T::KERNEL_TYPE, teams.kernel.name);
                let kernel = MATVEC.of::<T>().named(stream, &name)?;
                let matrix = self.problem.matrix_operand().expect("the problem allows teams");
                let shape = teams.shape(self.places(matrix)?);
                let [matrix, vectors] = [matrix, 1 - matrix].map(|it| self.operands[it].0.span());
                let launch = stream.launch(&kernel, teams.config()).arg(matrix).arg(vectors);
                // SAFETY: as above.
                add_parts(stream, teams.parts(), c, |c, partials| unsafe {
                    launch.arg(bias).arg(c).arg(partials).arg(shape).enqueue()
                })
            }
        }
    }

    /// Between rows, and between columns.
    fn bias_strides(&self) -> [u32; 2] {
        let strides = self.bias.as_ref().map_or(&[][..], |bias| bias.layout().strides());
        [1, 0].map(|from_last| strides.iter().nth_back(from_last).map_or(0, |&it| it as u32))
    }

    /// For teams that take this operand as their matrix.
    fn places(&self, operand: usize) -> Result<Places> {
        let (matrix, vectors) = (&self.operands[operand], &self.operands[1 - operand]);
        let batch = batch_axes(&self.output, [matrix.0.layout(), vectors.0.layout()]);
        let turn = |strides: [u32; 2]| ResultStrides {
            vector: strides[1 - operand],
            line: strides[operand],
        };
        Ok(Places {
            batch: batch.indexer()?,
            matrix: matrix.strides(),
            vector: vectors.strides(),
            result: turn([narrow(self.problem.products.columns), 1]),
            bias: turn(self.bias_strides()),
            are_vectors_wide: vectors.is_deep() && vectors.have_widest_runs(),
            is_matrix_shared: batch.fastest_first().all(|(_, [stride, _])| stride == 0),
        })
    }
}

/// Has `launch` write all of `result`, or if there are several `parts` a copy for each, which are added.
pub(crate) fn add_parts<T: Float>(
    stream: &Stream,
    parts: usize,
    result: &mut DeviceBuffer<T>,
    launch: impl FnOnce(&mut DeviceBuffer<T>, Option<&mut DeviceBuffer<f32>>) -> hip_rs::Result<()>,
) -> Result {
    let copies = [parts, result.len()];
    // SAFETY: a split product writes every partial sum.
    let mut partials = unsafe { partial_sums(stream, copies) }?;
    launch(result, partials.as_mut())?;
    let Some(partials) = &partials else { return Ok(()) };
    reduce::sum(stream, View::dense(partials, &copies)?, &[0], 1.0, result)
}

/// An operand with its lines before its terms, if they now come after them.
fn lines_first<T: Float>(operand: View<T>, are_terms_first: bool) -> Result<View<T>> {
    match operand.shape().len() {
        ..2 => invalid("each operand needs at least 2 dimensions"),
        rank if are_terms_first => operand.rearranged(|own| own.transposed(rank - 2, rank - 1)),
        _ => Ok(operand),
    }
}

/// Where each matrix of `output` finds its operands, which broadcast to it.
fn batch_axes(output: &[usize], operands: [&Layout; 2]) -> Axes<2> {
    let stride = |operand: &Layout, axis: usize| {
        let own_axis = (axis + operand.shape().len()).checked_sub(output.len());
        own_axis.map_or(0, |axis| operand.strides()[axis])
    };
    Axes::new(
        (0..output.len() - 2).map(|axis| (output[axis], operands.map(|each| stride(each, axis)))),
    )
}
