//! Keeps built objects in `target/kernels`, so that an edit rebuilds only the modules that it changes.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::compile::{self, Source};
use super::{checked_object, manifest};
use crate::tree::root;

pub fn object(source: &Source, target: &str) -> Result<Vec<u8>> {
    let text = compile::preprocessed(source, target)?;
    kept(target, &text, || checked_object(source, target))
}

pub fn twin(source: &Source) -> Result<Vec<u8>> {
    let text = compile::ptx(source, &["-E", "-P", "-Wno-unused-command-line-argument"])?;
    kept("ptx", &text, || compile::ptx(source, &[]))
}

/// What `build` makes of `inputs` with this toolchain. `kind` names a folder of the cache.
pub fn kept(kind: &str, inputs: &[u8], build: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    let key = manifest::hash(&[inputs, manifest::toolchain()?.as_bytes()].concat());
    let folder = PathBuf::from_iter([root(), "target/kernels".as_ref(), kind.as_ref()]);
    let path = folder.join(key);
    if let Ok(built) = fs::read(&path) {
        return Ok(built);
    }
    let built = build()?;
    fs::create_dir_all(&folder)?;
    hip_files::replace(&path, |file| file.write_all(&built))?;
    Ok(built)
}
