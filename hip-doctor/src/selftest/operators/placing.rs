//! Operands that are views, with NaN in the gaps between their elements.

use anyhow::Result;
use hip_nn::{Tensor, View};

use super::trial::{Trial, Value};

/// How a tensor lies in a larger one.
#[derive(Clone, Copy, Debug)]
pub struct Placing {
    /// Two axes that have changed places in memory.
    swapped: [usize; 2],
    /// Where each row starts, and how far apart its elements are.
    first: usize,
    step: usize,
    is_reversed: bool,
}

impl Placing {
    pub const DENSE: Self = Self { swapped: [0; 2], first: 0, step: 1, is_reversed: false };

    /// Any placing of a tensor of `rank` axes.
    pub fn any(trial: &mut Trial, rank: usize) -> Self {
        let random = &mut trial.random;
        Self {
            swapped: [random.usize(..rank), random.usize(..rank)],
            first: random.usize(..=4),
            step: random.usize(1..=2),
            is_reversed: random.usize(..6) == 0,
        }
    }

    /// Heads as they lie in a fused projection, where they allow wide loads.
    pub const PROJECTED: Self = Self { swapped: [1, 2], first: 4, ..Self::DENSE };

    pub fn of<T: Value>(self, trial: &Trial, tensor: &Tensor<T>) -> Result<Placed<T>> {
        let stored = tensor.transposed(self.swapped[0], self.swapped[1])?;
        let stored = stored.flipped(self.reversed_axes())?;
        let (mut shape, last) = (stored.shape().to_vec(), stored.shape().len() - 1);
        shape[last] = self.first + shape[last] * self.step;
        let mut whole = trial.poisoned(&shape)?;
        whole.view_mut().slice(last, self.first.., self.step)?.assign(&trial.stream, &stored)?;
        Ok(Placed { whole, placing: self })
    }

    fn reversed_axes(self) -> &'static [usize] {
        if self.is_reversed { &[0] } else { &[] }
    }
}

/// A copy of a tensor, within a larger one.
pub struct Placed<T: Value> {
    whole: Tensor<T>,
    placing: Placing,
}

impl<T: Value> Placed<T> {
    pub fn view(&self) -> Result<View<'_, T>> {
        let Placing { swapped: [a, b], first, step, .. } = self.placing;
        let stored = self.whole.slice(self.whole.shape().len() - 1, first.., step)?;
        Ok(stored.flipped(self.placing.reversed_axes())?.transposed(a, b)?)
    }
}
