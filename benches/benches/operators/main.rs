//! The operators' speed on the device that `HIP_RS_BENCH_DEVICE` names, as `--device` does in the
//! examples. A simulator gets small shapes, and its times are the host's.

mod bench;
mod convolution;
mod host;
mod indexing;
mod language;
mod others;

use anyhow::Result;

fn main() -> Result<()> {
    let mut bench = bench::Bench::new()?;
    convolution::run(&mut bench)?;
    others::gemm(&mut bench)?;
    language::run(&mut bench)?;
    others::memory_bound(&mut bench)?;
    indexing::run(&mut bench)?;
    host::run(&mut bench)?;
    bench.finish();
    Ok(())
}
