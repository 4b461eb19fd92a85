//! Shortens the paths in a signature, and notes which crates they name.

use std::collections::BTreeSet;

use public_api::tokens::Token;

pub const STANDARD_CRATES: [&str; 3] = ["alloc", "core", "std"];

#[derive(Default)]
pub struct Signature {
    pub text: String,
    pub crates: BTreeSet<String>,
}

/// Renders an item of the crate `home`.
pub fn shorten<'a>(home: &str, tokens: impl Iterator<Item = &'a Token>) -> Signature {
    let tokens: Vec<&Token> = tokens.collect();
    let mut signature = Signature::default();
    let mut modules = Vec::new();
    let mut rest = tokens.as_slice();
    while let [token, after @ ..] = rest {
        rest = after;
        let continues_a_type = modules.is_empty() && signature.text.ends_with("::");
        match (token, after) {
            (Token::Identifier(module), [next, after @ ..])
                if next.text() == "::" && !continues_a_type =>
            {
                modules.push(module.as_str());
                rest = after;
            }
            _ => {
                signature.crates.extend(modules.first().map(|&name| name.to_owned()));
                for module in kept(home, &modules, token.text()) {
                    signature.text.extend([module, "::"]);
                }
                signature.text.push_str(token.text());
                modules.clear();
            }
        }
    }
    signature
}

/// Rustdoc gives another crate's item by its private path, which may change freely.
fn kept<'a>(home: &str, modules: &'a [&'a str], name: &str) -> &'a [&'a str] {
    match modules {
        [root, public @ ..] if *root == home => public,
        [root, .., last] if STANDARD_CRATES.contains(root) => {
            let is_ambiguous = matches!(name, "Error" | "Result" | "Write") && *last != "result";
            &modules[modules.len() - usize::from(is_ambiguous)..]
        }
        _ => &modules[..modules.len().min(1)],
    }
}
