//! Makes text from files and variables safe to print, and to paste into a shell.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fmt::Write;
use std::hash::Hash;

/// Spells out control characters, invisible ones such as direction marks, and invalid UTF-8.
///
/// Escaping twice changes nothing more.
///
/// ```
/// assert_eq!(rocm_probe::escape("é\x1b[2J\u{202e}\r"), r"é\u{1b}[2J\u{202e}\r");
/// ```
pub fn escape(text: impl AsRef<OsStr>) -> String {
    let mut escaped = String::new();
    for chunk in text.as_ref().as_encoded_bytes().utf8_chunks() {
        for character in chunk.valid().chars() {
            match is_visible(character) {
                true => escaped.push(character),
                false => escaped.extend(character.escape_debug()),
            }
        }
        push_hex(&mut escaped, chunk.invalid());
    }
    escaped
}

/// One word for a shell, which is also safe to print.
///
/// ```
/// assert_eq!(rocm_probe::shell_quote("/opt/rocm-6.4"), "/opt/rocm-6.4");
/// assert_eq!(rocm_probe::shell_quote("it's $(here)"), r"'it'\''s $(here)'");
/// assert_eq!(rocm_probe::shell_quote("a\n'"), r"$'a\x0a\x27'");
/// ```
pub fn shell_quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-+,:@".contains(&byte);
    match word.to_str().filter(|text| text.chars().all(is_visible)) {
        Some(text) if !text.is_empty() && text.bytes().all(is_plain) => text.to_owned(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => {
            let mut quoted = "$'".to_owned();
            for &byte in word.as_encoded_bytes() {
                match is_plain(byte) {
                    true => quoted.push(byte.into()),
                    false => push_hex(&mut quoted, &[byte]),
                }
            }
            quoted + "'"
        }
    }
}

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

fn is_visible(character: char) -> bool {
    matches!(character, '\'' | '"' | '\\') || character.escape_debug().len() == 1
}

fn push_hex(text: &mut String, bytes: &[u8]) {
    for byte in bytes {
        write!(text, "\\x{byte:02x}").expect("a string takes any text");
    }
}
