//! What an example leaves behind: a result file, and lines on the terminal.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use hip_files::Draft;

use crate::{Array, Value, npy, picture};

/// Prints a line. Unlike `println!`, it carries on when the reader has gone, as after `| head`.
pub fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// Ends a program: an error is printed with its causes.
pub fn exit_code(outcome: Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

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
