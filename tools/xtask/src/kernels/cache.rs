//! Keeps built objects in `target/kernels`, so that an edit rebuilds only the modules that it changes.

use std::fs;

use anyhow::Result;

use super::compile::{self, Source};
use super::{checked_object, manifest};
use crate::tree::root;

pub fn object(source: &Source, target: &str) -> Result<Vec<u8>> {
    let inputs = [compile::preprocessed(source, target)?, manifest::toolchain()?.into_bytes()];
    let folder = root().join("target/kernels").join(target);
    let path = folder.join(manifest::hash(&inputs.concat()));
    if let Ok(object) = fs::read(&path) {
        return Ok(object);
    }
    let object = checked_object(source, target)?;
    fs::create_dir_all(&folder)?;
    hip_files::replace(&path, |file| file.write_all(&object))?;
    Ok(object)
}
