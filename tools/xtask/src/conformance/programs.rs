//! Builds the programs that every release then runs unchanged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{tree, workspace};

/// The folder of one profile's output.
pub struct Programs(PathBuf);

impl Programs {
    /// All of them. Any less would unify other features than `cargo test --workspace` does, and so
    /// build the libraries again.
    pub fn unoptimised() -> Result<Programs> {
        Programs::build("debug", &["--workspace", "--lib", "--bins", "--examples"])
    }

    /// `selection` is Cargo's arguments for what to build besides the stand-in and the suite.
    pub fn optimised(selection: &[&str]) -> Result<Programs> {
        let stand_in = ["--release", "--package", "hsa-stand-in", "--lib"];
        let suite = ["--package", "hip-conformance", "--bin", "hip-conformance"];
        Programs::build("release", &[&stand_in, &suite, selection].concat())
    }

    fn build(folder: &str, arguments: &[&str]) -> Result<Programs> {
        let is_supported = cfg!(all(target_os = "linux", target_arch = "x86_64"));
        ensure!(is_supported, "the conformance suites are fetched only for Linux on x86-64");
        let xtask = std::env::current_exe()?;
        let target = xtask.ancestors().nth(2).context("xtask is not in Cargo's target folder")?;
        let mut cargo = workspace::cargo(tree::root());
        cargo.arg("build").arg("--target-dir").arg(target);
        ensure!(cargo.args(arguments).status()?.success(), "the programs do not build");
        Ok(Programs(target.join(folder)))
    }

    pub fn stand_in(&self) -> PathBuf {
        self.0.join("libhsa_stand_in.so")
    }

    pub fn suite(&self) -> PathBuf {
        self.0.join("hip-conformance")
    }

    pub fn doctor(&self) -> PathBuf {
        self.0.join("hip-doctor")
    }

    pub fn conv2d(&self) -> PathBuf {
        self.example("conv2d")
    }

    pub fn example(&self, name: &str) -> PathBuf {
        self.0.join("examples").join(name)
    }

    pub fn blas_suite(&self) -> PathBuf {
        self.0.join("blas-conformance")
    }

    pub fn miopen_suite(&self) -> PathBuf {
        self.0.join("miopen-conformance")
    }
}

/// A command with none of the user's settings, which could choose another HIP or hide a GPU.
pub fn command(launcher: &[OsString], program: &Path) -> Command {
    let mut words = launcher.iter().map(OsString::as_os_str).chain([program.as_os_str()]);
    let mut command = Command::new(words.next().expect("there is at least the program"));
    command.args(words).env_clear().envs(std::env::var_os("TMPDIR").map(|path| ("TMPDIR", path)));
    command
}
