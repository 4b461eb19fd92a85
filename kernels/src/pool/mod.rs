//! Pooling. The kernels are in `device/pool.hip`.

mod axis;

use axis::PoolAxis;
pub use axis::Windows;
use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, DeviceSlice, Stream};

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{Declared, check_length, element_count, grid_for, narrow};
use crate::modules::POOL;
use crate::{Float, Result, View, reduce};

/// The rows of outputs that a thread takes in `device/pool/halving.h`.
const HALVING_ROWS: Declared = 4;

/// Everything about a pooling but its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    /// Whether it takes maxima, or else averages.
    pub is_max: bool,
    /// Along the depth, the height and the width.
    pub windows: [Windows; 3],
    /// Whether an average's divisor counts taps in the padding.
    pub counts_padding: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PoolShape {
    axes: [PoolAxis; 3],
    /// Whether the depth is one window of one tap.
    is_flat: u32,
    counts_padding: u32,
    /// This and the rest describe the kernel's result.
    length: u32,
    volume: Divisor,
    height: Divisor,
    width: Divisor,
}

/// A pooling whose shapes are known to be valid and within the kernels' index range.
#[derive(Clone, Copy, Debug)]
pub struct Pool {
    settings: Settings,
    axes: [PoolAxis; 3],
    /// The number of volumes, and their size.
    input: [usize; 4],
    output: [usize; 4],
}

impl Pool {
    /// Checks the settings against an input of a batch, channels, and one to three more axes. Those
    /// that it lacks of the depth and the height have a length of 1.
    pub fn new(shape: &[usize], settings: Settings) -> Result<Self> {
        let size = match *shape {
            [_, _, width] => [1, 1, width],
            [_, _, height, width] => [1, height, width],
            [_, _, depth, height, width] => [depth, height, width],
            _ => return invalid("it needs 3 to 5 dimensions"),
        };
        let [depth, height, width] = [0, 1, 2].map(|at| {
            let name = ["depth", "height", "width"][at];
            PoolAxis::new(name, size[at], settings.windows[at], settings.is_max)
        });
        let axes = [depth?, height?, width?];
        element_count(shape)?;
        let (volumes, [depth, height, width]) =
            (shape[0] * shape[1], axes.map(|axis| axis.output as usize));
        let (input, output) =
            ([volumes, size[0], size[1], size[2]], [volumes, depth, height, width]);
        element_count(&output)?;
        Ok(Self { settings, axes, input, output })
    }

    /// The output's depth, height and width.
    pub fn output_size(&self) -> [usize; 3] {
        [self.output[1], self.output[2], self.output[3]]
    }

    /// Queues the pooling of `x` into `y`.
    pub fn forward<T: Float>(
        &self,
        stream: &Stream,
        x: View<T>,
        y: &mut DeviceBuffer<T>,
    ) -> Result {
        check_length("output", y, element_count(&self.output)?)?;
        let x = x.made_dense(stream, "input", element_count(&self.input)?)?;
        let x = x.span();
        // One thread would walk the whole volume, where a reduction takes a team.
        if self.axes.iter().all(|axis| axis.is_one_window()) {
            let volume = element_count(&self.input[1..])?;
            let x = View::dense(x, &[self.input[0], volume])?;
            return match self.settings.is_max {
                true => reduce::max(stream, x, &[1], Some(y), None),
                false => reduce::sum(stream, x, &[1], volume as f32, y),
            };
        }
        if self.settings.is_max {
            return self.max(stream, x, Some(y), None);
        }
        self.average(stream, "average_pool", x, y, self.output)
    }

    /// Queues the maxima of `x`, and the position of each within its volume.
    pub fn maxima<T: Float>(
        &self,
        stream: &Stream,
        x: View<T>,
        y: &mut DeviceBuffer<T>,
        sources: &mut DeviceBuffer<u32>,
    ) -> Result {
        check_length("output", y, element_count(&self.output)?)?;
        check_length("indices", sources, y.len())?;
        let x = x.made_dense(stream, "input", element_count(&self.input)?)?;
        self.max(stream, x.span(), Some(y), Some(sources))
    }

