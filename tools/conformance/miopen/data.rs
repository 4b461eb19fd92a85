//! Tensors on the device, beside their exact values in NCHW order.

use anyhow::{Result, ensure};
use hip_nn_reference::layers::{index, positions};
use hip_nn_reference::{Number, seeded};
use hip_rs::{DeviceBuffer, Stream};
use miopen_rs::{Element, Layout};

pub trait Value: Element + Number {}
impl<T: Element + Number> Value for T {}

pub struct Tensor<T> {
    pub buffer: DeviceBuffer<T>,
    shape: [usize; 4],
    layout: Layout,
    stream: Stream,
}

impl<T: Value> Tensor<T> {
    /// The values are rounded to `T`.
    pub fn new(stream: &Stream, shape: [usize; 4], layout: Layout, values: &[f64]) -> Result<Self> {
        let mut stored = vec![T::nearest(0.0); values.len()];
        places(shape, layout).zip(values).for_each(|(at, &value)| stored[at] = T::nearest(value));
        Ok(Self { buffer: stream.upload(&stored)?, shape, layout, stream: stream.clone() })
    }

    /// With its exact values, from -1 to 1.
    pub fn random(
        stream: &Stream,
        shape: [usize; 4],
        layout: Layout,
        seed: u64,
    ) -> Result<(Self, Vec<f64>)> {
        let values: Vec<f64> =
            seeded::<T>(shape.iter().product(), seed).into_iter().map(T::into).collect();
        Ok((Self::new(stream, shape, layout, &values)?, values))
    }

    /// Full of a value that no result is near. NaN would survive MIOpen's multiplying it by 0.
    pub fn blank(stream: &Stream, shape: [usize; 4], layout: Layout) -> Result<Self> {
        Self::new(stream, shape, layout, &vec![BLANK; shape.iter().product()])
    }

    pub fn values(&self) -> Result<Vec<f64>> {
        let stored = self.stream.download(&self.buffer)?;
        Ok(places(self.shape, self.layout).map(|at| stored[at].into()).collect())
    }

    pub fn expect(&self, name: &str, exact: &[f64]) -> Result<()> {
        expect_close::<T>(name, &self.values()?, exact)
    }
}

pub const BLANK: f64 = 512.0;

/// Where each NCHW position is stored.
fn places(shape: [usize; 4], layout: Layout) -> impl Iterator<Item = usize> {
    let [batch, channels, height, width] = shape;
    positions(shape).map(move |[image, channel, y, x]| match layout {
        Layout::Nhwc => index([batch, height, width, channels], [image, y, x, channel]),
        _ => index(shape, [image, channel, y, x]),
    })
}

/// Allows four roundings to `T`, and a hundred to `f32`, of the largest value.
pub fn expect_close<T: Number>(name: &str, found: &[f64], exact: &[f64]) -> Result<()> {
    ensure!(found.len() == exact.len(), "{name} has {} values, not {}", found.len(), exact.len());
    let largest = exact.iter().fold(0.0, |largest, value| value.abs().max(largest));
    let allowed = (4.0 * T::ROUNDING + 100.0 * f32::ROUNDING) * largest;
    for (at, (found, exact)) in found.iter().zip(exact).enumerate() {
        ensure!((found - exact).abs() <= allowed, "{name}[{at}] is {found}, not {exact}");
    }
    Ok(())
}
