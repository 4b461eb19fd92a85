//! Products of matrices and of vectors.

use hip_nn::hip_rs::Stream;
use hip_nn::{Binary, DataType, Gemm, Reduce, SharedTensor, Tensor};

use super::elementwise::{binary, broadcast_shape};
use super::layout::{concatenate, view};
use super::typed;
use crate::backend::failure::{Outcome, refuse};
use crate::backend::{HipTensor, types};

/// A product of integers holds at most so many terms at once, or one for each result.
const TERMS_AT_ONCE: usize = 1 << 22;

pub fn matmul(a: HipTensor, b: HipTensor) -> HipTensor {
    typed!(Float, |stream, a, b| Gemm::new().forward(stream, a, b, None))
}

/// `x` with its leading axes joined, so that one large product serves them all.
fn as_rows(stream: &Stream, x: &SharedTensor) -> Outcome<SharedTensor> {
    let (&last, leading) = x.shape().split_last().expect("Burn's tensors have an axis");
    Ok(x.reshape(stream, &[leading.iter().product(), last])?)
}

pub fn linear(x: HipTensor, weights: HipTensor, bias: Option<HipTensor>) -> HipTensor {
    let mut shape = x.dims().to_vec();
    let rows = x.map(|stream, x| as_rows(stream, &x));
    typed!(Float, |stream, rows, weights; bias| {
        let product = Gemm::new().forward(stream, rows, weights, bias)?;
        shape.pop();
        shape.push(product.shape()[1]);
        product.reshape(&shape)
    })
}

pub fn linear_weight_gradient(x: HipTensor, slopes: HipTensor) -> HipTensor {
    let [x, slopes] = [x, slopes].map(|each| each.map(|stream, each| as_rows(stream, &each)));
    typed!(Float, |stream, x, slopes| Gemm::new().transpose_a().forward(stream, x, slopes, None))
}

/// `hip-nn` has no kernel for this, so it is a sum of broadcast products.
pub fn integer_matmul(a: HipTensor, b: HipTensor) -> HipTensor {
    a.map(|stream, given| {
        let (a, b) = (given.cast(stream, DataType::I64)?, b.take()?.cast(stream, DataType::I64)?);
        let rank = a.shape().len();
        let depth = a.shape()[rank - 1];
        if b.shape().len() != rank || b.shape()[rank - 2] != depth {
            refuse!("{:?} and {:?} cannot be multiplied as matrices", a.shape(), b.shape());
        }
        // Both become [.., rows, depth, columns].
        let (a, b, axis) = (a.unsqueezed(rank)?, b.unsqueezed(rank - 2)?, rank - 1);
        let mut shape = broadcast_shape(a.shape(), b.shape())?.to_vec();
        shape.remove(axis);
        let mut sums = Tensor::<i64>::zeros(stream, &shape)?;
        let step = (TERMS_AT_ONCE / sums.len().max(1)).max(1);
        for start in (0..depth).step_by(step) {
            let part = |side: &SharedTensor| side.narrow(axis, start, step.min(depth - start));
            let terms = part(&a)?.binary(stream, Binary::Mul, &part(&b)?)?;
            let more = Reduce::Sum.forward(stream, terms.get::<i64>()?, &[axis])?;
            Binary::Add.forward_in_place(stream, &mut sums, &more)?;
        }
        types::cast(stream, sums.into(), given.data_type())
    })
}

pub fn cross(a: HipTensor, b: HipTensor, axis: usize) -> HipTensor {
    let part = |x: &HipTensor, at: usize| view(x.clone(), |x| x.narrow(axis, at % 3, 1));
    let product = |i: usize, j: usize| binary(part(&a, i), Binary::Mul, part(&b, j));
    let component =
        |at: usize| binary(product(at + 1, at + 2), Binary::Sub, product(at + 2, at + 1));
    concatenate((0..3).map(component).collect(), axis)
}
