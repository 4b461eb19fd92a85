//! Finds an `#include` that may lead out of the texts that hipRTC is given.

use std::collections::BTreeMap;
use std::path::Path;

/// A full path does. So does one with `..`, unless it leads from one of `headers` to another. A path
/// that is not spelled out is assumed to.
pub(super) fn reach_the_disk(source: &str, headers: &BTreeMap<String, String>) -> bool {
    let texts = headers.iter().map(|(name, text)| (Some(name.as_str()), text.as_str()));
    texts.chain([(None, source)]).any(|(includer, text)| {
        let is_outside = |operand: &str| {
            let Some((path, is_quoted)) = spelled_out(operand) else { return true };
            // Only a path in quotes is looked for beside its includer.
            let beside = || resolve(includer.filter(|_| is_quoted)?, path);
            let is_supplied = || beside().is_some_and(|name| headers.contains_key(&name));
            Path::new(path).has_root() || (path.contains("..") && !is_supplied())
        };
        ["__has_embed", ".incbin"].iter().any(|word| text.contains(word))
            || text.lines().filter_map(operand).any(is_outside)
    })
}

fn operand(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let mut names = ["include", "import", "embed"].into_iter();
    names.find_map(|name| directive.strip_prefix(name)).map(str::trim_start)
}

/// The path, and whether it is in quotes.
fn spelled_out(operand: &str) -> Option<(&str, bool)> {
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
