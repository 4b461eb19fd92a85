//! What the host spends, on the host's clock.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use criterion::Throughput;
use hip_nn::{Binary, Gemm, Reduce, SharedTensor, Softmax, Tensor, Unary};
use hip_rs::{CodeObjects, Module, Stream};

use crate::bench::Bench;

/// Few enough that the driver's queue takes them all, so that the host never waits for the GPU.
const CALLS_AT_ONCE: u64 = 200;

type Operator<'a> = &'a dyn Fn() -> hip_nn::Result<Tensor<f32>>;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (s, x) = (&bench.stream.clone(), &bench.random(&[4, 8])?);
    let (row, shared) = (&bench.random(&[8])?, &SharedTensor::from(x.copy(s)?));
    let operators: &[(&str, Operator)] = &[
        ("relu", &|| Unary::Relu.forward(s, x)),
        ("adding a row", &|| Binary::Add.forward(s, x, row)),
        ("adding a scalar", &|| Binary::Add.forward_scalar(s, x, 1)),
        ("relu of a shared tensor", &|| shared.clone().unary(s, Unary::Relu)?.into_tensor(s)),
        ("copying a view", &|| x.transposed(0, 1)?.copy(s)),
        ("sum", &|| Reduce::Sum.forward(s, x, &[1])),
        ("softmax", &|| Softmax::new(1).forward(s, x)),
        ("product", &|| Gemm::new().transpose_b().forward(s, x, x, None)),
    ];
    for (name, operator) in operators {
        queue(s, *operator, 1)?;
        bench.add("host", name, Throughput::Elements(1), |bencher| {
            bencher.iter_custom(|calls| queue(s, *operator, calls).expect("it worked before"));
        });
    }

    let shipped = hip_kernels::modules().into_iter().find(|module| module.name() == "unary");
    let images = CodeObjects::from_static(shipped.context("no module is called unary")?.images());
    // SAFETY: they are our own code objects.
    let load = || unsafe { Module::load(s.device(), &images) };
    load()?;
    bench.add("host", "loading and unloading a module", Throughput::Elements(1), |bencher| {
        bencher.iter(|| load().expect("it worked before"));
    });
    Ok(())
}

/// The time that the calls take, with the allocation of each result, its release and the driver's launch.
fn queue(stream: &Stream, operator: Operator, calls: u64) -> Result<Duration> {
    let mut spent = Duration::ZERO;
    for done in (0..calls).step_by(CALLS_AT_ONCE as usize) {
        let start = Instant::now();
        (0..CALLS_AT_ONCE.min(calls - done)).try_for_each(|_| operator().map(drop))?;
        spent += start.elapsed();
        stream.synchronize()?;
    }
    Ok(spent)
}
