//! `cargo xtask conformance timing`: the timing model beside AMD's published times, and our
//! products beside rocBLAS's in that model.

mod published;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use hip_sim_isa::{Chip, Processor};
use rayon::prelude::*;

use self::published::{Measured, Product};
use super::programs::{Programs, command};
use crate::releases::{Release, Runtime};

const SERIES: &str = "7.2";
/// The model's figures are fitted to the first of these, and never to the second.
const FITTED: &[&str] = &["NN"];
const UNSEEN: &[&str] = &["NT", "TN"];
/// Past this the model has become worse. The aim is 0.2.
const MOST_MEDIAN_ERROR: f64 = 0.25;
/// Of a compute unit of those chips.
const OPERATIONS_A_CYCLE: f64 = 128.0;
const LARGE_SIDE: u64 = 4096;

/// The GPUs on which AMD measured. The tables name neither the cards nor their clocks.
const CHIPS: [(&str, Chip); 3] = [
    ("gfx803", Chip { compute_units: 64, clock_mhz: 1000, gigabytes_a_second: 512 }),
    ("gfx906", Chip { compute_units: 64, clock_mhz: 1300, gigabytes_a_second: 1024 }),
    ("gfx1030", Chip { compute_units: 80, clock_mhz: 2250, gigabytes_a_second: 512 }),
];
const COMPARED: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];

#[derive(Args)]
pub struct Arguments {
    /// The GPUs to simulate. By default, all.
    #[arg(long, num_args = 1.., value_parser = COMPARED)]
    target: Vec<String>,
    /// How many sizes to take from each table of times, from all over it.
    #[arg(long, default_value_t = 60)]
    sizes: usize,
    /// Print each size's times.
    #[arg(long)]
    each: bool,
}

/// The kernels that one product launched, each with its estimated nanoseconds.
type Launches = Vec<(String, f64)>;

struct Estimator {
    programs: Programs,
    runtime: Runtime,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let runtime = Release::of_series(SERIES)?.miopen_runtime()?;
    let estimator = Estimator { programs: Programs::unoptimised()?, runtime };
    let is_wanted = |name: &str| {
        arguments.target.is_empty() || arguments.target.iter().any(|target| target == name)
    };
    let mut worst: f64 = 0.0;
    for (target, chip) in CHIPS.into_iter().filter(|(target, _)| is_wanted(target)) {
        estimator.check(target, chip, FITTED, arguments)?;
        worst = worst.max(estimator.check(target, chip, UNSEEN, arguments)?);
    }
    for target in COMPARED.into_iter().filter(|target| is_wanted(target)) {
        estimator.compare(target)?;
    }
    println!(
        "\nOn {}.\nAll but AMD's times are estimates: no Radeon took part.",
        estimator.runtime.packages
    );
    ensure!(worst <= MOST_MEDIAN_ERROR, "the model is off by {:.0}%", 100.0 * worst);
    Ok(())
}

