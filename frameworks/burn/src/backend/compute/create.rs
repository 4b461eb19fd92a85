//! New tensors: constant or random.

use burn_backend::{DType, Distribution, Scalar, Shape};
use hip_nn::hip_rs::Stream;
use hip_nn::{Binary, Compare, DataType, Formula, SharedTensor, Tensor, dispatch};

use crate::backend::failure::{Outcome, refuse};
use crate::backend::queue::Queue;
use crate::backend::{HipDevice, HipTensor, types};

pub fn full(shape: Shape, value: Scalar, device: &HipDevice, dtype: impl Into<DType>) -> HipTensor {
    HipTensor::create(device, |_, stream| {
        dispatch!(types::data_type(dtype)?, T: Element => {
            Ok(SharedTensor::from(Tensor::full(stream, &shape, types::element::<T>(value))?))
        })
    })
}

pub fn random(
    shape: Shape,
    distribution: Distribution,
    device: &HipDevice,
    dtype: impl Into<DType>,
) -> HipTensor {
    let dtype = dtype.into();
    HipTensor::create(device, |queue, stream| {
        let (to, draw) = (types::data_type(dtype)?, Draw { queue, stream, shape: &shape });
        let drawn = match distribution {
            Distribution::Bernoulli(chance) if (0.0..=1.0).contains(&chance) => {
                Compare::Less.holds_scalar(stream, &draw.unit()?, chance)?.into()
            }
            Distribution::Normal(mean, deviation) if deviation.is_finite() => {
                let normal = Tensor::<f32>::randn(stream, &shape, queue.next_seed())?;
                draw.scaled(normal, deviation, mean)?.evaluate(stream)?
            }
            Distribution::Default if to.is_float() => draw.floats(0.0, 1.0, dtype)?,
            Distribution::Default => draw.bits()?,
            Distribution::Uniform(low, high) if to.is_float() && low <= high => {
                draw.floats(low, high, dtype)?
            }
            Distribution::Uniform(low, high) if (low as i64) < high as i64 => {
                draw.integers(low as i64, high as i64)?
            }
            _ => refuse!("{distribution:?} is not a distribution of {to}"),
        };
        types::cast(stream, drawn, to)
    })
}

struct Draw<'a> {
    queue: &'a Queue,
    stream: &'a Stream,
    shape: &'a [usize],
}

impl Draw<'_> {
    fn unit(&self) -> hip_nn::Result<Tensor<f32>> {
        Tensor::rand(self.stream, self.shape, self.queue.next_seed())
    }

    fn scaled(&self, x: Tensor<f32>, factor: f64, offset: f64) -> hip_nn::Result<Formula> {
        Formula::from(SharedTensor::from(x))
            .binary_scalar(self.stream, Binary::Mul, factor)?
            .binary_scalar(self.stream, Binary::Add, offset)
    }

    fn floats(&self, low: f64, high: f64, dtype: DType) -> Outcome<SharedTensor> {
        // Rounding must not reach `high`, which the range leaves out.
        let limits = dtype.finfo().expect("the type is a float");
        let top = (high - (high.abs() * limits.epsilon).max(limits.min_positive)).max(low);
        let spread = self.scaled(self.unit()?, high - low, low)?;
        Ok(spread.binary_scalar(self.stream, Binary::Minimum, top)?.evaluate(self.stream)?)
    }

    /// 64 of them. One float has too few to reach every integer of a wide range.
    fn bits(&self) -> Outcome<SharedTensor> {
        const BITS: u32 = 16;
        let some = || {
            let scaled = self.scaled(self.unit()?, f64::from(1 << BITS), 0.0)?;
            scaled.evaluate(self.stream)?.cast(self.stream, DataType::I64)
        };
        let mut drawn = some()?;
        for _ in 1..i64::BITS / BITS {
            drawn = drawn.binary_scalar(self.stream, Binary::ShiftLeft, BITS)?;
            drawn = drawn.binary(self.stream, Binary::Or, &some()?)?;
        }
        Ok(drawn)
    }

    fn integers(&self, low: i64, high: i64) -> Outcome<SharedTensor> {
        let Some(count) = high.checked_sub(low) else {
            refuse!("a range of random integers can hold at most {} values", i64::MAX);
        };
        let offsets = self.bits()?.binary_scalar(self.stream, Binary::Remainder, count)?;
        Ok(offsets.binary_scalar(self.stream, Binary::Add, low)?)
    }
}
