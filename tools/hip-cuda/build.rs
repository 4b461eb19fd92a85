//! Lists the twins in `ptx/` for embedding, if `cargo xtask twins` has made them from today's sources.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const SHIPPED: &str = "../../kernels/bundles/manifest.txt";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=ptx");
    println!("cargo::rerun-if-changed={SHIPPED}");
    let is_current = fs::read("ptx/manifest.txt").ok() == Some(fs::read(SHIPPED)?);
    let mut entries = Vec::new();
    for entry in fs::read_dir("ptx")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if is_current && name.ends_with(".ptx") {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/ptx/\", {name:?})");
            entries.push(format!("Twin {{ file: {name:?}, ptx: include_str!({path}) }}"));
        }
    }
    entries.sort();
    let list = format!("&[{}]", entries.join(",\n"));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("twins.rs"), list)?)
}
