//! Builds each kernel module for every shipped target, and its PTX twin.

mod compile;
mod conformance;
mod limits;
mod manifest;
mod mend;
mod probes;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hip_build::DEFAULT_TARGETS as TARGETS;
use rayon::prelude::*;

use crate::tree::{Generated, root};

const SHIPPED_SOURCES: &str = "kernels/src/device";
const PTX_FOLDER: &str = "tools/hip-cuda/ptx";

/// Each `.hip` file in the first folder is a module, and its objects go below the second.
const MODULE_FOLDERS: [(&str, &str); 2] =
    [(SHIPPED_SOURCES, "kernels/hsaco"), ("hip-rs/tests/kernels", "hip-rs/tests/kernels/hsaco")];

struct Job {
    source: PathBuf,
    destination: PathBuf,
    /// `None` for the PTX twin.
    target: Option<&'static str>,
}

impl Job {
    fn run(&self) -> Result<Vec<u8>> {
        let Some(target) = self.target else { return compile::ptx(&self.source) };
        let object = compile::code_object(&self.source, target)?;
        limits::enforce(&object).with_context(|| self.destination.display().to_string())?;
        Ok(object)
    }
}

pub fn generate() -> Result<Generated> {
    let mut generated = Generated::default();
    generated.add("kernels/hsaco/manifest.txt", manifest::text(Path::new(SHIPPED_SOURCES))?);
    generated.own_folder(PTX_FOLDER);

    let mut jobs = Vec::new();
    for (sources, objects) in MODULE_FOLDERS {
        let modules: Vec<PathBuf> = entries(Path::new(sources))?
            .into_iter()
            .filter(|path| path.extension().is_some_and(|extension| extension == "hip"))
            .collect();
        let outputs = TARGETS
            .iter()
            .map(|&target| (Some(target), Path::new(objects).join(target), "hsaco"))
            .chain([(None, PathBuf::from(PTX_FOLDER), "ptx")]);
        for (target, folder, extension) in outputs {
            for source in &modules {
                let name = source.file_name().context("a source file has no name")?;
                let destination = folder.join(name).with_extension(extension);
                jobs.push(Job { source: source.clone(), destination, target });
            }
            generated.own_folder(folder);
        }
    }

    let built: Vec<Vec<u8>> = jobs.par_iter().map(Job::run).collect::<Result<_>>()?;
    for (job, contents) in jobs.into_iter().zip(built) {
        generated.add(job.destination, contents);
    }
    conformance::generate(&mut generated)?;
    probes::generate(&mut generated)?;
    Ok(generated)
}

/// What `folder` holds, sorted. Paths are relative to the workspace, as they are given to clang.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(root().join(folder))
        .with_context(|| format!("cannot list {}", folder.display()))?
        .map(|entry| Ok(folder.join(entry?.file_name())))
        .collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
