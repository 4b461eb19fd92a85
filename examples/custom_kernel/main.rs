//! Runs a kernel that `build.rs` compiled from `kernels/rms_norm.hip`, and checks it on the CPU.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use hip_examples::{ChosenDevice, DeviceChoice, exit_code, say};
use hip_rs::{CodeObjects, LaunchConfig, Module};

static KERNELS: CodeObjects = hip_rs::include_kernels!("rms_norm");

hip_rs::kernel! {
    struct RmsNorm(x: &[f32], weights: &[f32], y: &mut [f32], columns: u32, epsilon: f32);
}

const ROWS: u32 = 64;
const COLUMNS: u32 = 1000;
const EPSILON: f32 = 1e-5;
/// Each result has been through about twenty roundings.
const TOLERANCE: f64 = 10.0 * f32::EPSILON as f64;

/// Builds, loads, runs and checks a kernel of its own: RMS normalisation.
#[derive(Parser)]
#[command(name = "custom_kernel")]
struct Arguments {
    /// auto, a GPU's number, or sim:<target> (such as sim:gfx803)
    #[arg(long, default_value = "auto")]
    device: DeviceChoice,
}

fn main() -> ExitCode {
    exit_code(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<()> {
    ensure!(
        !matches!(arguments.device, DeviceChoice::Cuda),
        "this kernel has no NVIDIA twin: choose an AMD GPU or a simulated one"
    );
    let ChosenDevice { device, notice } = arguments.device.open()?;
    notice.iter().for_each(say);
    say(format_args!("device         {}", device.name()));

    // SAFETY: our own build script made these objects.
    let module = unsafe { Module::load(&device, &KERNELS) }?;
    let rms_norm = RmsNorm::new(&module, "rms_norm")?;
    say(format_args!("kernel         rms_norm, built for {}", module.target()));

    let mut random = fastrand::Rng::with_seed(0);
    let mut values = |count| Vec::from_iter((0..count).map(|_| random.f32() * 4.0 - 2.0));
    let (x, weights) = (values(ROWS * COLUMNS), values(COLUMNS));

    let stream = device.create_stream()?;
    let (input, scales) = (stream.upload(&x)?, stream.upload(&weights)?);
    let mut y = stream.zeros(x.len())?;
    let config = LaunchConfig::new([ROWS, 1, 1], [256, 1, 1]);
    // SAFETY: each workgroup touches one row of `x` and of `y`, and a weight for each column.
    unsafe { rms_norm.launch(&stream, config, &input, &scales, &mut y, COLUMNS, EPSILON) }?;

    let mut worst = 0.0_f64;
    for (index, (found, wanted)) in
        stream.download(&y)?.iter().zip(on_cpu(&x, &weights)).enumerate()
    {
        let error = (f64::from(*found) - wanted).abs() / wanted.abs().max(f64::MIN_POSITIVE);
        ensure!(error <= TOLERANCE, "element {index} is {found}, and the CPU gives {wanted}");
        worst = worst.max(error);
    }
    say(format_args!("check          {ROWS} x {COLUMNS} values match the CPU's, to {worst:.1e}"));
    notice.iter().for_each(say);
    Ok(())
}

fn on_cpu(x: &[f32], weights: &[f32]) -> impl Iterator<Item = f64> {
    x.chunks(weights.len()).flat_map(move |row| {
        let squares: f64 = row.iter().map(|&x| f64::from(x).powi(2)).sum();
        let root = (squares / row.len() as f64 + f64::from(EPSILON)).sqrt();
        row.iter().zip(weights).map(move |(&x, &weight)| f64::from(x) / root * f64::from(weight))
    })
}
