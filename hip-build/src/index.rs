//! The Rust expression that `include_kernels!` reads for a module.
//!
//! It is a `Result`: the images and the targets that were left out, or the reason that there are no images.

use std::fs;
use std::path::{Path, PathBuf};

use crate::targets::LeftOut;
use crate::{Error, Result};

pub(crate) struct Index<'a> {
    pub folder: &'a Path,
    pub module: &'a str,
}

impl Index<'_> {
    pub fn embed(&self, objects: &[PathBuf], left_out: &[LeftOut]) -> Result<()> {
        // No absolute paths: Cargo does not run the script again when a project's folder moves.
        let include = |object: &PathBuf| match object.strip_prefix(self.folder) {
            Ok(beside_index) => format!("include_bytes!({beside_index:?}),"),
            Err(_) if object.is_absolute() => format!("include_bytes!({object:?}),"),
            Err(_) => {
                format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {object:?})),")
            }
        };
        let images = String::from_iter(objects.iter().map(include));
        let left_out = Vec::from_iter(left_out.iter().map(|each| (&each.target, &each.reason)));
        self.write(&format!("Ok((&[{images}], &{left_out:?}))"))
    }

    pub fn refuse(&self, reason: &str) -> Result<()> {
        self.write(&format!("Err({reason:?})"))
    }

    fn write(&self, result: &str) -> Result<()> {
        fs::create_dir_all(self.folder).map_err(Error::io("create", self.folder))?;
        let path = self.folder.join(format!("{}.rs", self.module));
        fs::write(&path, format!("::core::result::Result::{result}\n"))
            .map_err(Error::io("write", &path))
    }
}
