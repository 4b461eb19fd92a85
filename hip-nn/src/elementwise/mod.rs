//! Functions of one or two elements. The tables in `hip-kernels` declare them.

mod binary;
mod choose;
mod compare;
mod formula;
mod scalar;
mod unary;

pub use binary::Binary;
pub use compare::Compare;
pub use formula::Formula;
use hip_kernels::elementwise::Input;
use hip_kernels::{Shape, broadcast_shape};
pub use scalar::Scalar;
pub use unary::Unary;

use crate::{Element, Tensor};

fn broadcast<'a, T: Element>(
    a: &'a Tensor<T>,
    b: &'a Tensor<T>,
) -> hip_kernels::Result<(Shape, [Input<'a, T>; 2])> {
    let shape = broadcast_shape(a.shape(), b.shape())?;
    let operands = [a.view().broadcast(&shape)?.into(), b.view().broadcast(&shape)?.into()];
    Ok((shape, operands))
}
