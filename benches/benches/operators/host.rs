//! What the host spends, on the host's clock.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use criterion::Throughput;
use hip_nn::Unary;
use hip_rs::{CodeObjects, Module};

use crate::bench::Bench;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (stream, x, mut y) = (bench.stream.clone(), bench.random(&[1])?, bench.random(&[1])?);
    let mut launch = |calls: u64| -> Result<Duration> {
        let start = Instant::now();
        (0..calls).try_for_each(|_| Unary::Relu.forward_into(&stream, &x, &mut y))?;
        stream.synchronize()?;
        Ok(start.elapsed())
    };
    launch(1)?;
    bench.add("host", "an operator on one element", Throughput::Elements(1), |bencher| {
        bencher.iter_custom(|calls| launch(calls).expect("it worked before"));
    });

    let shipped = hip_kernels::modules().into_iter().find(|module| module.name() == "unary");
    let images = CodeObjects::from_static(shipped.context("no module is called unary")?.images());
    // SAFETY: they are our own code objects.
    let load = || unsafe { Module::load(stream.device(), &images) };
    load()?;
    bench.add("host", "loading and unloading a module", Throughput::Elements(1), |bencher| {
        bencher.iter(|| load().expect("it worked before"));
    });
    Ok(())
}
