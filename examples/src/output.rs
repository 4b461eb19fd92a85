//! The file that an example leaves behind.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use hip_files::Draft;

use crate::{Array, Value, npy, picture};

#[derive(Clone, Copy)]
enum Format {
    Npy,
    Png,
}

/// A result file that is known to be writable. It is replaced whole, or not at all.
pub struct Output {
    path: PathBuf,
    format: Format,
}

impl Output {
    /// Checks the name and the folder, so that a mistake shows before the work and not after it.
    pub fn new(path: &Path) -> Result<Self> {
        let attempt = || {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            let format = match extension.to_str() {
                Some("npy") => Format::Npy,
                Some("png") => Format::Png,
                _ => bail!("the name must end in .npy or .png"),
            };
            Draft::new(path)?;
            Ok(Self { path: path.into(), format })
        };
        attempt().with_context(|| format!("cannot write {}", path.display()))
    }

    /// [`new`](Self::new) for a result that is no picture.
    pub fn npy(path: &Path) -> Result<Self> {
        let is_npy = path.extension().is_some_and(|found| found.eq_ignore_ascii_case("npy"));
        ensure!(is_npy, "cannot write {}: the name must end in .npy", path.display());
        Self::new(path)
    }

    /// Saves `array`.
    pub fn write<T: Value>(&self, array: &Array<T>) -> Result<()> {
        let attempt = || -> Result<()> {
            let mut draft = Draft::new(&self.path)?;
            match self.format {
                Format::Npy => npy::encode(array, &mut draft)?,
                Format::Png => picture::encode_png(array, &mut draft)?,
            }
            Ok(draft.commit()?)
        };
        attempt().with_context(|| format!("cannot write {}", self.path.display()))
    }
}
