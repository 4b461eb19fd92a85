//! Makes text from files and variables safe to print, and to paste into a shell.

use std::ffi::OsStr;
use std::fmt::Write;

/// Spells out control characters, invisible ones such as direction marks, and invalid UTF-8.
///
/// Escaping twice changes nothing more.
///
/// ```
/// assert_eq!(hip_sys::internal::escape("é\x1b[2J\u{202e}\r"), r"é\u{1b}[2J\u{202e}\r");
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
/// assert_eq!(hip_sys::internal::shell_quote("/opt/rocm-6.4"), "/opt/rocm-6.4");
/// assert_eq!(hip_sys::internal::shell_quote("it's $(here)"), r"'it'\''s $(here)'");
/// assert_eq!(hip_sys::internal::shell_quote("a\n'"), r"$'a\x0a\x27'");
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

fn is_visible(character: char) -> bool {
    matches!(character, '\'' | '"' | '\\') || character.escape_debug().len() == 1
}

fn push_hex(text: &mut String, bytes: &[u8]) {
    for byte in bytes {
        write!(text, "\\x{byte:02x}").expect("a string takes any text");
    }
}
