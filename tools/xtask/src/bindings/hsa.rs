//! Generates the HSA declarations that `tools/hsa-stand-in` implements.

use anyhow::{Context, Result};
use bindgen::{Builder, RustEdition, RustTarget};

use crate::releases::Release;
use crate::tree::{self, Generated};

const FILE: &str = "tools/hsa-stand-in/src/generated.rs";
const HEADERS: &str = "\
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ven_amd_loader.h>
#include <hsa/amd_hsa_queue.h>
";

/// The stand-in's list of the functions that it implements.
const EXPORTS: &str = "tools/hsa-stand-in/src/exports.rs";
/// What those functions take as a plain integer or an untyped pointer.
const UNTYPED: &str = "amd_queue_t|hsa_(kernel_dispatch|barrier_and)_packet_t|hsa_packet_type_t|\
    hsa_amd_(barrier_value_packet|packet_type)_t|\
    hsa_(device_type|agent_feature|queue_type|queue_feature|symbol_kind|extension)_t|\
    hsa_amd_(agent_info|segment|hdp_flush)_t|hsa_amd_agent_memory_properties_t|\
    hsa_amd_memory_pool_(access|global_flag|link_info)_t|hsa_ven_amd_loader_1_00_pfn_t";

pub fn generate(release: &Release, generated: &mut Generated) -> Result<()> {
    let exports = std::fs::read_to_string(tree::root().join(EXPORTS))?;
    let implemented = exports.split("unsupported! {").next().unwrap_or_default();
    let words = implemented.split(|letter: char| letter != '_' && !letter.is_alphanumeric());
    let functions: Vec<_> = words.filter(|word| word.starts_with("hsa_")).collect();
    let code = Builder::default()
        .header_contents("stand-in.h", HEADERS)
        .clang_args(["-x", "c", "-std=c11"])
        .clang_arg(format!("-I{}", release.hsa_headers()?.display()))
        .allowlist_function(functions.join("|"))
        .allowlist_type(UNTYPED)
        .rust_target(RustTarget::stable(85, 0).expect("bindgen supports Rust 1.85"))
        .rust_edition(RustEdition::Edition2024)
        .rustfmt_configuration_file(Some(tree::root().join("rustfmt.toml")))
        .use_core()
        // Plain constants, since callers pass AMD's enumerators where the standard's are declared.
        .prepend_enum_name(false)
        .derive_default(true)
        .generate_comments(false)
        .disable_header_comment()
        .layout_tests(false)
        .merge_extern_blocks(true)
        .generate()
        .context("bindgen cannot parse the HSA headers")?;
    let banner = format!(
        "// Generated with bindgen by `cargo xtask bindings`. Do not edit.\n\
         // Derived from the HSA headers of ROCm {}, copyright Advanced Micro Devices, Inc.,\n\
         // under the NCSA licence: see tools/hsa-stand-in/LICENSE-HSA.\n\n",
        release.version
    );
    generated.add(FILE, banner + &code.to_string());
    Ok(())
}
