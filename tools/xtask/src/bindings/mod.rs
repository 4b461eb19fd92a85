//! Generates `hip-sys/src/generated`, and the other libraries' declarations, from real releases' headers.

mod hsa;
mod onnxruntime;

pub mod miopen;

use std::path::Path;

use anyhow::{Context, Result};
use bindgen::{Builder, CodegenConfig, EnumVariation, RustEdition, RustTarget};

use crate::abi;
use crate::releases::Release;
use crate::tree::{self, Generated};

pub const SERIES: &str = "7.2";
pub const FOLDER: &str = "hip-sys/src/generated";
pub const HEADER: &str = include_str!("hip.h");
pub const PLATFORM_FLAG: &str = "-D__HIP_PLATFORM_AMD__";

/// HIP's own names. This leaves out libc, and the vector types that only device code uses.
const TYPES: &str = "_*(hip|HIP|ihip).*|dim3|textureReference|GLuint|GLenum";
const CONSTANTS: &str = "(hip|HIP).*";
/// They describe the headers' build, and say nothing of the library that gets loaded.
const BUILD_CONSTANTS: &str = "HIP_VERSION.*|HIP_DEPRECATED_MSG";

pub fn generate() -> Result<Generated> {
    let release = Release::of_series(SERIES)?;
    let [types, constants, runtime, rtc] = translate(&release.headers()?)?;
    let notes = abi::notes(&abi::HIP)?;

    let mut generated = Generated::default();
    generated.own_folder(FOLDER);
    for (name, code) in [
        ("types.rs", types),
        ("constants.rs", constants),
        ("runtime.rs", function_table("Api", &runtime)?),
        ("rtc.rs", function_table("RtcApi", &rtc)?),
    ] {
        generated.add(Path::new(FOLDER).join(name), banner(release) + &notes.insert_into(&code));
    }
    hsa::generate(release, &mut generated)?;
    miopen::add_to(&mut generated)?;
    onnxruntime::add_to(&mut generated)?;
    Ok(generated)
}

/// The types, constants, runtime functions and hipRTC functions in `headers`, as Rust.
pub fn translate(headers: &Path) -> Result<[String; 4]> {
    let only = |kind| builder(headers).with_codegen_config(kind);

    let types = run(only(CodegenConfig::TYPES).allowlist_type(TYPES))?;
    let constants =
        run(only(CodegenConfig::VARS).allowlist_var(CONSTANTS).blocklist_var(BUILD_CONSTANTS))?;
    let runtime = run(only(CodegenConfig::FUNCTIONS).allowlist_function("hip[A-Z].*"))?;
    let rtc = run(only(CodegenConfig::FUNCTIONS).allowlist_function("hiprtc.*"))?;
    Ok([types, constants, runtime, rtc])
}

fn builder(headers: &Path) -> Builder {
    common_builder()
        .header_contents("hip.h", HEADER)
        .clang_args(["-x", "c", "-std=c11", PLATFORM_FLAG])
        .clang_arg(format!("-I{}", headers.display()))
        .must_use_type("hipError_t|hiprtcResult")
}

fn common_builder() -> Builder {
    Builder::default()
        .rust_target(RustTarget::stable(85, 0).expect("bindgen supports Rust 1.85"))
        .rust_edition(RustEdition::Edition2024)
        .rustfmt_configuration_file(Some(tree::root().join("rustfmt.toml")))
        .use_core()
        .default_enum_style(EnumVariation::NewType { is_bitfield: false, is_global: false })
        .derive_default(true)
        .generate_comments(false)
        .disable_header_comment()
        .layout_tests(false)
        .merge_extern_blocks(true)
        .wrap_unsafe_ops(true)
}

fn run(builder: Builder) -> Result<String> {
    Ok(builder.generate().context("bindgen cannot parse HIP's headers")?.to_string())
}

/// Turns bindgen's `extern` block into an invocation of hip-sys's `functions!` macro.
fn function_table(table: &str, extern_block: &str) -> Result<String> {
    let declarations = extern_block
        .strip_prefix("unsafe extern \"C\" {\n")
        .context("bindgen's functions are not one extern block: is rustfmt installed?")?;
    let mut code = format!("functions! {{\n    impl {table};\n\n");
    for line in declarations.lines().filter(|line| line.trim() != "#[must_use]") {
        match line.strip_prefix("    pub fn ").and_then(|rest| rest.split_once('(')) {
            // A declarative macro cannot build the alias's name, so it is spelled out.
            Some((name, rest)) => code += &format!("    type PFN_{name} =\n    fn {name}({rest}\n"),
            None => code += &format!("{line}\n"),
        }
    }
    Ok(code)
}

fn banner(release: &Release) -> String {
    format!(
        "// Generated with bindgen by `cargo xtask bindings`. Do not edit.\n\
         // Derived from the HIP headers of ROCm {}, copyright Advanced Micro Devices, Inc.,\n\
         // under the MIT licence: see hip-sys/LICENSE-HIP.\n\n",
        release.version
    )
}
