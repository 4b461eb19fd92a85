//! The MIOpen of a Debian release of ROCm.

use std::path::PathBuf;

use anyhow::Result;

use super::Release;

impl Release {
    /// The folder that holds `miopen/miopen.h`, fetched on first use.
    pub fn miopen_headers(&self) -> Result<PathBuf> {
        self.header_package("miopen-headers", "libmiopen-dev")
    }
}
