//! Resizing. The kernels are in `device/resize.hip`.

mod axis;

pub use axis::{Mapping, RESOLUTION, ResizeFilter};
use axis::{ResizeAxis, ResizeTable};
use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

use crate::divisor::Divisor;
use crate::launch::{Declared, PLAIN_THREADS, check_length, element_count, grid_for, narrow};
use crate::modules::RESIZE;
use crate::{Float, Result, View};

/// The planes of one thread, which share its weights.
const RESIZED_PLANES: Declared = 4;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct ResizeTables {
    axes: [ResizeAxis; 3],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ResizeShape {
    tables: [ResizeTable; 3],
    /// The depth, the height and the width.
    source: [u32; 3],
    planes: u32,
    threads: u32,
    /// This and the rest describe the kernel's result.
    volume: Divisor,
    height: Divisor,
    width: Divisor,
}

/// A resizing whose shapes are known to be valid and within the kernels' index range.
#[derive(Clone, Copy, Debug)]
pub struct Resize {
    tables: ResizeTables,
    /// The spans and the weights that the tables have.
    counts: [usize; 2],
    /// Of the input and of the output: the planes, the depth, the height and the width.
    shapes: [[usize; 4]; 2],
}

impl Resize {
    /// Checks the mappings of the depth, the height and the width, for so many planes.
    pub fn new(planes: usize, mappings: &[Mapping; 3]) -> Result<Self> {
        let mut counts = [0; 2];
        let [depth, height, width] =
            mappings.each_ref().map(|each| ResizeAxis::new(each, &mut counts));
        let tables = ResizeTables { axes: [depth?, height?, width?] };
        let shapes = [0, 1].map(|side| {
            let [depth, height, width] = mappings.map(|each| each.lengths[side]);
            [planes, depth, height, width]
        });
        element_count(&shapes[0]).and(element_count(&shapes[1]))?;
        Ok(Self { tables, counts, shapes })
    }

    /// Queues the resizing of `x` into `y`.
    pub fn forward<T: Float>(
        &self,
        stream: &Stream,
        x: View<T>,
        y: &mut DeviceBuffer<T>,
    ) -> Result {
        self.run(stream, "resize", self.shapes, x, y)
    }

    /// Queues the input's gradient, from the output's.
    pub fn backward<T: Float>(
        &self,
        stream: &Stream,
        dy: View<T>,
        dx: &mut DeviceBuffer<T>,
    ) -> Result {
        self.run(stream, "resize_gradient", [self.shapes[1], self.shapes[0]], dy, dx)
    }

    fn run<T: Float>(
        &self,
        stream: &Stream,
        stem: &str,
        [from, to @ [planes, depth, height, width]]: [[usize; 4]; 2],
        source: View<T>,
        result: &mut DeviceBuffer<T>,
    ) -> Result {
        check_length("result", result, element_count(&to)?)?;
        let source = source.made_dense(stream, "operand", element_count(&from)?)?;
        if planes == 0 {
            return Ok(());
        }
        let (volume, (spans, weights)) = (depth * height * width, self.make_tables(stream)?);
        let threads = planes.div_ceil(RESIZED_PLANES) * volume;
        let shape = ResizeShape {
            tables: self.tables.axes.map(|axis| axis.table),
            source: [from[1], from[2], from[3]].map(narrow),
            planes: narrow(planes),
            threads: narrow(threads),
            volume: Divisor::of(volume),
            height: Divisor::of(height),
            width: Divisor::of(width),
        };
        let kernel = RESIZE.kernel::<T>(stream, stem)?;
        let launch = stream.launch(&kernel, grid_for(threads, 1)).arg(source.span()).arg(result);
        // SAFETY: both tensors have the shape's lengths, and every window lies within its axis.
        Ok(unsafe { launch.arg(&spans).arg(&weights).arg(shape).enqueue() }?)
    }

    fn make_tables(&self, stream: &Stream) -> Result<(DeviceBuffer<u64>, DeviceBuffer<f32>)> {
        // SAFETY: the kernel writes every span, and each weight that a span names.
        let (mut spans, mut weights) =
            unsafe { (stream.uninit(self.counts[0])?, stream.uninit(self.counts[1])?) };
        let [a, b, c] = self.tables.axes.map(|axis| axis.input + axis.output);
        let threads = narrow(PLAIN_THREADS);
        let config = LaunchConfig::new([a.max(b).max(c).div_ceil(threads), 3, 1], [threads, 1, 1]);
        let kernel = RESIZE.named(stream, "resize_tables")?;
        let launch = stream.launch(&kernel, config).arg(&mut spans).arg(&mut weights);
        // SAFETY: `ResizeAxis::new` counted the room of each table, and no window is longer than `taps`.
        unsafe { launch.arg(self.tables).enqueue() }?;
        Ok((spans, weights))
    }
}
