//! Convolution of every rank, resizing, pooling, dropout and sampling. The self-test judges their sums.

mod answers;
mod refusals;

use hip_nn::hip_rs::Stream;

fn stream(target: &str) -> Stream {
    hip_sim::device(target).unwrap().create_stream().unwrap()
}
