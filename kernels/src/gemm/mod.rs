//! Batched matrix products. The kernels are in `device/each_float/gemm.hip`.

mod matrices;
pub(crate) mod tiles;

use bytemuck::{Pod, Zeroable};
use hip_rs::{Device, DeviceBuffer, Stream};
use matrices::{Matrices, MatrixStrides};
use tiles::{STRIDED, WIDE};

use crate::cost::Gpu;
use crate::divisor::Divisor;
use crate::error::invalid;
use crate::indexer::{Axes, Indexer};
use crate::launch::{check_byte_range, check_length, element_count, narrow};
use crate::modules::GEMM;
use crate::schedule::{Products, Schedule, Tile, partial_sums};
use crate::{ElementType, Error, Float, Layout, Result, Shape, View, Way, broadcast_shape, reduce};

/// The most axes that a batch may have, after merging.
const MOST_BATCH_AXES: usize = 4;

/// A batch of products as a kernel takes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GemmShape {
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

/// All that decides which kernels can make a batch of products, and how fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    products: Products,
    element: ElementType,
    is_transposed: [bool; 2],
    /// Whether the operands' places in memory rule out wide loads that their lengths would allow.
    is_misaligned: bool,
}

impl Problem {
    /// Whether `a` and `b` lie in memory as the transposes of the matrices that are multiplied.
    pub fn is_transposed(&self) -> [bool; 2] {
        self.is_transposed
    }

    /// Whether it has fewer [`ways`](Self::ways) than dense operands of its shapes would have.
    pub fn is_misaligned(&self) -> bool {
        self.is_misaligned
    }

    /// Every way to run it on `device`, the most promising first. There is one at least. Fails if the
    /// output is empty, or the batch needs more than the 2^32 threads of one launch.
    pub fn ways(&self, device: &Device) -> Result<Vec<Way>> {
        let Products { count, rows, columns, reduction } = self.products;
        if [count, rows, columns].contains(&0) {
            return invalid("an empty product needs no kernel");
        }
        let elements = ((rows + columns) * reduction + rows * columns).saturating_mul(count);
        let gpu = Gpu::for_elements(device, self.element);
        let ways =
            self.products.ways(self.tiles(), gpu, elements.saturating_mul(self.element.size()));
        if ways.is_empty() {
            return Err(Error::TooLarge(format!(
                "{count} products need more than the 2^32 threads of one launch"
            )));
        }
        Ok(ways)
    }

    fn tiles(&self) -> impl Iterator<Item = &'static Tile> {
        let [a, b] = self.is_transposed.map(usize::from);
        STRIDED
            .iter()
            .chain((self.has_wide_lengths() && !self.is_misaligned).then_some(&WIDE[a][b]))
    }

    fn has_wide_lengths(&self) -> bool {
        let Products { rows, columns, reduction, .. } = self.products;
        reduction > 0
            && reduction.is_multiple_of(8)
            && columns.is_multiple_of(4)
            && (rows.is_multiple_of(4) || !self.is_transposed[0])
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
        let is_transposed = [!operands[0].is_deep(), operands[1].is_deep()];
        let mut problem =
            Problem { products, element: T::KERNEL_TYPE, is_transposed, is_misaligned: false };
        problem.is_misaligned =
            problem.has_wide_lengths() && !operands.iter().all(Matrices::are_aligned);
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
        let is_offered = self.problem.tiles().any(|tile| std::ptr::eq(tile, way.tile));
        if way.products != self.problem.products || !is_offered {
            return invalid(format!("{way} is a way to make other products"));
        }
        let name = format!("gemm_{}_{}", T::KERNEL_TYPE, way.tile.name);
        let kernel = GEMM.of::<T>().named(stream, &name)?;
        let copies = [way.parts(), c.len()];
        // SAFETY: a split product writes every partial sum.
        let mut partials = unsafe { partial_sums(stream, copies) }?;
        let [a, b] = self.operands.each_ref().map(|operand| operand.0.span());
        let launch = stream
            .launch(&kernel, way.config())
            .arg(a)
            .arg(b)
            .arg(self.bias.as_ref().map(View::span));
        // SAFETY: the argument describes the operands' layouts and the checked output, and the problem
        // offers wide accesses only where they are aligned.
        unsafe { launch.arg(&mut *c).arg(partials.as_mut()).arg(self.shape(&way)?).enqueue() }?;
        let Some(partials) = &partials else { return Ok(()) };
        reduce::sum(stream, View::dense(partials, &copies)?, &[0], 1.0, c)
    }

    fn shape(&self, way: &Way) -> Result<GemmShape> {
        let Products { rows, columns, reduction, .. } = self.problem.products;
        let [a, b] = &self.operands;
        let bias =
            self.bias.as_ref().map(|bias| bias.layout().broadcast(&[rows, columns])).transpose()?;
        let [bias_row, bias_column] =
            [0, 1].map(|axis| bias.as_ref().map_or(0, |bias| bias.strides()[axis] as u32));
        let [row_tiles, column_tiles] = way.tiles().map(Divisor::of);
        Ok(GemmShape {
            batch: batch_axes(&self.output, [a.0.layout(), b.0.layout()]).indexer()?,
            rows: narrow(rows),
            columns: narrow(columns),
            reduction: narrow(reduction),
            a: a.strides(),
            b: b.strides(),
            bias_row,
            bias_column,
            row_tiles,
            column_tiles,
            schedule: way.schedule(),
        })
    }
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
