//! Builds the programs that every release then runs unchanged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tree;

/// The folder of one profile's output.
pub struct Programs(PathBuf);

impl Programs {
    /// `selection` is Cargo's arguments for what to build besides the stand-in and the suite.
    pub fn build(optimised: bool, selection: &[&str]) -> Result<Programs> {
        let is_supported = cfg!(all(target_os = "linux", target_arch = "x86_64"));
        ensure!(is_supported, "the real HIP libraries are fetched only for Linux on x86-64");
        let xtask = std::env::current_exe()?;
        let target = xtask.ancestors().nth(2).context("xtask is not in Cargo's target folder")?;
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(tree::root()).arg("build").arg("--target-dir").arg(target);
        cargo.args(optimised.then_some("--release")).args(["--package", "hsa-stand-in", "--lib"]);
        cargo.args(["--package", "hip-conformance", "--bin", "hip-conformance"]);
        ensure!(cargo.args(selection).status()?.success(), "the programs do not build");
        Ok(Programs(target.join(if optimised { "release" } else { "debug" })))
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
