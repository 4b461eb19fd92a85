//! Reads the Makefile rule that clang's `-MD` writes.

use std::path::PathBuf;

pub(crate) fn inputs(rule: &str) -> Vec<PathBuf> {
    let (_, list) = rule.split_once(':').unwrap_or_default();
    let mut names = vec![String::new()];
    let mut letters = list.chars().peekable();
    while let Some(mut letter) = letters.next() {
        match (letter, letters.peek().copied()) {
            ('\\', Some(next @ (' ' | '#'))) | ('$', Some(next @ '$')) => {
                letters.next();
                letter = next;
            }
            ('\\', Some('\n' | '\r')) | (' ' | '\n' | '\r', _) => {
                names.push(String::new());
                continue;
            }
            _ => {}
        }
        if let Some(name) = names.last_mut() {
            name.push(letter);
        }
    }
    names.into_iter().filter(|name| !name.is_empty()).map(PathBuf::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_continued_lines_are_read() {
        let rule = "object: a\\ b.hip \\\n  größe/\\#1.h $$x.h \\\r\n C:\\k\\c.h\n";
        assert_eq!(
            inputs(rule),
            ["a b.hip", "größe/#1.h", "$x.h", "C:\\k\\c.h"].map(PathBuf::from)
        );
    }
}
