//! Asks the system's compiler about a release's headers. It is C++, as the library itself is.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::abi::declarations::Declarations;
use crate::abi::measurements::Measurements;
use crate::bindings;
use crate::process::output;

/// Measures all that is `declared`, and those of `macros` that are defined. `header` holds the
/// `#include` lines, and `folders` the files that they name.
pub fn measure(
    header: &str,
    folders: &[PathBuf],
    declared: &Declarations,
    macros: &BTreeSet<String>,
) -> Result<Measurements> {
    let folder = tempfile::tempdir()?;
    let (source, executable) = (folder.path().join("probe.cpp"), folder.path().join("probe"));
    fs::write(&source, program(header, declared, macros))?;
    let mut compiler = compiler()?;
    compiler.args(["-std=c++17", "-w", bindings::PLATFORM_FLAG]);
    for folder in folders {
        compiler.arg("-I").arg(folder);
    }
    output(compiler.arg(&source).arg("-o").arg(&executable))?;
    Measurements::of_probe(&executable)
}

fn compiler() -> Result<Command> {
    let host = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let host = std::str::from_utf8(&host)?.trim();
    let mut build = cc::Build::new();
    build.cpp(true).host(host).target(host).opt_level(0).cargo_metadata(false);
    let tool = build.try_get_compiler()?;
    // Not `to_command`, whose failure would print the whole environment.
    let mut command = Command::new(tool.path());
    command.args(tool.args());
    Ok(command)
}

fn program(header: &str, declared: &Declarations, macros: &BTreeSet<String>) -> String {
    let mut lines: Vec<_> = declared.types().map(|name| format!("TYPE({name})")).collect();
    for (record, fields) in &declared.records {
        for field in fields {
            let kind = if field.is_bit_field { "BIT_FIELD" } else { "FIELD" };
            lines.push(format!("{kind}({record}, {})", field.c_path));
        }
    }
    let values = declared.enumerators().chain(&declared.constants);
    lines.extend(values.map(|name| format!("VALUE({name})")));
    lines.extend(macros.iter().map(|name| format!("#ifdef {name}\nVALUE({name})\n#endif")));
    let prelude = include_str!("prelude.h");
    format!("{header}{prelude}int main() {{\n{}\n}}\n", lines.join("\n"))
}
