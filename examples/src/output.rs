//! What an example leaves behind: a result file, and lines on the terminal.

use std::fmt::Display;
use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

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
            let output = Self { path: follow_links(path)?, format };
            output.draft()?;
            Ok(output)
        };
        attempt().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Saves `array`.
    pub fn write<T: Value>(&self, array: &Array<T>) -> Result<()> {
        let attempt = || -> Result<()> {
            let draft = self.draft()?;
            let mut writer = BufWriter::new(draft.as_file());
            match self.format {
                Format::Npy => npy::encode(array, &mut writer)?,
                Format::Png => picture::encode_png(array, &mut writer)?,
            }
            writer.into_inner().map_err(|failure| failure.into_error())?.sync_all()?;
            draft.persist(&self.path)?;
            Ok(())
        };
        attempt().with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// An empty file beside the destination, with the permissions that a plain write would leave.
    fn draft(&self) -> Result<NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        if let Ok(existing) = self.path.metadata() {
            ensure!(existing.is_file(), "it exists, and is not a plain file");
            ensure!(!existing.permissions().readonly(), "it is read-only");
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(draft)
    }
}

/// Writing goes through a symbolic link, not over it, even if its target does not exist yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain: Vec<_> = std::iter::successors(Some(path.into()), next).take(MOST_LINKS).collect();
    let end = chain.last().filter(|_| chain.len() < MOST_LINKS);
    end.cloned().context("its symbolic links form a loop")
}
