//! The way in which a product runs.

use hip_kernels::View;
use hip_kernels::gemm::{self, Way};
use hip_rs::{DeviceBuffer, Stream};

use super::sums::GemmSums;
use crate::error::Failure;
use crate::plans::{self, Plan, Task};
use crate::{Float, Tuning, tuning};

impl Plan for Way {
    fn held_bytes(&self) -> Option<usize> {
        Some(0)
    }
}

/// The best known way to make `product`, whose output has elements.
pub(super) fn way<T: Float>(
    stream: &Stream,
    product: &gemm::Gemm<T>,
    tuning: Tuning,
) -> Result<Way, Failure> {
    let task = Task::Product(product.problem(), product.stored_shapes());
    Ok(*plans::find_or_make(stream, task, tuning, || choose(stream, product, tuning))?.0)
}

fn choose<T: Float>(
    stream: &Stream,
    product: &gemm::Gemm<T>,
    tuning: Tuning,
) -> Result<Way, Failure> {
    let (problem, [a, b]) = (product.problem(), product.stored_shapes());
    let (ways, is_transposed) = (problem.ways(stream.device())?, problem.is_transposed());
    let (operands, output) = ([&a[..], &b[..]], product.output_shape());
    let sums = GemmSums { operands, is_transposed, is_misaligned: problem.is_misaligned(), output };
    let prepare = |place: usize| {
        let way = ways[place];
        Ok(move |[a, b]: [&DeviceBuffer<T>; 2], result: &mut DeviceBuffer<T>| {
            let operands = [View::dense(a, operands[0])?, View::dense(b, operands[1])?];
            Ok(gemm::Gemm::new(stream, operands, is_transposed, None)?.run(stream, way, result)?)
        })
    };
    Ok(ways[tuning::choose(stream, tuning, &sums, &ways, prepare)?.0])
}
