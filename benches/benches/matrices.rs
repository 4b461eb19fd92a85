//! The simulator's counts for large matrix products on each build with matrix instructions, and their
//! targets. No figure here is a measured time. `docs/kernel-report.md` has the method.

use anyhow::{Context, Result, ensure};
use hip_kernels::gemm::Gemm;
use hip_kernels::{Float, View};
use hip_nn::half::{bf16, f16};
use hip_sim::{Options, Report};

const TARGETS: [&str; 6] = ["gfx1100", "gfx1151", "gfx1201", "gfx908", "gfx90a", "gfx942"];
/// A product's rows, columns and terms.
const SIDE: usize = 4096;
/// Every workgroup of a product does the same, so one is simulated.
const TILE: usize = 128;

/// In percent.
const LEAST_MATRIX_CYCLES: f64 = 70.0;
const MOST_CONFLICTS: f64 = 5.0;

/// The report on one tile of the kernel that a product of `SIDE` gets.
fn report<T: Float>(target: &str, is_transposed: [bool; 2]) -> Result<Report> {
    let device = Options::new().reports(true).device(target)?;
    let stream = device.create_stream()?;
    let zeros = stream.zeros::<T>(SIDE * SIDE)?;
    let product = |lines: usize| {
        let view = |is_deep: bool| {
            let shape = if is_deep { [lines, SIDE] } else { [SIDE, lines] };
            anyhow::Ok(View::dense(zeros.slice(..lines * SIDE)?, &shape)?)
        };
        let operands = [view(!is_transposed[0])?, view(is_transposed[1])?];
        anyhow::Ok(Gemm::new(&stream, operands, is_transposed, None)?)
    };
    let planned = product(SIDE)?.problem().ways(&device)?[0].to_string();
    let tile = product(TILE)?;
    let way = tile.problem().ways(&device)?.into_iter().find(|way| way.to_string() == planned);
    let way = way.with_context(|| format!("{planned} cannot make one tile"))?;
    tile.run(&stream, way, &mut stream.zeros(TILE * TILE)?)?;
    let reports = hip_sim::take_reports(&device)?;
    reports.into_iter().find(|it| it.kernel().starts_with("gemm")).context("no product ran")
}

/// Prints a row for each pair of transposes, and returns the targets that they miss.
fn tabulate<T: Float>(target: &str) -> Result<Vec<String>> {
    let mut missed = Vec::new();
    for is_transposed in [[false, false], [false, true], [true, false], [true, true]] {
        let report = report::<T>(target, is_transposed)?;
        let percent = |part: u64, whole: u64| 100.0 * part as f64 / whole as f64;
        let matrix = percent(report.matrix_cycles(), report.issue_cycles());
        let conflicts = percent(report.lds_conflict_cycles(), report.lds_cycles());
        let name = format!("{target:8} {:22}", report.kernel());
        println!(
            "{name} {:5} {:6} {:5} {matrix:6.1}% {conflicts:8.1}%",
            report.vgpr_count(),
            report.lds_size(),
            report.waves_per_simd(),
        );
        if !(matrix >= LEAST_MATRIX_CYCLES && conflicts <= MOST_CONFLICTS) {
            missed.push(name);
        }
    }
    Ok(missed)
}

fn main() -> Result<()> {
    println!("Simulated counts for products of {SIDE}x{SIDE} matrices.");
    println!("{:31} VGPRs    LDS waves  matrix conflicts", "");
    let mut missed = Vec::new();
    for target in TARGETS {
        missed.extend(tabulate::<f16>(target)?);
        if hip_benches::is_measuring() {
            missed.extend(tabulate::<bf16>(target)?);
        }
        if hip_benches::is_measuring() && target.starts_with("gfx9") {
            missed.extend(tabulate::<f32>(target)?);
        }
    }
    ensure!(
        missed.is_empty(),
        "these have under {LEAST_MATRIX_CYCLES}% of matrix cycles, or over {MOST_CONFLICTS}% of \
         conflicts:\n{}",
        missed.join("\n")
    );
    println!("The targets are met.");
    Ok(())
}
