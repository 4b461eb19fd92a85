//! Pooling. The kernels are in `device/pool.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, DeviceSlice, Stream};

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{INDEX_LIMIT, check_length, element_count, grid_for, narrow};
use crate::modules::POOL;
use crate::{Error, Float, Result, View, reduce};

/// Everything about a pooling but its input. Pairs are height, then width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    /// Whether it takes maxima, or else averages.
    pub is_max: bool,
    /// The taps of a window.
    pub window: [usize; 2],
    /// The step between windows.
    pub stride: [usize; 2],
    /// On both sides.
    pub padding: [usize; 2],
    /// The step between taps.
    pub dilation: [usize; 2],
    /// Whether a last window that passes the padding is kept.
    pub rounds_up: bool,
    /// Whether an average's divisor counts taps in the padding.
    pub counts_padding: bool,
}

/// One direction of a pooling. Positions count from the start of the padding, and are below 2^31.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct PoolAxis {
    input: u32,
    output: u32,
    window: u32,
    padding: u32,
    stride: Divisor,
    dilation: Divisor,
}

impl PoolAxis {
    fn new(index: usize, input: usize, settings: &Settings) -> Result<Self> {
        let name = ["height", "width"][index];
        let [window, stride, padding, dilation] =
            [settings.window, settings.stride, settings.padding, settings.dilation]
                .map(|pair| pair[index] as u128);
        let input = input as u128;
        for (what, value) in
            [("input", input), ("window", window), ("stride", stride), ("dilation", dilation)]
        {
            if value == 0 {
                return invalid(format!("the {what}'s {name} is 0, and must be at least 1"));
            }
        }
        if !settings.is_max && dilation > 1 {
            return invalid("an average has no dilation");
        }
        if 2 * padding > window {
            return invalid(format!(
                "the padding in {name} is {padding}, more than half the window's {window}"
            ));
        }
        let (padded, reach) = (input + 2 * padding, (window - 1) * dilation + 1);
        let rounding = if settings.rounds_up { stride - 1 } else { 0 };
        let Some(slack) = (padded + rounding).checked_sub(reach) else {
            return invalid(format!(
                "the window's {name} is {reach}, more than the padded input's {padded}"
            ));
        };
        // No window starts beyond the input.
        let output = (slack / stride + 1).min((input + padding).div_ceil(stride));
        if [padded, reach, stride, dilation].iter().any(|&value| value > INDEX_LIMIT as u128) {
            return Err(Error::TooLarge(format!(
                "a setting in {name} is past the kernels' index range of {INDEX_LIMIT}"
            )));
        }
        let [input, output, window, padding] = [input, output, window, padding].map(|n| n as u32);
        let [stride, dilation] = [stride, dilation].map(|step| Divisor::of(step as usize));
        Ok(Self { input, output, window, padding, stride, dilation })
    }

    fn is_one_window(self) -> bool {
        (self.window, self.padding, self.output) == (self.input, 0, 1)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PoolShape {
    vertical: PoolAxis,
    horizontal: PoolAxis,
    counts_padding: u32,
    /// This and the rest describe the kernel's result.
    length: u32,
    plane: Divisor,
    width: Divisor,
}

/// A pooling whose shapes are known to be valid and within the kernels' index range.
#[derive(Clone, Copy, Debug)]
pub struct Pool {
    settings: Settings,
    axes: [PoolAxis; 2],
    input: [usize; 4],
    output: [usize; 4],
}

impl Pool {
    /// Checks the settings against an NCHW input.
    pub fn new(input: [usize; 4], settings: Settings) -> Result<Self> {
        let axes = [PoolAxis::new(0, input[2], &settings)?, PoolAxis::new(1, input[3], &settings)?];
        let output = [input[0], input[1], axes[0].output as usize, axes[1].output as usize];
        element_count(&input).and(element_count(&output))?;
        Ok(Self { settings, axes, input, output })
    }

    /// NCHW.
    pub fn output_shape(&self) -> [usize; 4] {
        self.output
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
        // One thread would walk the whole plane, where a reduction takes a team.
        if self.axes.iter().all(|axis| axis.is_one_window()) && self.settings.dilation == [1, 1] {
            let (x, plane) =
                (View::dense(x, &self.input)?, self.input[2] as f32 * self.input[3] as f32);
            return match self.settings.is_max {
                true => reduce::max(stream, x, &[2, 3], Some(y), None),
                false => reduce::sum(stream, x, &[2, 3], plane, y),
            };
        }
        if self.settings.is_max {
            return self.max(stream, x, Some(y), None);
        }
        self.average(stream, "average_pool", x, y, self.output)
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
        let Some(shape) = self.shape_for(self.input) else { return Ok(()) };
        // SAFETY: `max` writes every element.
        let mut sources = unsafe { stream.uninit::<u32>(dy.len()) }?;
        self.max(stream, x, None, Some(&mut sources))?;
        let kernel = POOL.kernel::<T>(stream, "max_pool_gradient")?;
        let launch = stream.launch(&kernel, grid_for(x.len(), 1)).arg(&sources).arg(dy).arg(dx);
        // SAFETY: the lengths were checked against the shape, and sources are only compared.
        Ok(unsafe { launch.arg(shape).enqueue() }?)
    }

    fn max<T: Float>(
        &self,
        stream: &Stream,
        x: DeviceSlice<T>,
        y: Option<&mut DeviceBuffer<T>>,
        sources: Option<&mut DeviceBuffer<u32>>,
    ) -> Result {
        let Some(shape) = self.shape_for(self.output) else { return Ok(()) };
        let kernel = POOL.kernel::<T>(stream, "max_pool")?;
        let launch = stream.launch(&kernel, grid_for(shape.length as usize, 1));
        // SAFETY: both callers checked the lengths against the shape.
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

    /// For a kernel that makes the input or the output. `None` if that is empty.
    fn shape_for(&self, result: [usize; 4]) -> Option<PoolShape> {
        (!result.contains(&0)).then(|| PoolShape {
            vertical: self.axes[0],
            horizontal: self.axes[1],
            counts_padding: self.settings.counts_padding.into(),
            length: narrow(result.iter().product()),
            plane: Divisor::of(result[2] * result[3]),
            width: Divisor::of(result[3]),
        })
    }
}
