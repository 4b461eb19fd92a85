//! Generates the declarations of ONNX Runtime's plugin interface.

use anyhow::{Context, Result};

use super::common_builder;
use crate::releases::onnxruntime::{VERSION, headers};
use crate::tree::Generated;

const FILE: &str = "frameworks/onnxruntime/src/plugin/generated.rs";

pub fn add_to(generated: &mut Generated) -> Result<()> {
    let code = common_builder()
        .header_contents("plugin.h", "#include <stdbool.h>\n#include <onnxruntime_c_api.h>\n")
        .clang_args(["-x", "c", "-std=c11"])
        .clang_arg(format!("-I{}", headers()?.display()))
        .allowlist_type("OrtApiBase|OrtEpFactory")
        .allowlist_var("ORT_API_VERSION")
        .derive_debug(false)
        .generate()
        .context("bindgen cannot parse ONNX Runtime's headers")?;
    let banner = format!(
        "// Generated with bindgen by `cargo xtask bindings`. Do not edit.\n\
         // Derived from the headers of ONNX Runtime {VERSION}, copyright Microsoft Corporation,\n\
         // under the MIT licence: see frameworks/onnxruntime/LICENSE-ONNXRUNTIME.\n\n"
    );
    generated.add(FILE, banner + &code.to_string());
    Ok(())
}
