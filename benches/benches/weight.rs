//! What the shipped kernels cost a program: its size, and the wait for its first convolution.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use hip_kernels::Shipped;
use hip_rs::{CodeObjects, Module};

const MOST_BYTES: usize = 10_000_000;
const MOST_DELAY: Duration = Duration::from_millis(100);

fn main() -> Result<()> {
    let modules = hip_kernels::modules();
    let bundles: usize =
        modules.iter().flat_map(|module| module.images()).map(|image| image.len()).sum();
    let sources = hip_kernels::source_bytes();
    println!("the kernels add {bundles} bytes of bundles and {sources} of sources to a program");
    ensure!(bundles + sources <= MOST_BYTES, "that is more than {MOST_BYTES} bytes");

    // These are all that a forward convolution can need, since a copy of its weights is a launch too.
    let needed =
        ["conv_forward_f32", "copy"].map(|name| modules.iter().find(|each| each.name() == name));
    let mut delay = Duration::ZERO;
    for module in needed {
        let module = *module.context("a module has been renamed")?;
        let bundled = load_time(&CodeObjects::from_static(module.images()))?;
        delay += bundled.saturating_sub(load_time(&plain(module)?)?);
    }
    println!("the first convolution starts {delay:.1?} later than from plain code objects");
    ensure!(
        !hip_benches::is_measuring() || delay <= MOST_DELAY,
        "that is more than {MOST_DELAY:?}"
    );
    Ok(())
}

fn plain(module: Shipped) -> Result<CodeObjects> {
    Ok(CodeObjects::from_owned(module.unpacked()?.iter().map(|object| object.bytes().to_vec())))
}

/// The median time to load on a simulated device, whose own share is the same for either form.
fn load_time(objects: &CodeObjects) -> Result<Duration> {
    let mut times = Vec::new();
    for _ in 0..if hip_benches::is_measuring() { 11 } else { 1 } {
        let (device, start) = (hip_sim::device("gfx803")?, Instant::now());
        // SAFETY: they are our own code objects.
        let _module = unsafe { Module::load(&device, objects) }?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2])
}
