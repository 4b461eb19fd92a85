//! `cargo xtask conformance doctor-cost`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::Value;

use super::programs::{Programs, command};
use crate::process;
use crate::releases::Release;

const ROUNDS: usize = 21;
const MOST_RATIO: f64 = 0.1;

/// A healthy machine with one gfx1030, but for its libraries.
const MACHINE: &[(&str, &str)] = &[
    ("proc/sys/kernel/osrelease", "6.12.38\n"),
    ("dev/kfd", ""),
    ("dev/dri/renderD128", ""),
    ("sys/module/amdgpu/initstate", "live\n"),
    ("sys/bus/pci/devices/0000:03:00.0/vendor", "0x1002\n"),
    ("sys/bus/pci/devices/0000:03:00.0/device", "0x73bf\n"),
    ("sys/bus/pci/devices/0000:03:00.0/class", "0x030000\n"),
    ("sys/bus/pci/devices/0000:03:00.0/uevent", "DRIVER=amdgpu\n"),
    ("sys/class/kfd/kfd/topology/nodes/0/gpu_id", "0\n"),
    ("sys/class/kfd/kfd/topology/nodes/0/properties", "cpu_cores_count 16\nsimd_count 0\n"),
    ("sys/class/kfd/kfd/topology/nodes/1/gpu_id", "4660\n"),
    (
        "sys/class/kfd/kfd/topology/nodes/1/properties",
        "cpu_cores_count 0\nsimd_count 144\nsimd_per_cu 2\ngfx_target_version 100300\n\
         vendor_id 4098\ndevice_id 29631\nlocation_id 768\ndomain 0\ndrm_render_minor 128\n\
         capability 8192\n",
    ),
];

#[derive(Args)]
pub struct Arguments {
    /// The release of HIP to measure under.
    #[arg(long, default_value = "6.4")]
    release: String,
}

pub fn run(Arguments { release }: &Arguments) -> Result<()> {
    let runtime = Release::of_series(release)?.runtime()?;
    let programs = Programs::optimised(&["--package", "hip-doctor", "--bin", "hip-doctor"])?;
    let (root, home) = (tempfile::tempdir()?, tempfile::tempdir()?);
    lay_out(root.path(), runtime.folders())?;

    let mut diagnose = command(&[], &programs.doctor());
    diagnose.arg("--root").arg(root.path());
    let mut start = command(&runtime.launcher(&programs.stand_in())?, &programs.doctor());
    // With a home, HIP's compiler may cache what it builds at start-up.
    start.arg("start-runtime").env("HSA_STAND_IN_GPUS", "gfx1030").env("HOME", home.path());

    let (mut diagnoses, mut starts) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let before = Instant::now();
        let output = diagnose.output()?;
        diagnoses.push(before.elapsed().as_secs_f64() * 1000.0);
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        starts.push(start_time(&process::output(&mut start)?).context("HIP made no stream")?);
    }
    println!("host time under {}, in {ROUNDS} rounds", runtime.packages);
    let ratio = median("a diagnosis, as a whole process", diagnoses)
        / median("hipInit and the first stream", starts);
    println!("ratio {ratio:.3}");
    ensure!(ratio < MOST_RATIO, "the target is less than {MOST_RATIO}");
    Ok(())
}

fn lay_out(root: &Path, library_folders: &[PathBuf]) -> Result<()> {
    for (name, contents) in MACHINE {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, contents)?;
    }
    let libraries = root.join("usr/lib/x86_64-linux-gnu");
    fs::create_dir_all(&libraries)?;
    for folder in library_folders {
        process::output(Command::new("cp").arg("-a").arg(folder.join(".")).arg(&libraries))?;
    }
    Ok(())
}

/// From the lines that the child process writes for its parent.
fn start_time(output: &[u8]) -> Option<f64> {
    str::from_utf8(output).ok()?.lines().find_map(|line| {
        let event: Value = serde_json::from_str(line.split_once(' ')?.1).ok()?;
        event["FirstStream"]["milliseconds"].as_f64()
    })
}

fn median(name: &str, mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    let [low, median, high] = [1, 2, 3].map(|quarter| times[times.len() * quarter / 4]);
    println!("{name:32} {median:7.1} ms (quartiles {low:.1} to {high:.1})");
    median
}
