//! The memory that loading a model takes: the device's, the heap, and the system's cache of its files.
//!
//! `HIP_RS_BENCH_MODEL` names the model's folder. Without it a tiny model only shows that this runs.

#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]
#![allow(dead_code, reason = "the model is never run")]

#[path = "../config.rs"]
mod config;
#[path = "../dtype.rs"]
mod dtype;
#[path = "../linear.rs"]
mod linear;
#[path = "../model.rs"]
mod model;
#[path = "../rope.rs"]
mod rope;
#[path = "../settings.rs"]
mod settings;
#[path = "../../tests/command/support.rs"]
mod support;
#[path = "../tests/tiny.rs"]
mod tiny;
#[path = "../weights.rs"]
mod weights;

mod heap;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Result, ensure};
use hip_nn::half::{bf16, f16};
use hip_nn::safetensors::Reader;
use hip_nn::{Float, Quantization};
use hip_rs::{MemoryStatistics, Stream};
use test_support::file_cache::{cached_bytes, evict};

use crate::config::Config;
use crate::dtype::Dtype;

const INTEGRATED: &str = "gfx1151";
const DISCRETE: &str = "gfx1100";
/// What a Ryzen AI Max with 128 GB offers by default. The cache's strategy depends on it.
const DEVICE_MEMORY: usize = 64 << 30;
/// On an integrated GPU the peak may pass the loaded weights by a tenth of them, and this much.
const ALLOWANCE: usize = 32_000_000;

#[derive(Clone, Copy)]
enum Form {
    Default,
    Mapped,
    F32,
    FourBits,
}

fn main() -> Result<()> {
    let tiny = tiny::Tiny::new(serde_json::json!({})).folder();
    let given = env::var_os("HIP_RS_BENCH_MODEL").filter(|_| hip_benches::is_measuring());
    let folder = given.as_ref().map_or(tiny.path(""), PathBuf::from);
    let mut files = Vec::from_iter(fs::read_dir(&folder)?.flatten().map(|entry| entry.path()));
    files.retain(|path| path.extension().is_some_and(|ending| ending == "safetensors"));
    let stored: u64 = files.iter().map(|path| Ok(fs::metadata(path)?.len())).sum::<Result<_>>()?;

    println!("The files have {:.0} MB. Each figure is a peak, in MB.\n", stored as f64 / 1e6);
    println!(
        "| GPU | Form | Weights | Device | Heap | File cache | Sum |\n|---|---|{}",
        "---:|".repeat(5)
    );
    for (target, form, name) in [
        (INTEGRATED, Form::Default, "default"),
        (INTEGRATED, Form::Mapped, "mapped"),
        (INTEGRATED, Form::F32, "`--dtype f32`"),
        (INTEGRATED, Form::FourBits, "`--quantize 4`"),
        (DISCRETE, Form::Default, "default"),
    ] {
        let is_cold = files.iter().all(|path| evict(path));
        ensure!(is_cold || given.is_none(), "the files cannot be dropped from the system's cache");
        let ((memory, heap), cached) =
            watching(&files, || heap::growth(|| load(target, form, &folder)));
        let MemoryStatistics { in_use: weights, cached: idle, .. } = memory?;
        let sum = weights + idle + heap + cached;
        let figures = [weights, weights + idle, heap, cached, sum]
            .map(|bytes| format!("{:.0}", bytes as f64 / 1e6));
        println!("| {target} | {name} | {} |", figures.join(" | "));
        let size =
            if matches!(form, Form::Default | Form::Mapped) { stored as usize } else { weights };
        let most = size + size / 10 + ALLOWANCE;
        ensure!(target == DISCRETE || sum <= most, "that is more than {most} bytes");
    }
    Ok(())
}

/// The device's memory with the model loaded. That is its peak, since nothing is evicted from so large a device.
fn load(target: &str, form: Form, folder: &Path) -> Result<MemoryStatistics> {
    let options = hip_sim::Options::new().memory(DEVICE_MEMORY).report_without_running();
    let (device, reader) = (options.device(target)?, Reader::open_folder(folder)?);
    device.set_cache_limit(usize::MAX)?;
    // SAFETY: nobody changes a model while it is measured.
    let reader = if matches!(form, Form::Mapped) { unsafe { reader.mapped() }? } else { reader };
    let load = match (form, Dtype::by_default(&device, &reader)) {
        (Form::F32 | Form::FourBits, _) | (_, Dtype::F32) => load_as::<f32>,
        (_, Dtype::F16) => load_as::<f16>,
        (_, Dtype::Bf16) => load_as::<bf16>,
    };
    let how = matches!(form, Form::FourBits).then_some(Quantization::Bits4);
    load(&device.create_stream()?, &Config::read(folder)?, &reader, how)
}

fn load_as<T: Float>(
    stream: &Stream,
    config: &Config,
    reader: &Reader,
    how: Option<Quantization>,
) -> Result<MemoryStatistics> {
    let _model = model::Model::<T>::load(stream, config, reader, how)?;
    Ok(stream.device().memory_statistics())
}

/// Runs `work`, and gives the most that the system was seen to cache of `files`.
fn watching<R: Send>(files: &[PathBuf], work: impl FnOnce() -> R + Send) -> (R, usize) {
    thread::scope(|scope| {
        let (worker, mut most) = (scope.spawn(work), 0);
        loop {
            let has_finished = worker.is_finished();
            most = files.iter().map(|path| cached_bytes(path)).sum::<usize>().max(most);
            if has_finished {
                return (worker.join().expect("loading does not panic"), most);
            }
            thread::sleep(Duration::from_millis(5));
        }
    })
}
