//! `cargo xtask conformance blas`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use rayon::prelude::*;

use super::programs::{Programs, command};
use crate::releases::{Release, Runtime};

const SERIES: &str = "7.2";
/// How the stand-in's line for a kernel starts.
const RAN: &str = "hsa-stand-in: ran ";
const ROCBLAS: &str = "rocBLAS";
const HIPBLASLT: &str = "hipBLASLt";

/// A library on a GPU, and the matrix instructions that its kernels must be seen to execute.
struct Trial {
    target: &'static str,
    library: &'static str,
    instructions: &'static [&'static str],
    types: &'static [&'static str],
}

const ALL_TYPES: &[&str] = &["F16", "Bf16", "F32"];
/// Some libraries' f32 kernels for RDNA have waves of 64, which the simulator does not run there.
const HALF_TYPES: &[&str] = &["F16", "Bf16"];

const WMMA: &[&str] = &["v_wmma_f32_16x16x16_f16", "v_wmma_f32_16x16x16_bf16"];
const CDNA1: &[&str] =
    &["v_mfma_f32_16x16x16f16", "v_mfma_f32_16x16x8bf16", "v_mfma_f32_16x16x4f32"];
const CDNA2: &[&str] =
    &["v_mfma_f32_16x16x16f16", "v_mfma_f32_16x16x16bf16_1k", "v_mfma_f32_16x16x4f32"];
const CDNA3: &[&str] =
    &["v_mfma_f32_16x16x16_f16", "v_mfma_f32_16x16x16_bf16", "v_mfma_f32_16x16x4_f32"];

const TRIALS: [Trial; 7] = [
    Trial { target: "gfx908", library: ROCBLAS, instructions: CDNA1, types: ALL_TYPES },
    Trial { target: "gfx90a", library: ROCBLAS, instructions: CDNA2, types: ALL_TYPES },
    Trial { target: "gfx942", library: ROCBLAS, instructions: CDNA3, types: ALL_TYPES },
    Trial { target: "gfx1100", library: ROCBLAS, instructions: WMMA, types: ALL_TYPES },
    Trial { target: "gfx1151", library: ROCBLAS, instructions: WMMA, types: HALF_TYPES },
    // For gfx12, rocBLAS has only plain kernels. AMD's fast ones are in hipBLASLt.
    Trial { target: "gfx1201", library: ROCBLAS, instructions: &[], types: ALL_TYPES },
    Trial { target: "gfx1201", library: HIPBLASLT, instructions: WMMA, types: HALF_TYPES },
];

#[derive(Args)]
pub struct Arguments {
    /// The GPUs to simulate. By default, all.
    #[arg(long, num_args = 1.., value_parser = targets())]
    target: Vec<String>,
    /// How many of a library's solutions to run for each type and layout.
    #[arg(long, default_value_t = 16)]
    solutions: usize,
}

fn targets() -> Vec<&'static str> {
    BTreeSet::from_iter(TRIALS.iter().map(|trial| trial.target)).into_iter().collect()
}

pub fn run(Arguments { target: targets, solutions }: &Arguments) -> Result<()> {
    let programs = Programs::unoptimised()?;
    let is_wanted = |name: &str| targets.is_empty() || targets.iter().any(|target| target == name);
    let trials = Vec::from_iter(TRIALS.iter().filter(|trial| is_wanted(trial.target)));
    let release = Release::of_series(SERIES)?;
    let mut runtime = release.miopen_runtime()?;
    if trials.iter().any(|trial| trial.library == HIPBLASLT) {
        runtime = release.with_hipblaslt(runtime)?;
    }
    let outcomes: Vec<_> =
        trials.par_iter().map(|trial| trial.run(&programs, &runtime, *solutions)).collect();
    for (Trial { target, library, .. }, outcome) in trials.iter().zip(&outcomes) {
        match outcome {
            Ok(summary) => println!("{target:9}{library:11}{summary}"),
            Err(error) => println!("{target:9}{library:11}FAILED: {error:#}"),
        }
    }
    println!("\nOn {}.\nThe GPUs were simulated: no Radeon took part.", runtime.packages);
    ensure!(outcomes.iter().all(Result::is_ok), "some products failed");
    Ok(())
}

impl Trial {
    fn run(&self, programs: &Programs, runtime: &Runtime, solutions: usize) -> Result<String> {
        let mut suite = command(&runtime.launcher(&programs.stand_in())?, &programs.blas_suite());
        suite
            .args([self.library, "--solutions", &solutions.to_string(), "--only"])
            .args(self.types);
        suite.env("HSA_STAND_IN_GPUS", self.target).env("HSA_STAND_IN_LENIENT", "1");
        suite.envs(hipblaslt_kernels(runtime).map(|path| ("HIPBLASLT_TENSILE_LIBPATH", path)));
        let output = suite.env("HSA_STAND_IN_TRACE", "2").output()?;
        let log = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{}\n{}", output.status, last_words(&log));

        let instructions = matrix_instructions(&log);
        let missed = self.instructions.iter().find(|name| !instructions.contains(**name));
        ensure!(missed.is_none(), "no kernel executed {}", missed.unwrap_or(&""));
        let products: usize =
            String::from_utf8(output.stdout)?.trim().parse().context("no count")?;
        let instructions = match Vec::from_iter(instructions).join(", ") {
            list if list.is_empty() => "no matrix instruction".into(),
            list => list,
        };
        Ok(format!("{products} products are right, with {instructions}"))
    }
}

fn hipblaslt_kernels(runtime: &Runtime) -> Option<PathBuf> {
    let mut candidates = runtime.folders().iter().map(|folder| folder.join("hipblaslt/library"));
    candidates.find(|folder| folder.is_dir())
}

/// The matrix instructions that the stand-in's trace says were executed.
fn matrix_instructions(log: &str) -> BTreeSet<&str> {
    let opcodes = log.lines().filter_map(|line| Some(line.strip_prefix(RAN)?.rsplit_once(": ")?.1));
    let is_matrix = |name: &&str| name.starts_with("v_wmma_") || name.starts_with("v_mfma_");
    opcodes.flat_map(str::split_whitespace).filter(is_matrix).collect()
}

/// The end of the log, without the trace.
fn last_words(log: &str) -> String {
    const LINES: usize = 8;
    let is_trace = |line: &&str| line.starts_with(RAN) || line.starts_with("hsa-stand-in: copied");
    let lines = Vec::from_iter(log.lines().filter(|line| !is_trace(line)));
    lines[lines.len().saturating_sub(LINES)..].join("\n")
}
