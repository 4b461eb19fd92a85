//! Generates `miopen-sys/src/generated` from the header of a real MIOpen release.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bindgen::CodegenConfig;

use super::{PLATFORM_FLAG, SERIES, common_builder, function_table, run};
use crate::abi;
use crate::releases::Release;
use crate::tree::Generated;

pub const FOLDER: &str = "miopen-sys/src/generated";
/// MIOpen's own build defines the macro, so the library has the beta functions.
pub const HEADER: &str = "#define MIOPEN_BETA_API 1\n#include <miopen/miopen.h>\n";
pub const STABLE_HEADER: &str = "#include <miopen/miopen.h>\n";

pub fn add_to(generated: &mut Generated) -> Result<()> {
    let release = Release::of_series(SERIES)?;
    let [types, functions] = translate(HEADER, &include_folders(SERIES)?)?;
    let notes = abi::notes(&abi::MIOPEN)?;
    let banner = format!(
        "// Generated with bindgen by `cargo xtask bindings`. Do not edit.\n\
         // Derived from miopen.h of ROCm {}, copyright Advanced Micro Devices, Inc.,\n\
         // under the MIT licence: see miopen-sys/LICENSE-MIOPEN.\n\n",
        release.version
    );
    generated.own_folder(FOLDER);
    let functions = function_table("Api", &functions)?;
    for (name, code) in [("types.rs", types), ("functions.rs", functions)] {
        generated.add(Path::new(FOLDER).join(name), banner.clone() + &notes.insert_into(&code));
    }
    Ok(())
}

/// The folders of MIOpen's headers, and of the HIP headers that those include.
pub fn include_folders(series: &str) -> Result<[PathBuf; 2]> {
    let release = Release::of_series(series)?;
    Ok([release.miopen_headers()?, release.headers()?])
}

/// The types and the functions that `header` brings in from `folders`, as Rust.
pub fn translate(header: &str, folders: &[PathBuf]) -> Result<[String; 2]> {
    let only = |kind| {
        common_builder()
            .header_contents("miopen_wrapper.h", header)
            // The header is not valid C.
            .clang_args(["-x", "c++", "-std=c++17", PLATFORM_FLAG])
            .clang_args(folders.iter().map(|folder| format!("-I{}", folder.display())))
            .allowlist_recursively(false)
            .must_use_type("miopenStatus_t")
            .with_codegen_config(kind)
    };
    let types = run(only(CodegenConfig::TYPES).allowlist_type("miopen.*"))?;
    Ok([types, run(only(CodegenConfig::FUNCTIONS).allowlist_function("miopen.*"))?])
}
