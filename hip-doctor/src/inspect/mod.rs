//! `hip-doctor inspect`: the GPU code in a file, and which GPUs can run it.

mod container;
mod contents;
mod text;
mod verdict;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use hsaco::{Bundle, CodeObject, HipVersion, Target};
use rocm_probe::Machine;
use serde::Serialize;

use crate::diagnosis::ANY_HIP;
use crate::output::JSON_FORMAT;
use container::Kind;
use contents::{Build, Contents, Unreadable};
pub use verdict::Gpu;
use verdict::{Judge, Verdict};

/// What to find out about a file.
pub struct Request {
    /// The GPUs to give a verdict for.
    pub gpus: Vec<Gpu>,
    /// Without it, any runtime is taken to be new enough.
    pub hip: Option<HipVersion>,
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
        Self { gpus, hip: diagnosis.libraries.hip_version, all_kernels }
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
    let (kind, code) = container::gpu_code(&file)?;
    let hip = request.hip.unwrap_or(ANY_HIP);
    let mut walk = Walk {
        contents: Contents::new(request.all_kernels),
        judges: request.gpus.iter().map(|gpu| Judge::new(gpu, hip)).collect(),
        bundles: 0,
        compressed_bundles: 0,
    };
    match kind {
        Kind::CodeObject => walk.bare_object(code)?,
        Kind::Bundle | Kind::FatBinary => walk.bundles(code, kind)?,
    }
    let Walk { contents, judges, bundles, compressed_bundles } = walk;
    Ok(Inspection {
        format: JSON_FORMAT,
        file: path.display().to_string(),
        kind,
        bundles,
        compressed_bundles,
        kernel_count: contents.kernel_count(),
        targets: contents.builds.into_values().collect(),
        kernels: contents.kernel_names,
        other_entries: contents.other_entries,
        unreadable_count: contents.unreadable_count,
        unreadable: contents.unreadable,
        hip: request.hip.map(|hip| hip.to_string()),
        gpus: judges.into_iter().map(Judge::finish).collect(),
    })
}

struct Walk {
    contents: Contents,
    judges: Vec<Judge>,
    bundles: usize,
    compressed_bundles: usize,
}

impl Walk {
    fn bare_object(&mut self, image: &[u8]) -> Result<()> {
        self.object(&CodeObject::parse(image)?);
        self.judges.iter_mut().for_each(|judge| judge.end_bundle(None));
        Ok(())
    }

    fn bundles(&mut self, mut rest: &[u8], kind: Kind) -> Result<()> {
        while !rest.is_empty() {
            self.bundles += 1;
            let scanned = match Bundle::scan(rest, |id, image| self.entry(id, image)) {
                Err(cause) if kind == Kind::FatBinary || self.bundles > 1 => {
                    return Err(cause).context(format!("bundle {}", self.bundles));
                }
                scanned => scanned?,
            };
            let format = scanned.compressed_format();
            self.compressed_bundles += usize::from(format.is_some());
            self.judges.iter_mut().for_each(|judge| judge.end_bundle(format));
            rest = scanned.rest();
        }
        Ok(())
    }

    fn entry(&mut self, id: &str, image: &[u8]) {
        if id.split('-').nth(1) != Some("amdgcn") {
            self.contents.add_other(id);
            return self.judges.iter_mut().for_each(|judge| judge.see_other(id));
        }
        match CodeObject::parse(image) {
            Ok(object) => self.object(&object),
            Err(cause) => {
                self.contents.add_unreadable(self.bundles, id, &cause);
                self.judges.iter_mut().for_each(|judge| judge.see_unreadable(id, &cause));
            }
        }
    }

    fn object(&mut self, object: &CodeObject) {
        self.contents.add(object);
        self.judges.iter_mut().for_each(|judge| judge.see(object));
    }
}
