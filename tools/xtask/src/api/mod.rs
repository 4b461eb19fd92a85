//! The public API of the crates that users depend on.

mod breaks;
mod graph;
mod listing;
mod paths;
mod rustdoc;

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::tree::{self, Generated};
use crate::workspace;

/// The crates whose documented items `docs/stability.md` covers.
const CRATES: [&str; 8] =
    ["hip-build", "hip-nn", "hip-rs", "hip-sim", "hip-sys", "hsaco", "miopen-rs", "miopen-sys"];

/// Lists each crate's API. Fails if a crate breaks a rule, so that no listing records the break.
pub fn generate() -> Result<Generated> {
    let read = |path: &str| fs::read_to_string(tree::root().join(path));
    let changelog = read(breaks::CHANGELOG)?;
    let mut faults = graph::faults(&read(graph::PAGE)?, &workspace::members()?)?;
    let mut listings = Generated::default();
    let documents = rustdoc::build()?;
    for name in CRATES {
        let path = format!("tools/api/{name}.txt");
        let committed = read(&path).with_context(|| format!("cannot read {path}"))?;
        let listing = listing::list(name, &documents.json(name)?)?;
        for item in breaks::unannounced(&committed, &listing.text, &changelog) {
            faults.push(format!(
                "{name} has changed or lost `{item}`: name it under \"Unreleased\" in {}, with \
                 the upgrade step if programs need one",
                breaks::CHANGELOG
            ));
        }
        faults.extend(listing.faults);
        listings.add(path, listing.text);
    }
    ensure!(faults.is_empty(), "the crates break these rules:\n{}", faults.join("\n"));
    Ok(listings)
}
