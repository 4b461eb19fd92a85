//! Keeps an item from leaving a listing, or changing in it, unless the changelog names the item.

use std::collections::BTreeSet;

pub const CHANGELOG: &str = "CHANGELOG.md";

/// The items that the listing `old` has, that the listing `new` lacks or declares differently, and
/// that the "Unreleased" section of `changelog` does not name in backticks.
pub fn unannounced(old: &str, new: &str, changelog: &str) -> BTreeSet<String> {
    let named = names_in_unreleased(changelog);
    let is_named =
        |item: &str| named.iter().any(|name| *name == item || name.ends_with(&format!("::{item}")));
    let kept = BTreeSet::from_iter(declarations(new).map(without_parameter_names));
    let remaining = BTreeSet::from_iter(declarations(new).map(item_of));
    // The members of a type or a module that is gone need no mention of their own.
    let removed = &BTreeSet::from_iter(declarations(old).map(item_of)) - &remaining;
    let lost_its_owner =
        |item: &str| item.rsplit_once("::").is_some_and(|(owner, _)| removed.contains(owner));
    declarations(old)
        .filter(|line| !kept.contains(&without_parameter_names(line)))
        .map(item_of)
        .filter(|item| !is_named(item) && !lost_its_owner(item))
        .collect()
}

fn declarations(listing: &str) -> impl Iterator<Item = &str> {
    listing.lines().filter(|line| !line.is_empty() && !line.starts_with("//"))
}

fn is_in_path(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == ':'
}

fn names_in_unreleased(changelog: &str) -> Vec<&str> {
    let section = changelog.split("\n## ").find(|section| section.starts_with("Unreleased"));
    let quoted = section.unwrap_or_default().split('`').skip(1).step_by(2);
    quoted.flat_map(|code| code.split(|letter| !is_in_path(letter))).collect()
}

/// No caller depends on the name of a parameter.
fn without_parameter_names(line: &str) -> String {
    let Some((head, tail)) = line.split_once('(') else { return line.to_owned() };
    let words = tail.split_inclusive(['(', ' ']).filter(|word| !word.ends_with(": "));
    format!("{head}({}", String::from_iter(words))
}

/// The path that a line declares, such as `Tensor::to_vec`. For an `impl`, it is the type's path.
fn item_of(line: &str) -> String {
    const KEYWORDS: &str =
        "pub const static unsafe fn struct enum union trait type mod use macro impl auto mut";
    let mut depth = 0;
    let outside_brackets = line.replace("->", "").replace('#', "").replace(['<', '['], "(");
    let outside_brackets = String::from_iter(outside_brackets.chars().filter(|letter| {
        let closes = matches!(letter, '>' | ']' | ')');
        depth += i32::from(*letter == '(') - i32::from(closes);
        depth == 0 && !closes
    }));
    let subject = outside_brackets.rsplit(" for ").next().unwrap_or_default();
    let mut words = subject.split(|letter| !is_in_path(letter));
    let path = words.find(|word| !word.is_empty() && !KEYWORDS.split(' ').any(|key| key == *word));
    path.unwrap_or(line).trim_end_matches(':').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "// A header.

#[non_exhaustive] pub struct Tensor<T: Element>
pub Tensor::rank: usize
pub const fn Tensor<T>::read(&self, stream: &Stream) -> Result<Vec<T>>
impl<'a, T> From<&'a Buffer<T>> for &mut Tensor<T>
auto Tensor<T>: Send, Sync
pub const TARGETS: &[&str]
";

    fn unannounced_after(from: &str, to: &str, changelog: &str) -> Vec<String> {
        assert!(OLD.contains(from), "{from}");
        Vec::from_iter(unannounced(OLD, &OLD.replace(from, to), changelog))
    }

    #[test]
    fn a_change_needs_its_item_in_the_unreleased_section() {
        for (from, to, item) in [
            ("Result<Vec<T>>", "Vec<T>", "Tensor::read"),
            ("&Stream", "Stream", "Tensor::read"),
            ("rank: usize", "rank: u32", "Tensor::rank"),
            ("T: Element", "T: Float", "Tensor"),
            ("From<", "TryFrom<", "Tensor"),
            ("Send, Sync", "Send, !Sync", "Tensor"),
            ("pub const TARGETS: &[&str]", "", "TARGETS"),
        ] {
            let elsewhere = format!("#\n## Unreleased\n{item} `{item}s`\n## 0.9\n`{item}`");
            assert_eq!(unannounced_after(from, to, &elsewhere), [item]);
            let named = format!("#\n## Unreleased\nCall `hip_nn::{item}(x)` in another way.");
            assert_eq!(unannounced_after(from, to, &named), [""; 0]);
        }
    }

    #[test]
    fn a_new_item_or_a_renamed_parameter_needs_no_mention() {
        assert_eq!(unannounced_after("// A header.", "pub fn added()", ""), [""; 0]);
        assert_eq!(unannounced_after("stream: ", "queue: ", ""), [""; 0]);
    }

    #[test]
    fn a_removed_type_stands_for_its_members() {
        assert_eq!(unannounced_after("Tensor", "Array", ""), ["Tensor"]);
    }
}
