//! Real HIP releases, fetched into a cache folder. Nothing is installed on the machine.

mod apt;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::tree;
use apt::Apt;

const CACHE_VARIABLE: &str = "XTASK_CACHE";
const HEADER_PACKAGE: &str = "libamdhip64-dev";

/// A release of HIP as Debian packages it.
pub struct Release {
    /// ROCm's version. Any Debian revision of it will do.
    pub version: &'static str,
    /// The suites that hold the release and its dependencies.
    suites: &'static [&'static str],
}

const RELEASES: [Release; 4] = [
    Release { version: "5.2.3", suites: &["bookworm"] },
    Release { version: "5.7.1", suites: &["trixie"] },
    Release { version: "6.4.3", suites: &["sid"] },
    Release { version: "7.2.4", suites: &["experimental", "sid"] },
];

impl Release {
    /// The release of a series such as `7.2`.
    pub fn of_series(series: &str) -> Result<&'static Release> {
        let prefix = format!("{series}.");
        RELEASES
            .iter()
            .find(|release| release.version.starts_with(&prefix))
            .with_context(|| format!("no release of HIP {series} is listed in {}", file!()))
    }

    /// The folder that holds `hip/hip_runtime_api.h`, fetched on first use.
    pub fn headers(&self) -> Result<PathBuf> {
        let folder = cache()?.join(self.version);
        let unpacked = folder.join("headers");
        if !unpacked.is_dir() {
            eprintln!("fetching the headers of HIP {} into {}", self.version, folder.display());
            let apt = Apt::update(&folder.join("apt"), self.suites)?;
            let version = apt.find_version(HEADER_PACKAGE, self.version)?;
            // Renamed into place, so that an interrupted run leaves no half-filled cache.
            let staging = tempfile::tempdir_in(&folder)?;
            let tree = staging.path().join("tree");
            apt.unpack(HEADER_PACKAGE, &version, &tree)?;
            fs::rename(tree, &unpacked)?;
        }
        Ok(unpacked.join("usr/include"))
    }
}

fn cache() -> Result<PathBuf> {
    let folder = match std::env::var_os(CACHE_VARIABLE) {
        Some(folder) if !folder.is_empty() => std::path::absolute(folder)?,
        _ => tree::root().join("target"),
    };
    Ok(folder.join("hip-releases"))
}
