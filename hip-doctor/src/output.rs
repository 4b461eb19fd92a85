//! Text that is safe for a terminal, whatever the files and variables that it quotes hold.

use std::fmt::{Display, Write as _};
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use serde::{Serialize, Serializer};

/// The `format` of every JSON document. It rises when a field is removed or changes its meaning.
pub const JSON_FORMAT: u32 = 1;

/// `text` on one line, with Rust's escapes for what a terminal would act on or hide.
pub fn escaped(text: impl Display) -> String {
    rocm_probe::escape(text.to_string())
}

/// Lines for the terminal. Each is escaped as it is added, so no quoted text can start another.
#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn line(&mut self, text: impl Display) {
        self.0 += escaped(text).trim_end();
        self.0.push('\n');
    }

    pub fn blank(&mut self) {
        self.0.push('\n');
    }

    /// For our own messages of several lines: `label`, then each line aligned after it.
    pub fn labelled(&mut self, label: &str, text: &str) {
        for (index, line) in text.lines().enumerate() {
            let shown = if index == 0 { label } else { "" };
            self.line(format_args!("{shown:width$}{line}", width = label.len()));
        }
    }

    pub fn into_text(self) -> String {
        self.0
    }
}

/// Indented JSON in printable ASCII. JSON itself lets some control characters stand unescaped.
pub fn json(document: &impl Serialize) -> Result<String> {
    let mut text = String::new();
    for character in serde_json::to_string_pretty(document)?.chars() {
        match character {
            '\n' | ' '..='~' => text.push(character),
            _ => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    write!(text, "\\u{unit:04x}")?;
                }
            }
        }
    }
    Ok(text + "\n")
}

/// For `#[serde(serialize_with)]`.
pub fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// For `#[serde(serialize_with)]`.
pub fn optional_text<S: Serializer>(
    value: &Option<impl Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}

/// Writes to standard output. A reader that has gone, as after `| head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints one escaped line.
pub fn say(line: impl Display) -> Result<()> {
    print(&(escaped(line) + "\n"))
}

/// As in `1 kernel` and `2 kernels`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "é\x1b[2J\n\u{9b}\u{202e}\x7f";

    #[test]
    fn nothing_that_a_terminal_acts_on_is_left() {
        assert_eq!(escaped(HOSTILE), r"é\u{1b}[2J\n\u{9b}\u{202e}\u{7f}");
    }

    #[test]
    fn json_is_safe_to_show_and_reads_back_the_same() {
        let text = json(&HOSTILE).unwrap();
        assert!(text.trim_end().bytes().all(|byte| byte.is_ascii_graphic()), "{text:?}");
        assert_eq!(serde_json::from_str::<String>(&text).unwrap(), HOSTILE);
    }
}
