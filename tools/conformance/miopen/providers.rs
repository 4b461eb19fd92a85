//! hip-nn's convolutions on MIOpen, against our own kernels.

use std::sync::Mutex;

use anyhow::{Result, ensure};
use hip_nn::{Conv2d, ConvTranspose2d, Fusion, Provider, Tensor, Tuning};
use hip_rs::Stream;
use miopen_rs::Handle;

use crate::Cases;
use crate::data::expect_close;

/// The shapes of the suite's plain 3x3 convolution, whose kernels MIOpen then compiles only once.
const INPUT: [usize; 4] = [2, 4, 7, 6];
const WEIGHTS: [usize; 4] = [8, 4, 3, 3];
const OUTPUT: [usize; 4] = [2, 8, 7, 6];
const CONV: Conv2d = Conv2d::new().padding([1, 1]);

/// What hip-nn fuses into its own kernel, it must add after MIOpen's.
fn both_providers_agree(handle: &mut Handle) -> Result<String> {
    let stream = handle.stream();
    let random = |shape: &[usize], seed| Tensor::<f32>::randn(stream, shape, seed);
    let (x, w) = (random(&INPUT, 1)?, random(&WEIGHTS, 2)?);
    let (bias, residual) = (random(&WEIGHTS[..1], 3)?, random(&OUTPUT, 4)?);
    let [ours, theirs] = [Provider::Builtin, Provider::Miopen].map(|provider| {
        let plan = CONV.provider(provider).plan(stream, x.shape(), w.shape())?;
        let fusion = Fusion::new().bias(&bias).residual(&residual).relu();
        plan.forward_fused(stream, &x, &w, fusion)?.to_vec(stream)
    });
    let (ours, theirs) = (ours?, theirs?);
    ensure!(
        ours.contains(&0.0) && ours.iter().any(|&value| value > 0.0),
        "no ReLU shows in {ours:?}"
    );
    ensure!(
        ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-5),
        "{theirs:?}, not {ours:?}"
    );
    Ok(String::new())
}

/// The results of the three directions, each written over NaNs.
fn train(stream: &Stream, conv: Conv2d, weights: [usize; 4]) -> Result<[Tensor<f32>; 3]> {
    let plan = conv.plan(stream, &INPUT, &weights)?;
    let shapes = [&INPUT, &weights, plan.output_shape()];
    let [x, w, dy] = shapes.map(|shape| Tensor::randn(stream, shape, 1));
    let (x, w, dy) = (x?, w?, dy?);
    let [dx, dw, y] = shapes.map(|shape| Tensor::full(stream, shape, f32::NAN));
    let (mut dx, mut dw, mut y) = (dx?, dw?, y?);
    plan.forward_into(stream, &x, &w, None, &mut y)?;
    plan.backward_data_into(stream, &w, &dy, &mut dx)?;
    plan.backward_weights_into(stream, &x, &dy, &mut dw)?;
    Ok([y, dx, dw])
}

fn expect_same(stream: &Stream, name: &str, tensors: [&Tensor<f32>; 2]) -> Result<()> {
    let [found, ours] = tensors.map(|tensor| {
        tensor.to_vec(stream).map(|values| Vec::from_iter(values.into_iter().map(f64::from)))
    });
    expect_close::<f32>(name, &found?, &ours?)
}

fn trains_as_ours_do(stream: &Stream, conv: Conv2d, weights: [usize; 4]) -> Result<()> {
    let ours = conv.provider(Provider::Builtin).tuning(Tuning::Off);
    let (found, ours) = (train(stream, conv, weights)?, train(stream, ours, weights)?);
    let mut pairs = ["y", "dx", "dw"].into_iter().zip(found.iter().zip(&ours));
    pairs.try_for_each(|(name, (found, ours))| expect_same(stream, name, [found, ours]))
}

fn transposed_with_a_bias(handle: &mut Handle) -> Result<String> {
    let stream = handle.stream();
    let random = |shape: &[usize]| Tensor::<f32>::randn(stream, shape, 1);
    let (x, w, bias) = (random(&OUTPUT)?, random(&WEIGHTS)?, random(&WEIGHTS[1..2])?);
    let [theirs, ours] = [Provider::Miopen, Provider::Builtin].map(|provider| {
        let conv = ConvTranspose2d::new().padding([1, 1]).provider(provider);
        conv.plan(stream, &OUTPUT, &WEIGHTS)?.forward(stream, &x, &w, Some(&bias))
    });
    expect_same(stream, "y", [&theirs?, &ours?]).map(|()| String::new())
}

struct Recorder(Mutex<Vec<String>>);

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// Simulated times are chance, so this tells which solutions passed the checks and were timed.
fn tuning(handle: &mut Handle) -> Result<String> {
    static RECORDER: Recorder = Recorder(Mutex::new(Vec::new()));
    log::set_logger(&RECORDER).map_err(anyhow::Error::msg)?;
    log::set_max_level(log::LevelFilter::Debug);
    // These windows tile the input. At padding, MIOpen and our kernels may treat infinities differently.
    let conv = Conv2d::new().stride([1, 2]).tuning(Tuning::On);
    trains_as_ours_do(handle.stream(), conv, [8, 4, 1, 2])?;

    let records = RECORDER.0.lock().unwrap().clone();
    let id = |record: &'_ String| {
        Some(record.strip_prefix("timed MIOpen's solution ")?.split(' ').next()?.to_owned())
    };
    let timed = Vec::from_iter(records.iter().filter_map(id));
    let is_gfx8 = handle.stream().device().target().major() == 8;
    let gemm_solutions: &[&str] = if is_gfx8 { &[] } else { &["91", "97", "102"] };
    let notable = Vec::from_iter(records.iter().filter(|record| record.contains("MIOpen's")));
    ensure!(timed == gemm_solutions, "it timed {timed:?}: {notable:?}");
    Ok(timed.join(" "))
}

pub fn add(cases: &mut Cases) {
    cases.add("hip-nn: a bias, a residual and a ReLU", both_providers_agree);
    cases.add("hip-nn: each direction on MIOpen", |handle| {
        trains_as_ours_do(handle.stream(), CONV.provider(Provider::Miopen), WEIGHTS)
            .map(|()| String::new())
    });
    cases.add("hip-nn: transposed, with a bias", transposed_with_a_bias);
    cases.add("hip-nn: tuning checks and times MIOpen", tuning);
}
