//! Reading and writing by index.

use burn_backend::tensor::IndexingUpdateOp;
use hip_nn::{Combine, Embedding, Gather, Scatter, dispatch};

use super::{typed, with_indices};
use crate::backend::HipTensor;

pub fn gather(x: HipTensor, how: Gather, indices: HipTensor) -> HipTensor {
    typed!(Element, |stream, x| {
        let indices = indices.take()?;
        with_indices!(indices => how.forward(stream, x, indices))
    })
}

pub fn scatter(
    x: HipTensor,
    how: Scatter,
    [indices, source]: [HipTensor; 2],
    update: IndexingUpdateOp,
) -> HipTensor {
    let combine = match update {
        IndexingUpdateOp::Assign => None,
        IndexingUpdateOp::Add => Some(Combine::Sum),
        IndexingUpdateOp::Mul => Some(Combine::Product),
        IndexingUpdateOp::Min => Some(Combine::Min),
        IndexingUpdateOp::Max => Some(Combine::Max),
    };
    x.map(|stream, mut x| {
        let (indices, source) = (indices.take()?, source.take()?);
        dispatch!(x.data_type(), T: Element => {
            let (source, target) = (source.get::<T>()?, x.make_mut::<T>(stream)?);
            with_indices!(indices => match combine {
                Some(combine) => how.combine_in_place(stream, combine, target, indices, source),
                None => how.forward_in_place(stream, target, indices, source),
            })
        })?;
        Ok(x)
    })
}

pub fn embed(table: HipTensor, tokens: HipTensor) -> HipTensor {
    typed!(Float, |stream, table| {
        let tokens = tokens.take()?;
        with_indices!(tokens => Embedding::new().forward(stream, table, tokens))
    })
}

pub fn embedding_gradient(table: &HipTensor, tokens: HipTensor, slopes: HipTensor) -> HipTensor {
    typed!(Float, |stream, slopes| {
        let tokens = tokens.take()?;
        with_indices!(tokens => Embedding::new().backward(stream, table.dims()[0], tokens, slopes))
    })
}
