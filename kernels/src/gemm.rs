//! Batched matrix products. The kernels are in `device/gemm/`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{Device, DeviceBuffer, Stream};

use crate::cost::{self, Gpu};
use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{check_byte_range, check_length, element_count, narrow};
use crate::layout::{Axes, Layout, broadcast_shape, broadcast_strides};
use crate::schedule::{Products, Schedule, Tile, partial_sums};
use crate::{Error, Float, Result, Way, reduce};

const fn square(name: &'static str, side: usize, threads: usize, efficiency: f64) -> Tile {
    Tile { name, rows: side, columns: side, threads, efficiency, overhead: cost::GEMM }
}

const fn wide(name: &'static str) -> Tile {
    square(name, 128, 256, 0.70)
}

/// By whether `a`, then `b`, is transposed.
static WIDE: [[Tile; 2]; 2] =
    [[wide("nn_128x128"), wide("nt_128x128")], [wide("tn_128x128"), wide("tt_128x128")]];
static STRIDED: [Tile; 2] =
    [square("strided_64x64", 64, 128, 0.53), square("strided_32x32", 32, 64, 0.38)];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GemmShape {
    batch: Layout<2, 3>,
    sizes: [u32; 3],
    /// For `a` and `b`: between lines, and between terms.
    strides: [[u32; 2]; 2],
    bias_strides: [u32; 2],
    tiles: [Divisor; 2],
    schedule: Schedule,
}

/// `c = a * b + bias`, for shapes that are known to be valid and within the kernels' index range.
#[derive(Clone, Debug)]
pub struct Gemm<'a> {
    /// Of `a` and `b`, as they are stored.
    shapes: [&'a [usize]; 2],
    is_transposed: [bool; 2],
    bias: Option<&'a [usize]>,
    output: Vec<usize>,
    products: Products,
    element_size: usize,
}

