//! Checks and times the PTX twins of our convolution kernels beside cuDNN, on an NVIDIA GPU.

mod compare;
mod cudnn;
mod shapes;
mod sweep;
mod timer;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use hip_nn::half::f16;
use hip_nn_reference::Number;
use hip_rs::Stream;

use crate::compare::Outcome;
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
    /// Check the results, and time nothing
    #[arg(long, conflicts_with = "sweep")]
    check: bool,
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
    if arguments.f16 {
        run::<f16>(&arguments, &stream, &layers)
    } else {
        run::<f32>(&arguments, &stream, &layers)
    }
}

fn run<T>(arguments: &Arguments, stream: &Stream, layers: &[Layer]) -> Result<()>
where
    T: hip_nn::Float + hip_kernels::Float + Number,
{
    let mut timer = Timer::new(stream)?;
    if !arguments.sweep {
        return compare_all::<T>(stream, (!arguments.check).then_some(&mut timer), layers);
    }
    sweep::sweep_all::<T>(stream, &mut timer, layers)
}

fn compare_all<T: hip_nn::Float + Number>(
    stream: &Stream,
    mut timer: Option<&mut Timer>,
    layers: &[Layer],
) -> Result<()> {
    let mut cudnn = Cudnn::new(stream)?;
    println!("{}, cuDNN {}", stream.device().name(), cudnn.version());
    if timer.is_some() {
        println!("None of these is a Radeon's time.");
        println!(
            "{:24} {:>9} {:>7} {:>9} {:>6}  {:18} {:9}  our kernel",
            "layer", "ours, us", "TFLOP/s", "cuDNN, us", "speed", "cuDNN's best", "deviation"
        );
    }
    let (mut failures, mut speeds) = (0, Vec::new());
    for Layer { name, conv } in layers {
        match compare::compare::<T>(stream, &mut cudnn, timer.as_deref_mut(), conv) {
            Ok(Outcome { kernel, race: None }) => println!("{name:24} right  {kernel}"),
            Ok(Outcome { kernel, race: Some(race) }) => {
                let speed = race.cudnn_seconds / race.our_seconds;
                speeds.push(speed);
                println!(
                    "{name:24} {:9.1} {:7.1} {:9.1} {speed:6.2}  {:18} {:9.1e}  {kernel}",
                    race.our_seconds * 1e6,
                    2e-12 * conv.products() as f64 / race.our_seconds,
                    race.cudnn_seconds * 1e6,
                    race.cudnn_plan,
                    race.cudnn_deviation,
                );
            }
            Err(error) => {
                failures += 1;
                println!("{name:24} FAILED: {error:#}");
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} layers failed", layers.len());
    println!("All {} right.", layers.len());
    if let Some(slowest) = speeds.iter().copied().reduce(f64::min) {
        let mean = geometric_mean(&speeds);
        println!("Speed beside cuDNN: geometric mean {mean:.3}, lowest {slowest:.2}.");
    }
    Ok(())
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
