//! Times Burn programs through the in-process server, on the wall clock, with each result read back.

mod models;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use burn::nn::loss::CrossEntropyLossConfig;
use burn::optim::{AdamConfig, GradientsParams, ModuleOptimizer, SgdConfig};
use burn::prelude::*;
use burn::tensor::{DType, Distribution};
use clap::Parser;
use hip_examples::{DeviceChoice, exit_code, say, say_aside};

use crate::models::{Classifier, Digits, Encoder, ResNet18};

const SAMPLES: usize = 5;
const SAMPLE_TIME: Duration = Duration::from_millis(200);
const IMAGES: [usize; 4] = [32, 3, 224, 224];

/// Times Burn programs on a GPU.
#[derive(Parser)]
struct Arguments {
    /// Time only the rows whose names hold this.
    #[arg(default_value = "")]
    filter: String,
    /// auto, a GPU's number, sim:<target> or cuda.
    #[arg(long, default_value = "0")]
    device: DeviceChoice,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

type Work = Box<dyn FnMut() -> Result<()>>;
type Row = (&'static str, fn(&Device) -> Work);

const ROWS: &[Row] = &[
    ("ResNet-18 step with SGD, batch 32", |on| {
        training(ResNet18::new, SgdConfig::new().init(), IMAGES, on)
    }),
    ("ResNet-18 step with Adam, batch 32", |on| {
        training(ResNet18::new, AdamConfig::new().init(), IMAGES, on)
    }),
    ("ResNet-18 inference, batch 32", |on| inference(ResNet18::new(on), IMAGES, on)),
    ("ResNet-18 inference, batch 1", |on| inference(ResNet18::new(on), [1, 3, 224, 224], on)),
    ("MNIST step with Adam, batch 50", |on| {
        training(Digits::new, AdamConfig::new().init(), [50, 1, 28, 28], on)
    }),
    ("encoder step with Adam, 32x128 tokens", |on| {
        training(Encoder::new, AdamConfig::new().init(), [32, 128, Encoder::WIDTH], on)
    }),
    ("encoder inference, 32x128 tokens", |on| {
        inference(Encoder::new(on), [32, 128, Encoder::WIDTH], on)
    }),
    ("one addition and its read", |on| additions(1, on)),
    ("100 additions and one read", |on| additions(100, on)),
    ("uploading 19 MB", upload_floats),
    ("uploading those images as bytes", upload_bytes),
];

fn main() -> ExitCode {
    exit_code(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<()> {
    let gpu = arguments.device.open()?;
    gpu.notice.iter().for_each(say_aside);
    let device = hip_burn::device(&gpu.device)?;
    say(format_args!("{:40} {:>10} {:>12}", gpu.device.name(), "median, ms", "first, ms"));
    for (name, prepare) in ROWS.iter().filter(|row| row.0.contains(&arguments.filter)) {
        let mut work = prepare(&device);
        let first = sample(&mut work, Duration::ZERO, &device)?;
        let samples = (0..SAMPLES).map(|_| sample(&mut work, SAMPLE_TIME, &device));
        let mut samples = samples.collect::<Result<Vec<_>>>()?;
        samples.sort_by(f64::total_cmp);
        say(format_args!("{name:40} {:10.3} {first:12.1}", samples[SAMPLES / 2]));
    }
    Ok(())
}

/// The milliseconds of one run of `work`, which is repeated for at least `time`.
fn sample(work: &mut Work, time: Duration, device: &Device) -> Result<f64> {
    let (start, mut runs) = (Instant::now(), 0);
    while runs == 0 || start.elapsed() < time {
        work()?;
        runs += 1;
    }
    device.sync()?;
    Ok(start.elapsed().as_secs_f64() * 1e3 / f64::from(runs))
}

fn read<const D: usize>(result: Tensor<D>) -> Result<()> {
    std::hint::black_box(result.try_into_data()?);
    Ok(())
}

fn inference<const D: usize>(
    model: impl Classifier<D> + 'static,
    shape: [usize; D],
    on: &Device,
) -> Work {
    let batch = Tensor::random(shape, Distribution::Default, on);
    Box::new(move || read(model.logits(batch.clone())))
}

fn training<const D: usize, M: Classifier<D> + 'static>(
    new: fn(&Device) -> M,
    mut optimizer: ModuleOptimizer,
    shape: [usize; D],
    on: &Device,
) -> Work {
    let on = &on.clone().autodiff();
    let (mut model, loss) = (Some(new(on)), CrossEntropyLossConfig::new().init(on));
    let batch = Tensor::random(shape, Distribution::Default, on);
    let labels = Tensor::<1, Int>::zeros([shape[0]], on);
    Box::new(move || {
        let before = model.take().expect("each step puts it back");
        let loss = loss.forward(before.logits(batch.clone()), labels.clone());
        let gradients = GradientsParams::from_grads(loss.backward(), &before);
        model = Some(optimizer.step(1e-3, before, gradients));
        read(loss)
    })
}

fn additions(count: usize, on: &Device) -> Work {
    let x = Tensor::<1>::ones([16], on);
    Box::new(move || read((0..count).fold(x.clone(), |sum, _| sum + x.clone())))
}

fn upload_bytes(on: &Device) -> Work {
    let (pixels, on) = (vec![1u8; IMAGES.iter().product()], on.clone());
    Box::new(move || {
        let bytes =
            Tensor::<4, Int>::from_data(TensorData::new(pixels.clone(), IMAGES), (&on, DType::U8));
        read((bytes.float() / 255).slice([0..1, 0..1, 0..1, 0..1]))
    })
}

fn upload_floats(on: &Device) -> Work {
    let (pixels, on) = (vec![1.0f32; IMAGES.iter().product()], on.clone());
    Box::new(move || read(Tensor::<1>::from_floats(&pixels[..], &on).narrow(0, 0, 1)))
}
