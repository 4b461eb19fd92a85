//! Real HIP releases and ONNX Runtime's headers, fetched into a cache folder. Nothing is installed.

mod apt;
mod cache;
mod conda;
mod miopen;
pub mod onnxruntime;
mod runtime;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use apt::Apt;
pub use runtime::Runtime;

/// A release of HIP as a distribution packages it.
pub struct Release {
    /// ROCm's version. Any of the distribution's revisions of it will do.
    pub version: &'static str,
    source: Source,
}

enum Source {
    /// The suite that holds the release, then any that hold its dependencies.
    Debian(&'static [&'static str]),
    /// Without Debian's patches, and without headers.
    CondaForge,
}

pub const RELEASES: [Release; 5] = [
    Release { version: "5.2.3", source: Source::Debian(&["bookworm"]) },
    Release { version: "5.7.1", source: Source::Debian(&["trixie"]) },
    Release { version: "6.3.3", source: Source::CondaForge },
    Release { version: "6.4.3", source: Source::Debian(&["sid"]) },
    Release { version: "7.2.4", source: Source::Debian(&["experimental", "sid"]) },
];

impl Release {
    /// The release of a series such as `7.2`.
    pub fn of_series(series: &str) -> Result<&'static Release> {
        RELEASES.iter().find(|release| release.series() == series).with_context(|| {
            let listed = RELEASES.each_ref().map(Release::series).join(", ");
            format!("no release of HIP {series} is listed in {}, which has {listed}", file!())
        })
    }

    /// The version without its last number.
    pub fn series(&self) -> &'static str {
        self.version.rsplit_once('.').map_or(self.version, |(series, _)| series)
    }

    /// The folder that holds `hip/hip_runtime_api.h`, fetched on first use.
    pub fn headers(&self) -> Result<PathBuf> {
        self.header_package("headers", "libamdhip64-dev")
    }

    /// The folder that holds `hsa/hsa.h`, fetched on first use.
    pub fn hsa_headers(&self) -> Result<PathBuf> {
        self.header_package("hsa-headers", "libhsa-runtime-dev")
    }

    /// `libamdhip64` and the libraries that it needs, fetched on first use.
    pub fn runtime(&self) -> Result<Runtime> {
        let tree = self.cached("runtime", |tree| match self.source {
            Source::Debian(_) => runtime::unpack_debian(&self.apt()?, self.version, tree),
            Source::CondaForge => conda::create_hip(self.version, tree),
        })?;
        Runtime::open(tree)
    }

    /// The runtime, with hipRTC where that is a package of its own.
    pub fn runtime_with_hiprtc(&self) -> Result<Runtime> {
        let runtime = self.runtime()?;
        if self.major() < 7 {
            return Ok(runtime);
        }
        let tree =
            self.cached("hiprtc", |tree| self.unpack(&format!("libhiprtc{}", self.major()), tree))?;
        Ok(runtime.with_libraries_of(&tree))
    }

    fn major(&self) -> u32 {
        self.version.split('.').next().and_then(|major| major.parse().ok()).unwrap_or(0)
    }

    fn unpack(&self, package: &str, tree: &Path) -> Result<()> {
        let apt = self.apt()?;
        apt.unpack(package, &apt.find_version(package, self.version)?, tree)
    }

    fn header_package(&self, part: &str, package: &str) -> Result<PathBuf> {
        let tree = self.cached(part, |tree| self.unpack(package, tree))?;
        Ok(tree.join("usr/include"))
    }

    fn cached(&self, part: &str, fetch: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        cache::fetch_once(&self.folder()?, part, &format!("HIP {}", self.version), fetch)
    }

    fn apt(&self) -> Result<Apt> {
        let Source::Debian(suites) = self.source else {
            bail!("HIP {} comes from conda-forge, which has only its libraries", self.version);
        };
        Apt::update(&self.folder()?.join("apt"), suites)
    }

    fn folder(&self) -> Result<PathBuf> {
        Ok(cache::root()?.join("hip-releases").join(self.version))
    }
}
