//! Lists the kernels' headers and modules from the files in `src/device`, for `src/modules.rs`.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

include!("src/element/table.rs");

macro_rules! float_names {
    (floats { $($_float:ident $float:ident,)+ } $($_others:tt)+) => { &[$(stringify!($float)),+] };
}

const FLOATS: &[&str] = element_types!([float_names]);

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/device");
    println!("cargo::rerun-if-changed=bundles");
    let (mut headers, mut statics, mut all) = (String::new(), String::new(), String::new());
    for file in files_below("")? {
        let Some(stem) = file.strip_suffix(".hip") else {
            write!(headers, "({file:?}, source!({file:?})),")?;
            continue;
        };
        let family = stem.strip_prefix("each_float/");
        let name = family.unwrap_or(stem).to_uppercase();
        if let Some(family) = family {
            let builds =
                FLOATS.iter().map(|float| shipped(&format!("{family}_{float}"), &file, float));
            let builds = Vec::from_iter(builds).join(",");
            writeln!(statics, "pub(crate) static {name}: EachFloat = EachFloat([{builds}]);")?;
            write!(all, "&{name}.0[..],")?;
        } else {
            writeln!(statics, "pub(crate) static {name}: Shipped = {};", shipped(stem, &file, ""))?;
            write!(all, "&[{name}][..],")?;
        }
    }
    let listing = format!(
        "{statics}static HEADERS: &[(&str, &str)] = &[{headers}];\n\
         fn all() -> Vec<Shipped> {{ [{all}].concat() }}\n"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("modules.rs"), listing)?)
}

/// A new module has no bundle until `cargo xtask kernels` has run, and that needs this crate.
fn shipped(name: &str, file: &str, element: &str) -> String {
    let bundle = format!("/bundles/{name}.hipfb");
    let bundle =
        if Path::new(&bundle[1..]).exists() { format!("{bundle:?}") } else { String::new() };
    format!("shipped!({name:?}, {file:?}, {element:?}, [{bundle}])")
}

/// The sorted paths, from `src/device`, of the sources in one of its folders.
fn files_below(folder: &str) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new("src/device").join(folder))? {
        let entry = entry?;
        let path = format!("{folder}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            files.extend(files_below(&format!("{path}/"))?);
        } else if path.ends_with(".h") || path.ends_with(".hip") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
