//! Moves depth slices between volumes and images. The kernels are in `device/slices.hip`.

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, Stream};

use super::problem::Axis;
use crate::divisor::Divisor;
use crate::error::invalid;
use crate::launch::{check_length, element_count, grid_for, narrow};
use crate::modules::SLICES;
use crate::view::WIDEST_ACCESS;
use crate::{Float, Result, View};

/// One launch. Lengths count the kernel's units.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slices {
    /// Whether the images are written, or else the volumes.
    is_gathering: u32,
    length: u32,
    first_image: u32,
    volumes: u32,
    depth: u32,
    stride: u32,
    dilation: u32,
    /// Negative where the first window starts within the volume.
    padding: u32,
    plane: Divisor,
    taps: Divisor,
    channels: Divisor,
    windows: Divisor,
}

/// NCDHW volumes as a sequence of images: one for each window along the depth of each volume. An
/// image has a channel for each tap of each of the volume's.
#[derive(Clone, Copy, Debug)]
pub struct Slicing {
    /// Within the index range. Only the batch may be 0.
    pub(super) shape: [usize; 5],
    /// Its input is the volumes' depth.
    pub(super) depth: Axis,
}

impl Slicing {
    /// Every `step`th slice from `first` on, each as an image.
    pub(super) fn every(shape: [usize; 5], first: usize, step: usize) -> Self {
        let (input, padding) = (shape[2], -first.cast_signed());
        let output = (input - first).div_ceil(step);
        Self { shape, depth: Axis { input, filter: 1, stride: step, padding, dilation: 1, output } }
    }

    /// The volumes' shape.
    pub fn shape(&self) -> [usize; 5] {
        self.shape
    }

    /// How many images there are in all.
    pub fn images(&self) -> usize {
        self.shape[0] * self.depth.output
    }

    /// The NCHW shape of `count` images.
    pub fn batch_shape(&self, count: usize) -> [usize; 4] {
        let [_, channels, _, height, width] = self.shape;
        [count, channels * self.depth.filter, height, width]
    }

    /// Fills `images` with those from `first` on. Any past the last are zeros.
    pub fn gather<T: Float>(
        &self,
        stream: &Stream,
        volumes: View<T>,
        first: usize,
        images: &mut DeviceBuffer<T>,
    ) -> Result {
        let volumes = volumes.packed(stream, "volumes", element_count(&self.shape)?)?;
        self.launch(stream, true, first, volumes, images)
    }

    /// Puts `images` in their places, from that of `first` on, and drops any past the last. It leaves
    /// the other slices of `volumes` as they are.
    pub fn scatter<T: Float>(
        &self,
        stream: &Stream,
        images: &DeviceBuffer<T>,
        first: usize,
        volumes: &mut DeviceBuffer<T>,
    ) -> Result {
        check_length("volumes", volumes, element_count(&self.shape)?)?;
        if self.depth.filter > 1 {
            return invalid("windows of several slices cannot be written");
        }
        self.launch(stream, false, first, images.into(), volumes)
    }

    /// The volumes have been checked.
    fn launch<T: Float>(
        &self,
        stream: &Stream,
        is_gathering: bool,
        first: usize,
        from: View<T>,
        to: &mut DeviceBuffer<T>,
    ) -> Result {
        let length @ 1.. = element_count(&[if is_gathering { to.len() } else { from.len() }])?
        else {
            return Ok(());
        };
        let image = element_count(&self.batch_shape(1))?;
        if !length.is_multiple_of(image) {
            return invalid(format!("{length} elements are not whole images of {image}"));
        }
        element_count(&[first.saturating_add(length / image)])?;
        let ([volumes, channels, depth, height, width], axis) = (self.shape, self.depth);
        let bytes = height * width * size_of::<T>();
        let unit = [WIDEST_ACCESS, 4].into_iter().find(|&unit| bytes.is_multiple_of(unit));
        let unit = unit.unwrap_or(size_of::<T>());
        let units = length * size_of::<T>() / unit;
        let slices = Slices {
            is_gathering: is_gathering.into(),
            length: narrow(units),
            first_image: narrow(first),
            volumes: narrow(volumes),
            depth: narrow(depth),
            stride: narrow(axis.stride),
            dilation: narrow(axis.dilation),
            padding: axis.padding as u32,
            plane: Divisor::of(bytes / unit),
            taps: Divisor::of(axis.filter),
            channels: Divisor::of(channels),
            windows: Divisor::of(axis.output),
        };
        let kernel = SLICES.named(stream, &format!("slices_b{}", 8 * unit))?;
        let launch = stream.launch(&kernel, grid_for(units, 1)).arg(from.span()).arg(to);
        // SAFETY: the launch has the images' length, and the kernel checks each slice against the
        // volumes' shape. Both sides are aligned for the widest access, and a unit divides a plane.
        Ok(unsafe { launch.arg(slices).enqueue() }?)
    }
}
