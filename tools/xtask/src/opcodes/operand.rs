//! Finds a probe's markers in LLVM's text.

use super::layout::Layout;
use super::llvm_mc::LITERAL;

/// One line of the table.
pub struct Reading {
    /// The mnemonic, then the operands.
    pub words: Vec<String>,
    /// How many of the operands are fields that the probe marked.
    pub markers: usize,
}

/// `None` if LLVM printed the instruction but objected to an operand.
pub fn read(text: &str, layout: &Layout) -> Option<Reading> {
    if text.contains("/*") {
        return None;
    }
    // A dual-issue probe varies its second half.
    let text = text.rsplit(":: ").next()?;
    let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
    let mut reading = Reading { words: vec![mnemonic.to_owned()], markers: 0 };
    // Modifiers follow the last operand after a space, and some hold commas of their own.
    let operands = operands.split(", ").filter_map(|operand| operand.split_whitespace().next());
    for operand in operands {
        if let Some(word) = marked_register(operand, layout) {
            reading.words.push(word);
            reading.markers += 1;
        } else if matches!(operand, "vcc" | "vcc_lo") {
            reading.words.push("vcc".into());
        } else if [LITERAL, LITERAL & 0xffff].iter().any(|bits| operand == format!("{bits:#x}")) {
            reading.words.push("literal".into());
        } else if layout.has_immediate && !reading.words.iter().any(|word| word == "imm") {
            reading.words.push("imm".into());
        }
    }
    Some(reading)
}

/// Names a register such as `v16`, `v16.l` or `s[32:35]` after the field that holds its number.
fn marked_register(operand: &str, layout: &Layout) -> Option<String> {
    let numbers = operand.strip_prefix(['v', 's', 'a'])?;
    let (numbers, half) = numbers.strip_suffix(".l").map_or((numbers, ""), |rest| (rest, ".l"));
    let numbers = numbers.trim_matches(['[', ']']);
    let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
    let (first, last): (u128, u128) = (first.parse().ok()?, last.parse().ok()?);

    let role = match layout.role_of(first)? {
        "dst" if operand.starts_with('s') => "sdst",
        role => role,
    };
    Some(if last > first {
        format!("{role}*{}", last - first + 1)
    } else {
        format!("{role}{half}")
    })
}