    /// The input's gradient. A maximum's goes to the first of the inputs that equal it.
    pub fn backward<T: Float>(
        &self,
        stream: &Stream,
        [x, dy]: [View<T>; 2],
        dx: &mut DeviceBuffer<T>,
    ) -> Result {
        check_length("input's gradient", dx, element_count(&self.input)?)?;
        let x = x.made_dense(stream, "input", dx.len())?;
        let dy = dy.made_dense(stream, "output's gradient", element_count(&self.output)?)?;
        let (x, dy) = (x.span(), dy.span());
        if !self.settings.is_max {
            return self.average(stream, "average_pool_gradient", dy, dx, self.input);
        }
        // SAFETY: `max` writes every element.
        let mut sources = unsafe { stream.uninit::<u32>(dy.len()) }?;
        self.max(stream, x, None, Some(&mut sources))?;
        self.backward_at(stream, (&sources).into(), View::dense(dy, &[dy.len()])?, dx)
    }

    /// The input's gradient from the positions of the maxima. One that is outside its window adds nothing.
    pub fn backward_at<T: Float>(
        &self,
        stream: &Stream,
        sources: View<u32>,
        dy: View<T>,
        dx: &mut DeviceBuffer<T>,
    ) -> Result {
        check_length("input's gradient", dx, element_count(&self.input)?)?;
        let dy = dy.made_dense(stream, "output's gradient", element_count(&self.output)?)?;
        let sources = sources.made_dense(stream, "indices", dy.len())?;
        let (mut stem, mut threads) = ("max_pool_gradient", self.input);
        if self.is_halving() {
            stem = "halving_pool_gradient";
            threads[2] = (self.axes[1].padding as usize + threads[2]).div_ceil(2 * HALVING_ROWS);
        }
        let Some(shape) = self.shape_for(threads) else { return Ok(()) };
        let kernel = POOL.kernel::<T>(stream, stem)?;
        let launch = stream.launch(&kernel, grid_for(shape.length as usize, 1));
        let launch = launch.arg(sources.span()).arg(dy.span());
        // SAFETY: the lengths were checked against the shape, and sources are only compared.
        Ok(unsafe { launch.arg(dx).arg(shape).enqueue() }?)
    }

    fn max<T: Float>(
        &self,
        stream: &Stream,
        x: DeviceSlice<T>,
        y: Option<&mut DeviceBuffer<T>>,
        sources: Option<&mut DeviceBuffer<u32>>,
    ) -> Result {
        let (mut stem, mut threads) = ("max_pool", self.output);
        if self.is_halving() {
            (stem, threads[2]) = ("halving_pool", threads[2].div_ceil(HALVING_ROWS));
        }
        let Some(shape) = self.shape_for(threads) else { return Ok(()) };
        let kernel = POOL.kernel::<T>(stream, stem)?;
        let launch = stream.launch(&kernel, grid_for(shape.length as usize, 1));
        // SAFETY: each caller checked the lengths against the shape.
        Ok(unsafe { launch.arg(x).arg(y).arg(sources).arg(shape).enqueue() }?)
    }

    fn average<T: Float>(
        &self,
        stream: &Stream,
        stem: &str,
        from: DeviceSlice<T>,
        to: &mut DeviceBuffer<T>,
        result: [usize; 4],
    ) -> Result {
        let Some(shape) = self.shape_for(result) else { return Ok(()) };
        let kernel = POOL.kernel::<T>(stream, stem)?;
        let launch = stream.launch(&kernel, grid_for(to.len(), 1));
        // SAFETY: both callers checked the lengths against the shape.
        Ok(unsafe { launch.arg(from).arg(to).arg(shape).enqueue() }?)
    }

    fn is_flat(&self) -> bool {
        self.input[1] == 1 && self.axes[0].is_one_window()
    }

    fn is_halving(&self) -> bool {
        let [_, height, width] = self.axes.map(PoolAxis::halving_taps);
        self.is_flat() && height.is_some() && height == width
    }

    /// For a kernel that has a thread for each element of `result`. `None` if that is empty.
    fn shape_for(&self, result: [usize; 4]) -> Option<PoolShape> {
        (!result.contains(&0)).then(|| PoolShape {
            axes: self.axes,
            is_flat: self.is_flat().into(),
            counts_padding: self.settings.counts_padding.into(),
            length: narrow(result.iter().product()),
            volume: Divisor::of(result[1..].iter().product()),
            height: Divisor::of(result[2]),
            width: Divisor::of(result[3]),
        })
    }
}
