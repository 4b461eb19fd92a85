//! The binary interface of hip-sys, or of a release's headers.

use std::fs;

use anyhow::{Context, Result};

use super::declarations::Declarations;
use super::measurements::{Layout, Measurements};
use super::shape::Shape;
use super::{parse, probes};
use crate::bindings;
use crate::releases::Release;
use crate::tree::root;

/// The constants that bindgen cannot translate.
const MACROS_FILE: &str = "hip-sys/src/macros.rs";

pub struct Interface {
    pub declared: Declarations,
    pub measured: Measurements,
}

pub struct PlacedField<'a> {
    pub path: &'a str,
    pub shape: &'a Shape,
    pub layout: Layout,
}

impl Interface {
    /// The committed source, as rustc lays it out.
    pub fn of_hip_sys() -> Result<Self> {
        let generated = |name| read(&format!("{}/{name}", bindings::FOLDER));
        let data = generated("types.rs")? + &generated("constants.rs")?;
        let macros = read(MACROS_FILE)?;
        let functions =
            extern_block(&generated("runtime.rs")?) + &extern_block(&generated("rtc.rs")?);

        let declared = parse::declarations(&format!("{macros}{data}{functions}"))?;
        let modules = format!("{data}mod macros {{\n{macros}}}\nuse macros::*;\n");
        Ok(Self { measured: probes::rust::measure(&modules, &declared)?, declared })
    }

    /// The headers of `series`, as the C++ compiler lays them out.
    pub fn of_release(series: &str) -> Result<Self> {
        let headers = Release::of_series(series)?.headers()?;
        let declared = parse::declarations(&bindings::translate(&headers)?.concat())?;
        let macros = parse::declarations(&read(MACROS_FILE)?)?.constants;
        Ok(Self { measured: probes::cpp::measure(&headers, &declared, &macros)?, declared })
    }

    /// Empty unless `name` is a record's.
    pub fn fields(&self, name: &str) -> Vec<PlacedField<'_>> {
        let fields = self.declared.records.get(name).into_iter().flatten();
        let placed = fields.map(|field| PlacedField {
            path: &field.c_path,
            shape: &field.shape,
            layout: self.measured.layouts[&format!("{name}.{}", field.c_path)],
        });
        placed.collect()
    }
}

impl PlacedField<'_> {
    pub fn namesake<'a>(&self, others: &'a [PlacedField]) -> Option<&'a PlacedField<'a>> {
        others.iter().find(|other| other.path == self.path)
    }

    /// Whether a union makes it one with a sibling that `others` has too, as a renaming does.
    pub fn is_second_name(&self, siblings: &[PlacedField], others: &[PlacedField]) -> bool {
        let mut twins =
            siblings.iter().filter(|s| s.layout == self.layout && s.shape == self.shape);
        twins.any(|twin| twin.namesake(others).is_some())
    }
}

fn read(path: &str) -> Result<String> {
    fs::read_to_string(root().join(path)).with_context(|| format!("cannot read {path}"))
}

/// Turns an invocation of hip-sys's `functions!` macro back into Rust that can be parsed.
fn extern_block(table: &str) -> String {
    let is_rust =
        |line: &&str| !line.starts_with("    impl ") && !line.starts_with("    type PFN_");
    let lines: Vec<_> = table.lines().filter(is_rust).collect();
    lines.join("\n").replace("functions! {", "unsafe extern \"C\" {") + "\n"
}
