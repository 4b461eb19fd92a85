//! Finds an `#include` that may lead out of the texts that hipRTC is given.

use std::collections::BTreeMap;
use std::path::Path;

/// A full path does. So does one with `..`, unless it leads from one of `headers` to another.
pub(super) fn reach_the_disk(source: &str, headers: &BTreeMap<String, String>) -> bool {
    let texts = headers.iter().map(|(name, text)| (Some(name.as_str()), text.as_str()));
    texts.chain([(None, source)]).any(|(includer, text)| {
        text.lines().filter_map(included).any(|(path, is_quoted)| {
            // Only a path in quotes is looked for beside its includer.
            let beside = || resolve(includer.filter(|_| is_quoted)?, path);
            let is_supplied = || beside().is_some_and(|name| headers.contains_key(&name));
            Path::new(path).has_root() || (path.contains("..") && !is_supplied())
        })
    })
}

/// The path, and whether it is in quotes.
fn included(line: &str) -> Option<(&str, bool)> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let operand = directive.strip_prefix("include")?.trim_start();
    let path = operand.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
    Some((path, operand.starts_with('"')))
}

/// `None` if it climbs out of the headers' folder.
fn resolve(includer: &str, path: &str) -> Option<String> {
    let mut parts = Vec::from_iter(includer.split('/'));
    parts.pop();
    for part in path.split('/') {
        match part {
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