impl Estimator {
    /// Gives the median of the relative errors.
    fn check(
        &self,
        target: &str,
        chip: Chip,
        layouts: &[&'static str],
        arguments: &Arguments,
    ) -> Result<f64> {
        let peak = OPERATIONS_A_CYCLE * f64::from(chip.compute_units * chip.clock_mhz) / 1000.0;
        let mut chosen = Vec::new();
        for layout in layouts {
            let all = published::read(&self.tables()?, target, layout, peak)?;
            let step = all.len().div_ceil(arguments.sizes.max(1)).max(1);
            chosen.extend(all.into_iter().step_by(step));
        }
        let estimates = self.estimate(
            "rocBLAS",
            target,
            chip,
            &Vec::from_iter(chosen.iter().map(|each| each.product)),
        )?;
        let (mut errors, mut errors_at_peak) = (Vec::new(), Vec::new());
        for (Measured { product, nanoseconds, kernel }, launches) in chosen.iter().zip(estimates) {
            if !launches.iter().any(|(name, _)| name.starts_with(kernel)) {
                continue;
            }
            let estimate = total(&launches);
            if arguments.each {
                println!(
                    "{target} {} {kernel}: {nanoseconds:.0} ns measured, {estimate:.0} estimated",
                    product.name()
                );
            }
            errors.push((estimate / nanoseconds - 1.0).abs());
            errors_at_peak.push((product.operations() / peak / nanoseconds - 1.0).abs());
        }
        ensure!(!errors.is_empty(), "rocBLAS ran none of the measured kernels for {target}");
        let [median, high] = [50, 90].map(|percent| percentile(&mut errors, percent));
        println!(
            "{target:8}{:6}{:4} sizes: the median error is {:.0}%, and nine in ten are within {:.0}%. \
             The peak rate alone would be off by {:.0}%.",
            layouts.join(" "),
            errors.len(),
            100.0 * median,
            100.0 * high,
            100.0 * percentile(&mut errors_at_peak, 50)
        );
        Ok(median)
    }

    fn compare(&self, target: &str) -> Result<()> {
        let chip = Chip::of(processor(target)?);
        for layout in [FITTED, UNSEEN].concat() {
            let product = Product { layout, lengths: [LARGE_SIDE; 3] };
            let speed = |library| {
                anyhow::Ok(
                    product.operations()
                        / total(&self.estimate(library, target, chip, &[product])?[0])
                        / 1000.0,
                )
            };
            let (ours, theirs) = rayon::join(|| speed("hip-nn"), || speed("rocBLAS"));
            let (ours, theirs) = (ours?, theirs?);
            println!(
                "{target:8}{}: an estimated {ours:.1} TFLOP/s, and rocBLAS {theirs:.1}: {:.2} times",
                product.name(),
                ours / theirs
            );
        }
        Ok(())
    }

    fn tables(&self) -> Result<PathBuf> {
        let mut folders = self.runtime.folders().iter().map(|each| each.join("rocblas/5/library"));
        folders.find(|folder| folder.is_dir()).context("rocBLAS has no kernels")
    }

    fn estimate(
        &self,
        library: &str,
        target: &str,
        chip: Chip,
        products: &[Product],
    ) -> Result<Vec<Launches>> {
        let in_one_process = |products: &[Product]| {
            let mut suite = command(
                &self.runtime.launcher(&self.programs.stand_in())?,
                &self.programs.blas_suite(),
            );
            suite.args([library, "--sizes"]).args(products.iter().map(|product| product.name()));
            suite.env(
                "HSA_STAND_IN_ESTIMATE",
                format!("{},{},{}", chip.compute_units, chip.clock_mhz, chip.gigabytes_a_second),
            );
            let output = suite.env("HSA_STAND_IN_GPUS", target).output()?;
            let log = String::from_utf8_lossy(&output.stderr);
            ensure!(
                output.status.success(),
                "{}: {}",
                output.status,
                log.lines().last().unwrap_or("")
            );
            log.split_terminator("multiplied\n").map(launches_in).collect::<Result<Vec<_>>>()
        };
        let each = products.len().div_ceil(rayon::current_num_threads()).max(1);
        Ok(products.par_chunks(each).map(in_one_process).collect::<Result<Vec<_>>>()?.concat())
    }
}

fn processor(target: &str) -> Result<Processor> {
    Processor::named(target).with_context(|| format!("{target} is not simulated"))
}

/// Leaves out HIP's own kernels, with which a library sets itself up.
fn launches_in(log: &str) -> Result<Launches> {
    let lines = log.lines().filter_map(|line| {
        line.strip_prefix("hsa-stand-in: estimated ")?.strip_suffix(" ns")?.rsplit_once(": ")
    });
    lines
        .filter(|(name, _)| !name.starts_with("__amd_rocclr"))
        .map(|(name, time)| Ok((name.into(), time.parse()?)))
        .collect()
}

fn total(launches: &Launches) -> f64 {
    launches.iter().map(|(_, nanoseconds)| nanoseconds).sum()
}

fn percentile(values: &mut [f64], percent: usize) -> f64 {
    *values.select_nth_unstable_by(values.len() * percent / 100, f64::total_cmp).1
}
