//! What Cargo says of a workspace's packages.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde::Deserialize;

use crate::{process, tree};

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub description: Option<String>,
    pub license: Option<String>,
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub dependencies: Vec<Dependency>,
    targets: Vec<Target>,
    publish: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
    pub kind: Option<String>,
    pub path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

impl Package {
    pub fn has_build_script(&self) -> bool {
        self.targets.iter().any(|target| target.kind == ["custom-build"])
    }

    /// Whether it reaches users, as against being a tool of this repository.
    pub fn is_shipped(&self) -> bool {
        self.publish.is_none()
    }
}

/// The packages of this workspace.
pub fn members() -> Result<Vec<Package>> {
    packages(cargo(tree::root()).args(["metadata", "--no-deps"]))
}

/// Runs a `cargo metadata` command.
pub fn packages(metadata: &mut Command) -> Result<Vec<Package>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    let json = process::output(metadata.arg("--format-version=1"))?;
    Ok(serde_json::from_slice::<Metadata>(&json)?.packages)
}

/// The Cargo that started this program, to be run in `folder`.
pub fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    cargo
}