impl<'a> Gemm<'a> {
    /// The last two axes of each operand are a matrix, and the others broadcast. The bias broadcasts
    /// to one result matrix.
    pub fn new<T: Float>(
        shapes: [&'a [usize]; 2],
        is_transposed: [bool; 2],
        bias: Option<&'a [usize]>,
    ) -> Result<Self> {
        let split = |operand: usize| match shapes[operand].split_last_chunk() {
            Some((batch, &[rows, columns])) if is_transposed[operand] => {
                Ok((batch, [columns, rows]))
            }
            Some((batch, &matrix)) => Ok((batch, matrix)),
            None => invalid("each operand needs at least 2 dimensions"),
        };
        let ((a_batch, [rows, reduction]), (b_batch, [terms, columns])) = (split(0)?, split(1)?);
        if reduction != terms {
            return invalid(format!(
                "a {rows}x{reduction} matrix cannot be multiplied by a {terms}x{columns} one"
            ));
        }
        let matrix = [rows, columns];
        let fits =
            |bias: &&[usize]| broadcast_shape(bias, &matrix).is_ok_and(|both| both == matrix);
        if let Some(bias) = bias.filter(|bias| !fits(bias)) {
            return invalid(format!("the bias, {bias:?}, does not broadcast to {matrix:?}"));
        }
        for matrix in [[rows, reduction], [reduction, columns], matrix] {
            check_byte_range::<T>("one matrix", &matrix)?;
        }
        let batch = broadcast_shape(a_batch, b_batch)?;
        let output = [&batch[..], &matrix].concat();
        shapes
            .into_iter()
            .chain([&output[..]])
            .try_for_each(|shape| element_count(shape).map(drop))?;
        let products = Products { count: element_count(&batch)?, rows, columns, reduction };
        Ok(Self { shapes, is_transposed, bias, output, products, element_size: size_of::<T>() })
    }

    /// The batch's axes, then the rows and the columns.
    pub fn output_shape(&self) -> &[usize] {
        &self.output
    }

    /// Every way to run it on `device`, the most promising first. Empty if the output is.
    pub fn ways(&self, device: &Device) -> Vec<Way> {
        let Products { count, rows, columns, reduction } = self.products;
        if self.output.contains(&0) {
            return Vec::new();
        }
        let [a_is_transposed, b_is_transposed] = self.is_transposed;
        let is_aligned = reduction > 0
            && reduction.is_multiple_of(8)
            && columns.is_multiple_of(4)
            && (rows.is_multiple_of(4) || !a_is_transposed);
        let wide = &WIDE[usize::from(a_is_transposed)][usize::from(b_is_transposed)];
        let elements = ((rows + columns) * reduction + rows * columns).saturating_mul(count);
        let tiles = STRIDED.iter().chain(is_aligned.then_some(wide));
        let gpu = Gpu::for_elements(device, self.element_size);
        self.products.ways(tiles, gpu, elements.saturating_mul(self.element_size))
    }

    /// Queues it in the way that has this place among [`ways`](Self::ways).
    pub fn run<T: Float>(
        &self,
        stream: &Stream,
        place: usize,
        [a, b]: [&DeviceBuffer<T>; 2],
        bias: Option<&DeviceBuffer<T>>,
        c: &mut DeviceBuffer<T>,
    ) -> Result {
        if self.element_size != size_of::<T>() || bias.is_some() != self.bias.is_some() {
            return invalid("the product was checked for other operands");
        }
        check_length("first operand", a, element_count(self.shapes[0])?)?;
        check_length("second operand", b, element_count(self.shapes[1])?)?;
        if let Some((bias, shape)) = bias.zip(self.bias) {
            check_length("bias", bias, element_count(shape)?)?;
        }
        check_length("output", c, element_count(&self.output)?)?;
        if c.is_empty() {
            return Ok(());
        }
        let way = *self.ways(stream.device()).get(place).ok_or_else(|| {
            Error::TooLarge("its batch needs more than the 2^32 threads of one launch".into())
        })?;
        let kernel =
            T::GEMM.named(stream, &format!("gemm_{}_{}", T::KERNEL_SUFFIX, way.tile.name))?;
        let copies = [way.parts(), c.len()];
        // SAFETY: a split product writes every partial sum.
        let mut partials = unsafe { partial_sums(stream, copies) }?;
        let launch = stream.launch(&kernel, way.config()).arg(a).arg(b).arg(bias);
        // SAFETY: the lengths were checked against the shapes that the argument describes, and `ways`
        // offers wide accesses only where they are aligned.
        unsafe { launch.arg(&mut *c).arg(partials.as_mut()).arg(self.shape(&way)?).enqueue() }?;
        let Some(partials) = &partials else { return Ok(()) };
        reduce::sum(stream, (partials, &copies), &[0], reduce::Term::Value, 1.0, c)
    }

    fn shape(&self, way: &Way) -> Result<GemmShape> {
        let Products { rows, columns, reduction, .. } = self.products;
        let rank = self.output.len();
        // With no terms, nothing is read.
        let strides = self
            .shapes
            .map(|shape| broadcast_strides(if reduction > 0 { shape } else { &[] }, rank));
        let batch =
            (0..rank - 2).map(|axis| (self.output[axis], strides.each_ref().map(|s| s[axis])));
        let matrix = |is_deep: bool, lines| if is_deep { [reduction, 1] } else { [1, lines] };
        let bias_strides = broadcast_strides(self.bias.unwrap_or_default(), 2);
        Ok(GemmShape {
            batch: Axes::new(batch).layout()?,
            sizes: [rows, columns, reduction].map(narrow),
            strides: [matrix(!self.is_transposed[0], rows), matrix(self.is_transposed[1], columns)]
                .map(|pair| pair.map(narrow)),
            bias_strides: [0, 1].map(|axis| bias_strides[axis] as u32),
            tiles: way.tiles().map(Divisor::of),
            schedule: way.schedule(),
        })
    }
}
