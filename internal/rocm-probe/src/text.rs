//! Makes text from files and variables safe to print, and to paste into a shell.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::hash::Hash;

pub use hip_sys::internal::{escape, shell_quote};

/// A size to a tenth, as in `15.5 GiB` or `8 GiB`.
pub fn gibibytes(bytes: u64) -> String {
    format!("{} GiB", (bytes as f64 / f64::from(1 << 30) * 10.0).round() / 10.0)
}

/// A value in quotes, so that blanks and emptiness show, and cut short if it is long.
pub(crate) fn quoted(value: impl AsRef<OsStr>) -> String {
    const LONGEST: usize = 120;
    let value = escape(value);
    match value.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("'{}...'", &value[..end]),
        None => format!("'{value}'"),
    }
}

/// As in "a, b and c". A long list is cut short.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    const LONGEST: usize = 8;
    let mut items = Vec::from_iter(items);
    if items.len() > LONGEST {
        let rest = items.split_off(LONGEST - 1).len();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The items without their repeats, in order.
pub(crate) fn distinct<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}
