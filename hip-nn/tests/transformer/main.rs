//! Norms, rotary embeddings, the KV cache and attention. The self-test checks their sums on seeded shapes.

mod attention;
mod graphs;
mod matrix_attention;
mod memory;
mod norms;
mod refusals;

use hip_nn::hip_rs::Stream;
use hip_nn::{Float, Tensor};
use hip_nn_reference::Number;

const NAN: f64 = f64::NAN;
const INF: f64 = f64::INFINITY;
/// A processor for each build whose attention has matrix instructions.
const MATRIX_TARGETS: [&str; 6] = ["gfx1100", "gfx1151", "gfx1201", "gfx908", "gfx90a", "gfx942"];

fn stream(target: &str) -> Stream {
    hip_sim::device(target).unwrap().create_stream().unwrap()
}

fn tensor<T: Float + Number>(stream: &Stream, values: &[f64], shape: &[usize]) -> Tensor<T> {
    let values = Vec::from_iter(values.iter().copied().map(T::nearest));
    Tensor::from_slice(stream, &values, shape).unwrap()
}

/// The expected values have four decimals.
#[track_caller]
fn assert_near<T: Float + Number>(stream: &Stream, found: &Tensor<T>, expected: &[f64]) {
    let found = Vec::<f64>::from_iter(found.to_vec(stream).unwrap().into_iter().map(Into::into));
    let agrees = |(a, b): (&f64, &f64)| match b.is_finite() {
        true => (a - b).abs() <= 1e-4 + (T::ROUNDING + 1e-6) * b.abs(),
        false => a == b || (a.is_nan() && b.is_nan()),
    };
    let all_agree = found.len() == expected.len() && found.iter().zip(expected).all(agrees);
    assert!(all_agree, "{}: {found:?}, not {expected:?}", stream.device());
}

/// Makes a test of each function for every float type, on the simulator and on an NVIDIA GPU.
macro_rules! on_every_device {
    ($($check:ident),+) => {$(
        mod $check {
            use hip_nn::half::{bf16, f16};

            fn check(stream: &hip_nn::hip_rs::Stream) -> hip_nn::Result<()> {
                super::$check::<f32>(stream)?;
                super::$check::<f16>(stream)?;
                super::$check::<bf16>(stream)
            }

            #[test]
            fn simulated() -> hip_nn::Result<()> {
                let mut targets = ["gfx803"].into_iter().chain(crate::MATRIX_TARGETS);
                targets.try_for_each(|target| check(&crate::stream(target)))
            }

            #[test]
            #[ignore = "needs an NVIDIA GPU"]
            fn nvidia() -> hip_nn::Result<()> {
                check(&hip_cuda::device().unwrap().create_stream()?)
            }
        }
    )+};
}
use on_every_device;
