//! Asks rustc about the bindings.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::abi::declarations::{Declarations, Field};
use crate::abi::measurements::Measurements;
use crate::process::output;

/// Measures all that is `declared`. `modules` is Rust that brings those items into scope.
pub fn measure(modules: &str, declared: &Declarations) -> Result<Measurements> {
    let folder = tempfile::tempdir()?;
    let (source, executable) = (folder.path().join("probe.rs"), folder.path().join("probe"));
    fs::write(&source, program(modules, declared))?;
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--cap-lints=allow"]);
    output(rustc.arg(&source).arg("-o").arg(&executable))?;
    Measurements::of_probe(&executable)
}

fn program(modules: &str, declared: &Declarations) -> String {
    let mut lines: Vec<_> =
        declared.types().map(|name| format!("print_layout::<{name}>({name:?}, 0);")).collect();
    for (record, fields) in &declared.records {
        lines.extend(fields.iter().map(|field| print_field(record, field)));
    }
    let print_value = |name: &str, value: &str| format!("print_value({name:?}, {value} as i64);");
    for (owner, enumerators) in &declared.enums {
        lines.extend(
            enumerators.iter().map(|name| print_value(name, &format!("{owner}::{name}.0"))),
        );
    }
    lines.extend(declared.constants.iter().map(|name| print_value(name, name)));
    format!("{modules}{}fn main() {{\n{}\n}}\n", include_str!("prelude.rs"), lines.join("\n"))
}

fn print_field(record: &str, field: &Field) -> String {
    let (name, path) = (format!("{record}.{}", field.c_path), &field.rust_path);
    if field.is_bit_field {
        let (parents, last) = path.split_at(path.rfind('.').map_or(0, |dot| dot + 1));
        format!("print_set_bits::<{record}>({name:?}, |r| unsafe {{ r.{parents}set_{last}(!0) }});")
    } else {
        format!(
            "print_field::<{record}, _>({name:?}, std::mem::offset_of!({record}, {path}), \
             |r| unsafe {{ &raw const (*r).{path} }});"
        )
    }
}
