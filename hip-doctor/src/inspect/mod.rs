//! `hip-doctor inspect`: the GPU code in a file, and which GPUs can run it.

mod container;
mod contents;
mod modules;
mod neighbours;
mod offer;
mod outcome;
mod packs;
mod setting;
mod text;
mod verdict;
mod walk;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
use hsaco::Target;
use rocm_probe::Machine;
use serde::Serialize;

use crate::output::JSON_FORMAT;
use container::{Host, Kind};
use contents::{Build, Unreadable};
use modules::Loader;
pub use setting::{Gpu, Runtime};
use verdict::Verdict;
use walk::Walk;

/// What to find out about a file.
pub struct Request {
    /// The GPUs to give a verdict for.
    pub gpus: Vec<Gpu>,
    /// The HIP that would load the file.
    pub runtime: Runtime,
    /// Whether to name every kernel, and not only a few.
    pub all_kernels: bool,
}

impl Request {
    /// For the GPUs of `machine`, or for `targets` if there are any, under that machine's HIP.
    pub fn new(machine: &Machine, targets: &[Target], all_kernels: bool) -> Self {
        let diagnosis = machine.diagnose();
        let gpus = match targets {
            [] => diagnosis.gpus.iter().filter_map(Gpu::installed).collect(),
            _ => targets.iter().copied().map(Gpu::of_target).collect(),
        };
        Self { gpus, runtime: Runtime::of(&diagnosis), all_kernels }
    }
}

/// What a file holds. It is also the JSON document.
#[derive(Serialize)]
pub struct Inspection {
    format: u32,
    file: String,
    kind: Kind,
    bundles: usize,
    compressed_bundles: usize,
    /// The sets of builds that a program embeds, of which it loads one build each.
    modules: usize,
    /// The `.kpack` files that a library's code was looked for in. `None` if it has its own.
    archives: Option<Vec<String>>,
    targets: Vec<Build>,
    kernel_count: usize,
    kernels: BTreeSet<String>,
    other_entries: BTreeSet<String>,
    unreadable_count: usize,
    unreadable: Vec<Unreadable>,
    hip: Option<String>,
    gpus: Vec<Verdict>,
}

/// Reads the file at `path`, with one code object in memory at a time.
pub fn inspect(path: &Path, request: &Request) -> Result<Inspection> {
    read(path, request).with_context(|| format!("cannot inspect {}", path.display()))
}

fn read(path: &Path, request: &Request) -> Result<Inspection> {
    let file = container::map(path)?;
    let (mut kind, mut walk) = (container::kind(&file)?, Walk::new(request));
    match kind {
        Kind::CodeObject => walk.bare_object(&file)?,
        Kind::Bundle => walk.bundles(&file, kind, false)?,
        Kind::KpackArchive => walk.archive(path, &file)?,
        Kind::FatBinary | Kind::Program => kind = read_host(path, &Host::parse(&file)?, &mut walk)?,
    }
    let gpus = walk.verdicts();
    let Walk { contents, bundles, compressed_bundles, modules, archives, .. } = walk;
    Ok(Inspection {
        format: JSON_FORMAT,
        file: path.display().to_string(),
        kind,
        bundles,
        compressed_bundles,
        modules,
        archives,
        kernel_count: contents.kernel_count(),
        targets: contents.builds.into_values().collect(),
        kernels: contents.kernel_names,
        other_entries: contents.other_entries,
        unreadable_count: contents.unreadable_count,
        unreadable: contents.unreadable,
        hip: request.runtime.version.map(|hip| hip.to_string()),
        gpus,
    })
}

fn read_host(path: &Path, host: &Host<'_>, walk: &mut Walk<'_>) -> Result<Kind> {
    match (&host.reference, host.bundles) {
        (Some(reference), _) => walk.packed(path, reference, &host.bundle_numbers)?,
        (None, Some([])) => bail!(
            "its .hip_fatbin section is empty: this is a file of debug symbols, or its GPU code \
             was moved to separate packages"
        ),
        (None, Some(bundles)) => walk.bundles(bundles, Kind::FatBinary, host.is_program)?,
        (None, None) => {}
    }
    let (is_fat_binary, loader) = (walk.bundles > 0, Loader::of(&host.rest));
    // Other libraries embed code that they load only on the GPUs that it is for.
    if loader.is_hip_rs || !is_fat_binary {
        walk.embedded(&host.rest, loader)?;
    }
    match (is_fat_binary, walk.modules) {
        (true, _) => Ok(Kind::FatBinary),
        (false, 1..) => Ok(Kind::Program),
        (false, 0) => bail!(
            "it holds no AMD GPU code; if it uses a GPU, it compiles its kernels as it runs, or \
             they are in the libraries or .hsaco files that it loads"
        ),
    }
}
