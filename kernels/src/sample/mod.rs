//! Reads planes between their pixels. The kernels are in `device/sample.hip`, which describes the tables.

mod points;

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Stream};
pub use points::{GridEdge, GridFilter, GridSettings};

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{check_length, element_count, grid_for, narrow};
use crate::modules::SAMPLE;
use crate::{Error, Result, View, sort};

/// An f32 holds every position along an axis of this length.
const LONGEST_AXIS: usize = 1 << f32::MANTISSA_DIGITS;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SampleShape {
    samples: u32,
    /// The height and the width.
    size: [u32; 2],
    /// A point's taps along each axis.
    side: u32,
    has_slopes: u32,
    channels: Divisor,
    pixels: Divisor,
    /// Of one sample.
    points: Divisor,
    all_points: Divisor,
}

/// The taps of all points. Every place is within the input, or names none of it.
pub struct Taps {
    shape: SampleShape,
    /// The lengths of the input and of the output, and the number of points.
    lengths: [usize; 3],
    places: DeviceBuffer<u32>,
    coefficients: DeviceBuffer<f32>,
}

impl Taps {
    /// For `points` in each sample of a non-empty NCHW input.
    ///
    /// # Safety
    /// The caller must have a kernel write the tables, or drop them.
    unsafe fn unwritten(
        stream: &Stream,
        input @ [samples, channels, height, width]: [usize; 4],
        [points, side]: [usize; 2],
        has_slopes: bool,
    ) -> Result<Self> {
        if input.contains(&0) || points == 0 {
            return invalid("there is nothing to sample");
        }
        if height.max(width) > LONGEST_AXIS {
            return Err(Error::TooLarge(format!(
                "an axis of {input:?} is longer than {LONGEST_AXIS}"
            )));
        }
        let lengths = [
            element_count(&input)?,
            element_count(&[samples, channels, points])?,
            samples * points,
        ];
        let count = element_count(&[4, side * side, lengths[2]])? / 4;
        let shape = SampleShape {
            samples: narrow(samples),
            size: [height, width].map(narrow),
            side: narrow(side),
            has_slopes: has_slopes.into(),
            channels: Divisor::of(channels),
            pixels: Divisor::of(height * width),
            points: Divisor::of(points),
            all_points: Divisor::of(lengths[2]),
        };
        let sets = if has_slopes { 4 } else { 1 };
        // SAFETY: the caller's promise.
        let (places, coefficients) =
            unsafe { (stream.uninit(count)?, stream.uninit(sets * count)?) };
        Ok(Self { shape, lengths, places, coefficients })
    }

    /// Queues the values of `x` at the points, into `y`.
    pub fn sample(&self, stream: &Stream, x: View<f32>, y: &mut DeviceBuffer<f32>) -> Result {
        check_length("output", y, self.lengths[1])?;
        let x = x.made_dense(stream, "input", self.lengths[0])?;
        let kernel = SAMPLE.named(stream, "sample")?;
        let launch = stream.launch(&kernel, grid_for(y.len(), 1)).arg(x.span()).arg(&self.places);
        // SAFETY: both tensors have the shape's lengths.
        Ok(unsafe { launch.arg(&self.coefficients).arg(y).arg(self.shape).enqueue() }?)
    }

    /// Queues the input's gradient, from the output's.
    pub fn input_gradient(
        &self,
        stream: &Stream,
        dy: View<f32>,
        dx: &mut DeviceBuffer<f32>,
    ) -> Result {
        check_length("input's gradient", dx, self.lengths[0])?;
        let dy = dy.made_dense(stream, "output's gradient", self.lengths[1])?;
        let sorted = sort::sorted_entries(stream, &self.places)?;
        let mut firsts =
            stream.zeros::<u32>(dx.len() / self.shape.channels.value() as usize + 1)?;
        let kernel = SAMPLE.named(stream, "first_taps")?;
        let launch = stream.launch(&kernel, grid_for(firsts.len(), 1)).arg(&sorted);
        // SAFETY: there is an entry for each tap, and room for each place and one more.
        unsafe { launch.arg(&mut firsts).arg(self.shape).enqueue() }?;

        let kernel = SAMPLE.named(stream, "sample_input_gradient")?;
        let launch = stream.launch(&kernel, grid_for(dx.len(), 1)).arg(dy.span()).arg(&sorted);
        // SAFETY: both tensors have the shape's lengths, and each entry names a tap.
        Ok(unsafe {
            launch.arg(&firsts).arg(&self.coefficients).arg(dx).arg(self.shape).enqueue()
        }?)
    }

    /// Queues `[3, points]`: the gradients of the coordinates along the height and the width, and of
    /// the mask. The taps must have been made with their slopes.
    pub fn point_gradients(
        &self,
        stream: &Stream,
        [x, dy]: [View<f32>; 2],
        gradients: &mut DeviceBuffer<f32>,
    ) -> Result {
        let [input, output, points] = self.lengths;
        check_length("table of slopes", &self.coefficients, 4 * self.places.len())?;
        check_length("points' gradient", gradients, 3 * points)?;
        let x = x.made_dense(stream, "input", input)?;
        let dy = dy.made_dense(stream, "output's gradient", output)?;
        let kernel = SAMPLE.named(stream, "sample_point_gradient")?;
        let launch = stream.launch(&kernel, grid_for(points, 1)).arg(x.span()).arg(dy.span());
        let launch = launch.arg(&self.places).arg(&self.coefficients).arg(gradients);
        // SAFETY: every length was checked against the shape.
        Ok(unsafe { launch.arg(self.shape).enqueue() }?)
    }
}
