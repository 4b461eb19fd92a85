//! Operators that take indices, that order or scan an axis, and the losses.

mod deferred;
mod limits;
mod special_values;

use hip_nn::hip_rs::Stream;
use hip_nn::{Element, Tensor};

fn stream_on(target: &str) -> Stream {
    hip_sim::device(target).unwrap().create_stream().unwrap()
}

fn list<T: Element>(stream: &Stream, values: &[T]) -> Tensor<T> {
    Tensor::from_slice(stream, values, &[values.len()]).unwrap()
}
