//! Prints how much was compared, and how much of it differs.

use std::collections::BTreeSet;

use super::compare::{Difference, Differences};
use super::declarations::Declarations;
use super::subject::Subject;

pub fn print(
    subject: &Subject,
    declared: &Declarations,
    releases: &[(&str, Differences)],
    used: &BTreeSet<String>,
) {
    let kinds: [(&str, Vec<&String>); 5] = [
        ("structs and unions", declared.records.keys().collect()),
        ("enums", declared.enums.keys().collect()),
        ("enumerators", declared.enumerators().collect()),
        ("constants", declared.constants.iter().collect()),
        ("functions", declared.functions.keys().collect()),
    ];
    let headings: String = releases.iter().map(|(series, _)| format!("{series:>11}")).collect();
    println!(
        "{:<20}{:>11}{:>11}{headings}",
        "absent / changed", subject.sys_crate, subject.safe_crate
    );
    for (kind, names) in kinds {
        let is_used = |name: &str| used.iter().any(|used| declared.resolve(used) == name);
        let used = names.iter().filter(|name| is_used(name)).count();
        let cells: String =
            releases.iter().map(|(_, found)| format!("{:>11}", cell(&names, found))).collect();
        println!("{kind:<20}{:>11}{used:>11}{cells}", names.len());
    }
    println!("{:<20}{:>11}\n", "fields", declared.records.values().flatten().count());
}

fn cell(names: &[&String], differences: &Differences) -> String {
    let found: Vec<_> = names.iter().filter_map(|name| differences.get(*name)).collect();
    let absent = found.iter().filter(|difference| ***difference == Difference::Absent).count();
    format!("{absent} / {}", found.len() - absent)
}
