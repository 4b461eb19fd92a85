//! The public API of the crates that users depend on.

mod graph;
mod listing;
mod paths;
mod rustdoc;
pub mod semver;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::tree::{self, Generated};
use crate::workspace;

/// The crates whose API is frozen.
const CRATES: [&str; 8] =
    ["hip-build", "hip-nn", "hip-rs", "hip-sim", "hip-sys", "hsaco", "miopen-rs", "miopen-sys"];

/// A listing for each crate, and the rules that the crates break.
pub struct Survey {
    pub listings: Generated,
    faults: Vec<String>,
}

pub fn survey() -> Result<Survey> {
    let page = fs::read_to_string(tree::root().join(graph::PAGE))?;
    let mut faults = graph::faults(&page, &workspace::members()?)?;
    let mut listings = Generated::default();
    let documents = rustdoc::build(tree::root(), &target_folder(), &[])?;
    for name in CRATES {
        let listing = listing::list(name, &documents.json(name)?)?;
        listings.add(format!("tools/api/{name}.txt"), listing.text);
        faults.extend(listing.faults);
    }
    Ok(Survey { listings, faults })
}

fn target_folder() -> PathBuf {
    tree::root().join("target/api")
}

impl Survey {
    pub fn check_rules(&self) -> Result<()> {
        ensure!(
            self.faults.is_empty(),
            "the crates break these rules:\n{}",
            self.faults.join("\n")
        );
        Ok(())
    }
}
