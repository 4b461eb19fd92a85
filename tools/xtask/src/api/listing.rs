//! One crate's public items, a line each.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use public_api::{Builder, PublicItem};
use serde_json::Value;

use super::CRATES;
use super::paths::{self, STANDARD_CRATES, Signature};

const AUTO_TRAITS: [&str; 5] = ["Send", "Sync", "Unpin", "UnwindSafe", "RefUnwindSafe"];
const UNSTABLE_TRAITS: [&str; 4] = ["Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"];
const DERIVABLE_TRAITS: [&str; 9] =
    ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

pub struct Listing {
    pub text: String,
    /// The items that name a crate which users cannot rely on.
    pub faults: Vec<String>,
}

pub fn list(name: &str, json: &Path) -> Result<Listing> {
    let api = Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .include_function_parameter_names(true)
        .build()
        .with_context(|| format!("cannot list {}", json.display()))?;
    let document = Document(serde_json::from_slice(&fs::read(json)?)?);
    let home = name.replace('-', "_");
    let mut lines = Lines::default();
    let mut faults = Vec::new();
    for item in api.items().filter(|item| !document.is_method_of_trait_impl(item)) {
        let mut signature = paths::shorten(&home, item.tokens());
        document.add_source_of_reexport(item, &mut signature);
        for foreign in signature.crates.iter().filter(|named| !may_name(name, named)) {
            faults.push(format!("{name} exposes the crate {foreign}: {}", signature.text));
        }
        lines.add(signature.text);
    }
    let header =
        format!("// The public API of {name}, with all features. Written by `cargo xtask api`.");
    Ok(Listing { text: format!("{header}\n{}\n", lines.lines.join("\n")), faults })
}

/// Users come to depend on a crate that a signature names, so our internal crates count as foreign.
fn may_name(home: &str, named: &str) -> bool {
    STANDARD_CRATES.contains(&named)
        || CRATES.contains(&named.replace('_', "-").as_str())
        || matches!((home, named), (_, "bytemuck" | "half") | ("hip-nn", "ndarray"))
}

/// Rustdoc's JSON, for what `public-api` does not tell.
struct Document(Value);

impl Document {
    fn inner(&self, id: u32) -> &Value {
        &self.0["index"][id.to_string()]["inner"]
    }

    /// The trait fixes such a method's signature.
    fn is_method_of_trait_impl(&self, item: &PublicItem) -> bool {
        self.inner(item.id().0)["function"].is_object()
            && item.parent_id().is_some_and(|id| self.inner(id.0)["impl"]["trait"].is_object())
    }

    fn add_source_of_reexport(&self, item: &PublicItem, signature: &mut Signature) {
        let reexport = &self.inner(item.id().0)["use"];
        let Some(written) = reexport["source"].as_str() else { return };
        let resolved = self.0["paths"][reexport["id"].to_string()]["path"][0].as_str();
        let source = resolved.or(written.split("::").next()).unwrap_or(written);
        signature.text.push_str(&format!(" from {source}"));
        signature.crates.insert(source.to_owned());
    }
}

/// Gathers each type's auto traits on one line, and its derivable traits on another.
#[derive(Default)]
struct Lines {
    lines: Vec<String>,
    gathered: HashMap<String, usize>,
}

impl Lines {
    fn add(&mut self, line: String) {
        let Some((start, name, subject, bounds)) = split_impl(&line) else {
            if line.starts_with("pub ") || line.starts_with("#[") {
                let opens_a_section = ["struct", "enum", "union", "trait", "mod"]
                    .iter()
                    .any(|kind| line.contains(&format!("pub {kind} ")));
                self.lines.extend(opens_a_section.then(String::new));
            }
            return self.lines.push(line);
        };
        let heading = match name.trim_start_matches('!') {
            name if UNSTABLE_TRAITS.contains(&name) => return,
            name if AUTO_TRAITS.contains(&name) => format!("auto {subject}:"),
            name if DERIVABLE_TRAITS.contains(&name) => format!("impl {subject}:"),
            _ => return self.lines.push(line),
        };
        let index = *self.gathered.entry(heading).or_insert_with_key(|heading| {
            self.lines.push(heading.clone());
            self.lines.len() - 1
        });
        let gathered = &mut self.lines[index];
        gathered.extend([if gathered.ends_with(':') { " " } else { ", " }, name]);
        let generics = start.strip_prefix("impl<").and_then(|rest| rest.strip_suffix('>'));
        let conditions: Vec<_> =
            generics.filter(|list| list.contains(':')).into_iter().chain(bounds).collect();
        if !conditions.is_empty() {
            gathered.push_str(&format!(" (if {})", conditions.join(", ")));
        }
    }
}

/// Splits `impl<T> Send for Buffer<T> where T: Send` at the trait, `for` and `where`.
fn split_impl(line: &str) -> Option<(&str, &str, &str, Option<&str>)> {
    let (head, tail) = line.split_once(" for ").filter(|_| line.starts_with("impl"))?;
    let (start, name) = head.rsplit_once(' ')?;
    Some(match tail.split_once(" where ") {
        Some((subject, bounds)) => (start, name, subject, Some(bounds)),
        None => (start, name, tail, None),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_types_auto_traits_share_a_line_and_keep_their_bounds() {
        let mut lines = Lines::default();
        for line in [
            "impl<T> Freeze for Buffer<T>",
            "impl<T> Send for Buffer<T> where T: Send",
            "impl<T: Pod> Debug for Buffer<T>",
            "impl<T> !Sync for Buffer<T>",
            "impl<T> Drop for Buffer<T>",
        ] {
            lines.add(line.to_owned());
        }
        let expected = [
            "auto Buffer<T>: Send (if T: Send), !Sync",
            "impl Buffer<T>: Debug (if T: Pod)",
            "impl<T> Drop for Buffer<T>",
        ];
        assert_eq!(lines.lines, expected);
    }

    #[test]
    fn internal_and_foreign_crates_may_not_be_named() {
        assert!(may_name("hip-nn", "hip_rs") && may_name("hip-nn", "ndarray"));
        for named in ["ndarray", "rocm_probe", "libloading"] {
            assert!(!may_name("hip-rs", named), "{named}");
        }
    }
}
