//! The operators' speed on the device that `HIP_RS_BENCH_DEVICE` names, as `--device` does in the
//! examples. A simulator gets small shapes, and its times are the host's.

mod attention_memory;
mod bench;
mod convolution;
mod copies;
mod host;
mod indexing;
mod language;
mod others;
mod replay;
mod tensors;
mod training;
mod transformer;
mod vision;

use anyhow::Result;

fn main() -> Result<()> {
    let mut bench = bench::Bench::new()?;
    attention_memory::run(&bench)?;
    convolution::run(&mut bench)?;
    others::gemm(&mut bench)?;
    language::run(&mut bench)?;
    others::memory_bound(&mut bench)?;
    others::odd_sizes(&mut bench)?;
    training::run(&mut bench)?;
    tensors::run(&mut bench)?;
    indexing::run(&mut bench)?;
    transformer::run(&mut bench)?;
    vision::images(&mut bench)?;
    vision::pooling(&mut bench)?;
    vision::sampling(&mut bench)?;
    vision::volumes(&mut bench)?;
    vision::other_convolutions(&mut bench)?;
    copies::run(&mut bench)?;
    host::run(&mut bench)?;
    replay::run(&mut bench)?;
    bench.finish();
    Ok(())
}
