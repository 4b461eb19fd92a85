//! Lists the files in `ptx/` for embedding. A macro could too, but would not notice a new one.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=ptx");
    let mut entries = Vec::new();
    for entry in fs::read_dir("ptx")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".ptx") {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/ptx/\", {name:?})");
            entries.push(format!("Twin {{ file: {name:?}, ptx: include_str!({path}) }}"));
        }
    }
    entries.sort();
    let list = format!("&[{}]", entries.join(",\n"));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("twins.rs"), list)?)
}
