//! The MIOpen, rocBLAS and hipBLASLt of a Debian release of ROCm.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::{Release, Runtime, runtime};
use crate::process;

impl Release {
    /// The folder that holds `miopen/miopen.h`, fetched on first use.
    pub fn miopen_headers(&self) -> Result<PathBuf> {
        self.header_package("miopen-headers", "libmiopen-dev")
    }

    /// MIOpen with its HIP, rocBLAS and compiler, fetched on first use. It takes 2 GB.
    pub fn miopen_runtime(&self) -> Result<Runtime> {
        let tree = self.cached("miopen", |tree| {
            runtime::unpack_package(&self.apt()?, "libmiopen1", self.version, tree)?;
            // hipRTC opens HIP by this name, which only the development package has.
            let major = self.major();
            let folder = tree.join("usr/lib/x86_64-linux-gnu");
            let mut link = Command::new("ln");
            link.current_dir(folder).args([
                "-s",
                &format!("libamdhip64.so.{major}"),
                "libamdhip64.so",
            ]);
            process::output(&mut link).map(drop)
        })?;
        Runtime::open(tree)
    }

    /// Adds hipBLASLt to `runtime`, fetched on first use. It takes 0.9 GB.
    pub fn with_hipblaslt(&self, runtime: Runtime) -> Result<Runtime> {
        let tree = self.cached("hipblaslt", |tree| self.unpack("libhipblaslt1", tree))?;
        Ok(runtime.with_libraries_of(&tree))
    }
}
