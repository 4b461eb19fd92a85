//! Keeps a safe crate to the items that are the same in every release.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};

use super::compare::{Difference, Differences};
use super::declarations::Declarations;
use super::subject::Subject;
use crate::tree::root;

/// Every identifier in the safe crate's code.
pub fn identifiers(subject: &Subject) -> Result<BTreeSet<String>> {
    let mut identifiers = BTreeSet::new();
    collect_from_folder(&root().join(subject.safe_crate).join("src"), &mut identifiers)?;
    Ok(identifiers)
}

/// A complaint for each of the items in `used` that `series` lacks or has changed.
pub fn unportable(
    subject: &Subject,
    used: &BTreeSet<String>,
    declared: &Declarations,
    series: &str,
    differences: &Differences,
) -> Vec<String> {
    let Subject { safe_crate, product, status, guarded, .. } = *subject;
    // A release that lacks a status code just never returns it.
    let is_status = |name| declared.enums.get(status).is_some_and(|all| all.contains(name));
    let complaint = |name| match differences.get(declared.resolve(String::as_str(name)))? {
        Difference::Absent if is_status(name) || guarded.contains(&name.as_str()) => None,
        Difference::Absent => {
            Some(format!("{safe_crate} uses {name}, which {product} {series} lacks"))
        }
        Difference::Changed(how) => {
            Some(format!("{safe_crate} uses {name}, but in {product} {series} {how}"))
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
