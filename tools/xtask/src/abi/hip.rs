//! Where hip-sys's interface and HIP's come from.

use std::collections::BTreeSet;

use anyhow::Result;

use super::interface::Interface;
use super::source::{read, read_functions};
use super::subject::Subject;
use super::{parse, probes};
use crate::bindings::{self, FOLDER, HEADER};
use crate::releases::Release;

pub const HIP: Subject = Subject {
    sys_crate: "hip-sys",
    safe_crate: "hip-rs",
    product: "HIP",
    older_series: &["5.2", "5.7", "6.4"],
    status: "hipError_t",
    guarded: &["hipGetDevicePropertiesR0600", "hipDeviceProp_tR0600"],
    committed,
    released,
    beta: || Ok(BTreeSet::new()),
};

/// The constants that bindgen cannot translate.
const MACROS_FILE: &str = "hip-sys/src/macros.rs";

fn committed() -> Result<Interface> {
    let data = read(&format!("{FOLDER}/types.rs"))? + &read(&format!("{FOLDER}/constants.rs"))?;
    let macros = read(MACROS_FILE)?;
    let functions = read_functions(&format!("{FOLDER}/runtime.rs"))?
        + &read_functions(&format!("{FOLDER}/rtc.rs"))?;

    let declared = parse::declarations(&format!("{macros}{data}{functions}"))?;
    let modules = format!("{data}mod macros {{\n{macros}}}\nuse macros::*;\n");
    Ok(Interface { measured: probes::rust::measure(&modules, &declared)?, declared })
}

fn released(series: &str) -> Result<Interface> {
    let headers = Release::of_series(series)?.headers()?;
    let declared = parse::declarations(&bindings::translate(&headers)?.concat())?;
    let macros = parse::declarations(&read(MACROS_FILE)?)?.constants;
    let measured = probes::cpp::measure(HEADER, &[headers], &declared, &macros)?;
    Ok(Interface { measured, declared })
}
