//! Keeps hip-rs to the items that are the same in every release.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};

use super::compare::{Difference, Differences};
use super::declarations::Declarations;
use crate::tree::root;

const FOLDER: &str = "hip-rs/src";

/// Absent from HIP 5, and used only once `Api::has` has found the function.
const VERSIONED: [&str; 2] = ["hipGetDevicePropertiesR0600", "hipDeviceProp_tR0600"];

/// Every identifier in hip-rs's code.
pub fn identifiers() -> Result<BTreeSet<String>> {
    let mut identifiers = BTreeSet::new();
    collect_from_folder(&root().join(FOLDER), &mut identifiers)?;
    Ok(identifiers)
}

/// A complaint for each of the items in `used` that HIP `series` lacks or has changed.
pub fn unportable(
    used: &BTreeSet<String>,
    declared: &Declarations,
    series: &str,
    differences: &Differences,
) -> Vec<String> {
    // A release that lacks a status code just never returns it.
    let is_status = |name| declared.enums.get("hipError_t").is_some_and(|all| all.contains(name));
    let complaint = |name| match differences.get(declared.resolve(String::as_str(name)))? {
        Difference::Absent if is_status(name) || VERSIONED.contains(&name.as_str()) => None,
        Difference::Absent => Some(format!("{FOLDER} uses {name}, which HIP {series} lacks")),
        Difference::Changed(how) => {
            Some(format!("{FOLDER} uses {name}, but in HIP {series} {how}"))
        }
    };
    used.iter().filter_map(complaint).collect()
}

fn collect_from_folder(folder: &Path, identifiers: &mut BTreeSet<String>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect_from_folder(&path, identifiers)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let tokens = fs::read_to_string(&path)?.parse();
            collect(tokens.map_err(|error| anyhow!("{}: {error}", path.display()))?, identifiers);
        }
    }
    Ok(())
}

fn collect(tokens: TokenStream, identifiers: &mut BTreeSet<String>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => collect(group.stream(), identifiers),
            TokenTree::Ident(name) => _ = identifiers.insert(name.to_string()),
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
}
