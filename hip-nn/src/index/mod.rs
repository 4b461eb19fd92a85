//! Operators that take indices from data.

mod embedding;
mod gather;
mod scatter;
mod shorthand;

pub use embedding::Embedding;
pub use gather::Gather;
use hip_kernels::index::{self, Caller};
pub use scatter::Scatter;

use crate::{Integer, Tensor};

/// What a gather's or a scatter's indices mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Meaning {
    addressing: index::Addressing,
    wraps: bool,
}

impl Meaning {
    const fn new(addressing: index::Addressing) -> Self {
        Self { addressing, wraps: false }
    }

    fn of<I: Integer>(
        self,
        indices: &Tensor<I>,
        caller: Caller,
    ) -> (index::Addressing, index::Indices<'_, I>) {
        let indices = index::Indices::new(indices.view(), caller);
        (self.addressing, index::Indices { wraps: self.wraps, ..indices })
    }
}
