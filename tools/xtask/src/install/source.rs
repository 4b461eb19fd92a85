//! The two places that a user gets our crates from.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::user::User;
use crate::workspace::Package;
use crate::{process, tree};

pub enum Source {
    Git {
        url: String,
    },
    /// Each crate's unpacked archive, and a Cargo configuration that puts them in the registry's place.
    Archives {
        folders: BTreeMap<String, PathBuf>,
        patches: PathBuf,
    },
}

impl Source {
    /// A repository of the working tree, so that what is not yet committed is tested too.
    pub fn git() -> Result<Source> {
        // Always in one place, since Cargo keeps a copy for each URL.
        let repository = tree::root().join("target/install/hip-rs.git");
        if repository.exists() {
            fs::remove_dir_all(&repository)?;
        }
        process::output(Command::new("git").args(["init", "--bare"]).arg(&repository))?;
        for step in [&["add", "--all"][..], &["commit", "--no-verify", "--no-gpg-sign", "-mTree"]] {
            let mut git = Command::new("git");
            git.current_dir(tree::root()).arg("--git-dir").arg(&repository).arg("--work-tree=.");
            git.args(["-c", "user.name=xtask", "-c", "user.email="]).args(step);
            // The same files then give the same commit, which need not be built again.
            git.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "@0 +0000")));
            process::output(&mut git)?;
        }
        Ok(Source::Git { url: format!("file://{}", repository.display()) })
    }

    pub fn archives(folders: &BTreeMap<String, PathBuf>, user: &User) -> Result<Source> {
        let lines: String = folders
            .iter()
            .map(|(name, path)| format!("{name} = {{ path = {path:?} }}\n"))
            .collect();
        let patches = user.path("patches.toml");
        fs::write(&patches, format!("[patch.crates-io]\n{lines}"))?;
        Ok(Source::Archives { folders: folders.clone(), patches })
    }

    /// A line for a user's `Cargo.toml`.
    pub fn dependency(&self, name: &str) -> String {
        match self {
            Source::Git { url } => format!("{name} = {{ git = {url:?} }}\n"),
            Source::Archives { .. } => format!("{name} = \"{}\"\n", env!("CARGO_PKG_VERSION")),
        }
    }

    pub fn cargo(&self, user: &User, subcommand: &str) -> Command {
        let mut cargo = user.cargo(subcommand);
        if let Source::Archives { patches, .. } = self {
            cargo.arg("--config").arg(patches);
        }
        cargo
    }

    pub fn install(&self, user: &User, name: &str) -> Command {
        let mut cargo = self.cargo(user, "install");
        match self {
            Source::Git { url } => cargo.args(["--git", url, name]),
            Source::Archives { folders, .. } => cargo.arg("--path").arg(&folders[name]),
        };
        cargo
    }

    pub fn supplied(&self, package: &Package) -> bool {
        match self {
            Source::Git { .. } => {
                package.source.as_ref().is_some_and(|source| source.starts_with("git+file://"))
            }
            Source::Archives { folders, .. } => {
                package.source.is_none()
                    && package.manifest_path.parent()
                        == folders.get(&package.name).map(PathBuf::as_path)
            }
        }
    }
}

impl Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Source::Git { .. } => "git",
            Source::Archives { .. } => "archives",
        })
    }
}
