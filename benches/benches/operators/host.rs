//! What the host spends, on the host's clock.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use criterion::Throughput;
use hip_nn::{
    Attention, Binary, Embedding, Gemm, LayerNorm, Reduce, SharedTensor, Softmax, Tensor, Unary,
};
use hip_rs::{CodeObjects, DeviceBuffer, LaunchConfig, Module};

use crate::bench::Bench;

/// Few enough that the driver's queue takes them all, so that the host never waits for the GPU.
const CALLS_AT_ONCE: u64 = 200;

/// The words of `unary_floats`'s last argument. If all are 0 it has no elements, and touches no memory.
const SETTINGS: usize = 41;

type Call<'a> = &'a dyn Fn() -> Result<()>;
type Operator<'a> = &'a dyn Fn() -> hip_nn::Result<Tensor<f32>>;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (s, x) = (&bench.stream.clone(), &bench.random(&[4, 8])?);
    let (row, shared) = (&bench.random(&[8])?, &SharedTensor::from(x.copy(s)?));
    let tokens = &Tensor::<i64>::arange(s, 0, 4, 1)?;
    let operators: &[(&str, Operator)] = &[
        ("relu", &|| Unary::Relu.forward(s, x)),
        ("adding a row", &|| Binary::Add.forward(s, x, row)),
        ("adding a scalar", &|| Binary::Add.forward_scalar(s, x, 1)),
        ("relu of a shared tensor", &|| shared.clone().unary(s, Unary::Relu)?.into_tensor(s)),
        ("copying a view", &|| x.transposed(0, 1)?.copy(s)),
        ("sum", &|| Reduce::Sum.forward(s, x, &[1])),
        ("softmax", &|| Softmax::new(1).forward(s, x)),
        ("layer norm", &|| LayerNorm::new().forward(s, x, Some(row), Some(row))),
        ("embedding", &|| Embedding::new().forward(s, x, tokens)),
        ("attention", &|| Attention::new().causal().forward(s, x, x, x, None)),
        ("product", &|| Gemm::new().transpose_b().forward(s, x, x, None)),
    ];
    let shipped = hip_kernels::modules().into_iter().find(|module| module.name() == "unary");
    let images = CodeObjects::from_static(shipped.context("no module is called unary")?.images());
    // SAFETY: they are our own code objects.
    let load = || unsafe { Module::load(s.device(), &images) };
    let (kernel, nothing) = (load()?.function("unary_floats")?, || None::<&mut DeviceBuffer<f32>>);
    let bare_launch = &|| {
        let launch =
            s.launch(&kernel, LaunchConfig::new([1; 3], [256, 1, 1])).arg(nothing()).arg(nothing());
        // SAFETY: the kernel has no elements.
        Ok(unsafe { launch.arg([0u32; SETTINGS]).enqueue() }?)
    };

    time_beyond(bench, "a bare launch", [bare_launch, &|| Ok(())])?;
    for (name, operator) in operators {
        let name = format!("{name}, beyond a bare launch");
        time_beyond(bench, &name, [&|| Ok(operator().map(drop)?), bare_launch])?;
    }
    bench.add("host", "loading and unloading a module", Throughput::Elements(1), |bencher| {
        bencher.iter(|| load().expect("it worked before"));
    });
    Ok(())
}

/// Times what the first call takes beyond the second. They take turns, since the driver's time drifts. An
/// operator's time includes the allocation of its result, and its release.
fn time_beyond(bench: &mut Bench, name: &str, [call, baseline]: [Call; 2]) -> Result<()> {
    let stream = bench.stream.clone();
    let batch = |call: Call, calls: u64| -> Result<Duration> {
        let start = Instant::now();
        (0..calls).try_for_each(|_| call())?;
        let spent = start.elapsed();
        Ok(stream.synchronize().map(|()| spent)?)
    };
    let time = |calls: u64| -> Result<Duration> {
        let (mut spent, mut spared) = (Duration::ZERO, Duration::ZERO);
        for done in (0..calls).step_by(CALLS_AT_ONCE as usize) {
            spent += batch(call, CALLS_AT_ONCE.min(calls - done))?;
            spared += batch(baseline, CALLS_AT_ONCE.min(calls - done))?;
        }
        // Criterion refuses a time of 0, which noise could give.
        Ok(spent.saturating_sub(spared).max(Duration::from_nanos(calls)))
    };
    time(1)?;
    bench.add("host", name, Throughput::Elements(1), |bencher| {
        bencher.iter_custom(|calls| time(calls).expect("it worked before"));
    });
    Ok(())
}
