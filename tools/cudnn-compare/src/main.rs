//! Checks and times the PTX twins of our convolution kernels beside cuDNN, on an NVIDIA GPU.

mod compare;
mod cudnn;
mod shapes;
mod sweep;
mod timer;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use hip_nn::half::f16;
use hip_nn_reference::Number;
use hip_rs::Stream;

use crate::cudnn::Cudnn;
use crate::shapes::Layer;
use crate::timer::Timer;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    /// A CSV file with the columns
    /// name,n,c,h,w,k,r,s,pad_h,pad_w,stride_h,stride_w,dil_h,dil_w,groups
    shapes: PathBuf,
    /// Take only the rows whose name starts with this
    #[arg(long, value_name = "PREFIX", default_value = "")]
    only: String,
    /// Replace every row's batch size
    #[arg(long)]
    batch: Option<usize>,
    /// Use f16 tensors
    #[arg(long)]
    f16: bool,
    /// Leave cuDNN out, and print as CSV the time of every kernel that can run each row
    #[arg(long)]
    sweep: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut layers = shapes::read(&arguments.shapes)?;
    layers.retain(|layer| layer.name.starts_with(&arguments.only));
    ensure!(!layers.is_empty(), "no row's name starts with '{}'", arguments.only);
    for layer in &mut layers {
        layer.conv.input[0] = arguments.batch.unwrap_or(layer.conv.input[0]);
    }

    let stream = hip_cuda::device()?.create_stream()?;
    let run = match (arguments.sweep, arguments.f16) {
        (false, false) => compare_all::<f32>,
        (false, true) => compare_all::<f16>,
        (true, false) => sweep_all::<f32>,
        (true, true) => sweep_all::<f16>,
    };
    run(&stream, &mut Timer::new(&stream)?, &layers)
}

fn sweep_all<T: hip_kernels::Element + Number>(
    stream: &Stream,
    timer: &mut Timer,
    layers: &[Layer],
) -> Result<()> {
    println!("{}", sweep::HEADER);
    layers.iter().try_for_each(|layer| {
        sweep::sweep::<T>(stream, timer, layer).with_context(|| layer.name.clone())
    })
}

fn compare_all<T: hip_nn::Element + Number>(
    stream: &Stream,
    timer: &mut Timer,
    layers: &[Layer],
) -> Result<()> {
    let cudnn = Cudnn::new(stream)?;
    println!(
        "{}, cuDNN {}. None of these is a Radeon's time.",
        stream.device().name(),
        cudnn.version()
    );
    println!(
        "{:24} {:>9} {:>7} {:>9} {:>6}  {:18} our kernel",
        "layer", "ours, us", "TFLOP/s", "cuDNN, us", "speed", "cuDNN's best"
    );
    let mut speeds = Vec::new();
    for Layer { name, conv } in layers {
        match compare::compare::<T>(stream, &cudnn, timer, conv) {
            Ok(outcome) => {
                let speed = outcome.cudnn_seconds / outcome.our_seconds;
                speeds.push(speed);
                println!(
                    "{name:24} {:9.1} {:7.1} {:9.1} {speed:6.2}  {:18} {}",
                    outcome.our_seconds * 1e6,
                    2e-12 * conv.products() as f64 / outcome.our_seconds,
                    outcome.cudnn_seconds * 1e6,
                    outcome.algorithm,
                    outcome.kernel
                );
            }
            Err(error) => println!("{name:24} FAILED: {error:#}"),
        }
    }
    let (right, all) = (speeds.len(), layers.len());
    ensure!(right == all, "{} of {all} layers failed", all - right);
    let mean = (speeds.iter().map(|speed| speed.ln()).sum::<f64>() / all as f64).exp();
    let slowest = speeds.iter().copied().fold(f64::INFINITY, f64::min);
    println!("All {all} right. Speed beside cuDNN: geometric mean {mean:.3}, lowest {slowest:.2}.");
    Ok(())
}
