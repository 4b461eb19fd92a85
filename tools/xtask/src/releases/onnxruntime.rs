//! ONNX Runtime's headers.

use std::path::PathBuf;

use anyhow::Result;

use super::{cache, conda};

/// Later releases offer this one's interface too, and it has all that the plugin uses.
pub const VERSION: &str = "1.24.2";

/// The folder that holds the C headers, fetched on first use.
pub fn headers() -> Result<PathBuf> {
    let folder = cache::root()?.join("onnxruntime").join(VERSION);
    let tree = cache::fetch_once(&folder, "headers", &format!("ONNX Runtime {VERSION}"), |tree| {
        conda::create(&[&format!("onnxruntime-cpp={VERSION}=*cpu"), "--no-deps"], tree)
    })?;
    Ok(tree.join("include/onnxruntime/core/session"))
}
