//! Checks and times the PTX twins of our kernels beside cuDNN and cuBLAS, on an NVIDIA GPU.

mod compare;
mod cudnn;
mod direction;
mod gemm;
mod report;
mod shapes;
mod sweep;
mod timer;
mod values;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use hip_files::Draft;
use hip_nn::half::f16;
use hip_nn::safetensors::Reader;

use crate::compare::Case;
use crate::cudnn::Cudnn;
use crate::direction::Direction;
use crate::gemm::{Cublas, Product};
use crate::report::Report;
use crate::shapes::Layer;
use crate::sweep::Clock;
use crate::timer::Timer;
use crate::values::Value;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    /// A plain CSV file, in UTF-8 and with commas, whose first line names the columns
    /// name,n,c,h,w,k,r,s,pad_h,pad_w,stride_h,stride_w,dil_h,dil_w,groups
    #[arg(required_unless_present = "products")]
    shapes: Option<PathBuf>,
    /// Compare matrix products with cuBLAS's. The file's columns are
    /// name,batch,m,n,k,transpose_a,transpose_b, and the last two hold 0 or 1
    #[arg(long, value_name = "FILE", conflicts_with_all = ["f16", "list"])]
    products: Option<PathBuf>,
    /// Take only the rows whose name starts with one of these
    #[arg(long, value_name = "PREFIX", value_delimiter = ',')]
    only: Vec<String>,
    /// Replace every row's batch size
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    batch: Option<u32>,
    /// What to compute for each row
    #[arg(long, value_delimiter = ',', default_value = "forward")]
    direction: Vec<Direction>,
    /// Use f16 tensors
    #[arg(long)]
    f16: bool,
    /// Also compare a product of two 4096 by 4096 matrices with cuBLAS's
    #[arg(long, conflicts_with_all = ["f16", "sweep"])]
    gemm: bool,
    /// Write the times to this file, for plot.py
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Check the results, and time nothing
    #[arg(long, conflicts_with_all = ["sweep", "csv"])]
    check: bool,
    /// Leave cuDNN out, and give as CSV the time of every kernel that can run each row
    #[arg(long)]
    sweep: bool,
    /// Sweep on a simulated card, such as gfx803, and give the timing model's estimates. This needs no GPU
    #[arg(long, value_name = "TARGET", requires = "sweep", conflicts_with = "tensors")]
    estimate: Option<String>,
    /// Sweep on these tensors instead of random ones. activations.py writes such a file
    #[arg(long, value_name = "FILE", requires = "sweep")]
    tensors: Option<PathBuf>,
    /// Print the chosen rows as CSV, for pytorch.py, and use no GPU
    #[arg(long, conflicts_with_all = ["sweep", "csv", "check", "gemm"])]
    list: bool,
}

fn main() -> Result<()> {
    let mut arguments = Arguments::parse();
    arguments.direction.sort();
    arguments.direction.dedup();
    let mut layers = arguments.shapes.as_deref().map_or(Ok(Vec::new()), shapes::read)?;
    let mut products = arguments.products.as_deref().map_or(Ok(Vec::new()), shapes::read_rows)?;
    products.extend(arguments.gemm.then(|| Product::square(4096)));
    for prefix in &arguments.only {
        let is_used = layers.iter().any(|layer| layer.name.starts_with(prefix));
        ensure!(is_used, "no row's name starts with '{prefix}'");
    }
    if !arguments.only.is_empty() {
        layers.retain(|layer| arguments.only.iter().any(|prefix| layer.name.starts_with(prefix)));
    }
    ensure!(layers.len() + products.len() > 0, "the file has no rows");
    if let Some(batch) = arguments.batch {
        layers.iter_mut().for_each(|layer| layer.conv.input[0] = batch as usize);
    }
    if arguments.list {
        return shapes::write(&layers, io::stdout());
    }
    let run = if arguments.f16 { run::<f16> } else { run::<f32> };
    run(&arguments, &layers, &products)
}

fn run<T: Value>(arguments: &Arguments, layers: &[Layer], products: &[Product]) -> Result<()> {
    let device = match &arguments.estimate {
        Some(target) => hip_sim::Options::new().estimate_only().device(target)?,
        None => hip_cuda::device()?,
    };
    let stream = &device.create_stream()?;
    let create = |path: &PathBuf| {
        Draft::new(path).with_context(|| format!("cannot write {}", path.display()))
    };
    let csv = arguments.csv.as_ref().map(create).transpose()?;
    if arguments.sweep {
        let tensors = arguments.tensors.as_ref().map(Reader::open).transpose()?;
        let sweep = |output: &mut dyn Write| {
            let clock = match arguments.estimate {
                Some(_) => Clock::Model(stream.clone()),
                None => Clock::Gpu(Timer::new(stream)?),
            };
            sweep::sweep_all::<T>(
                (stream, clock),
                (layers, &arguments.direction),
                products,
                tensors.as_ref(),
                output,
            )
        };
        return match csv {
            Some(mut draft) => {
                sweep(&mut draft)?;
                draft.commit().context("cannot write the times")
            }
            None => sweep(&mut io::stdout()),
        };
    }

    let mut cudnn = Cudnn::new(stream)?;
    let mut timer = (!arguments.check).then(|| Timer::new(stream)).transpose()?;
    let mut setting = format!("cuDNN {}, {}", cudnn.version(), T::KERNEL_TYPE);
    if let Some(batch) = layers.first().map(|layer| layer.conv.input[0])
        && layers.iter().all(|layer| layer.conv.input[0] == batch)
    {
        setting += &format!(", batch {batch}");
    }
    let mut report = Report::begin(stream.device().name(), setting, timer.is_some(), csv);
    for (conv, names) in shapes::distinct(layers) {
        let case = match Case::<T>::new(stream, conv) {
            Ok(case) => case,
            Err(error) => {
                report.fail(&names, "", &error);
                continue;
            }
        };
        for &direction in &arguments.direction {
            match case.compare(direction, &mut cudnn, timer.as_mut()) {
                Ok(outcome) => report.add(&names, direction.name(), conv.products(), &outcome)?,
                Err(error) => report.fail(&names, direction.name(), &error),
            }
        }
    }
    if !products.is_empty() {
        let cublas = Cublas::new(stream)?;
        for product in products {
            match product.compare(&cublas, timer.as_mut()) {
                Ok(outcome) => {
                    report.add(&[&product.name], "product", product.multiply_adds(), &outcome)?
                }
                Err(error) => report.fail(&[&product.name], "product", &error),
            }
        }
    }
    report.finish()
}
