//! Where miopen-sys's interface and MIOpen's come from.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;

use super::declarations::Declarations;
use super::interface::Interface;
use super::source::{read, read_functions};
use super::subject::Subject;
use super::{parse, probes};
use crate::bindings::SERIES;
use crate::bindings::miopen::{FOLDER, HEADER, STABLE_HEADER, include_folders, translate};

pub const MIOPEN: Subject = Subject {
    sys_crate: "miopen-sys",
    safe_crate: "miopen-rs",
    product: "ROCm",
    // Debian has no MIOpen for ROCm 5.
    older_series: &["6.4"],
    status: "miopenStatus_t",
    guarded: &[],
    committed,
    released,
    beta,
};

/// Stands in for the one type that miopen-sys takes from hip-sys.
const IMPORTS: &str = "type hipStream_t = *mut ::core::ffi::c_void;\n";

fn committed() -> Result<Interface> {
    let types = IMPORTS.to_owned() + &read(&format!("{FOLDER}/types.rs"))?;
    let functions = read_functions(&format!("{FOLDER}/functions.rs"))?;
    let declared = parse::declarations(&format!("{types}{functions}"))?;
    Ok(Interface { measured: probes::rust::measure(&types, &declared)?, declared })
}

fn released(series: &str) -> Result<Interface> {
    let folders = include_folders(series)?;
    let declared = declarations(HEADER, &folders)?;
    let measured = probes::cpp::measure(HEADER, &folders, &declared, &BTreeSet::new())?;
    Ok(Interface { measured, declared })
}

fn beta() -> Result<BTreeSet<String>> {
    let folders = include_folders(SERIES)?;
    Ok(&declarations(HEADER, &folders)?.names - &declarations(STABLE_HEADER, &folders)?.names)
}

fn declarations(header: &str, folders: &[PathBuf]) -> Result<Declarations> {
    parse::declarations(&(IMPORTS.to_owned() + &translate(header, folders)?.concat()))
}
