//! The doc comments that say how an item differs in older releases, or that it is beta.

use std::collections::{BTreeMap, BTreeSet};

use super::compare::{Difference, Differences};

const ABSENT: &str = "Not in";
const CHANGED: &str = "**Unsafe to use with";
const BETA: &str = "Beta: AMD may change or remove it in any release.";
const LINE_WIDTH: usize = 100;

/// Each item's paragraphs, by its name.
pub struct Notes(BTreeMap<String, Vec<String>>);

impl Notes {
    /// `releases` holds each series with its differences, oldest first.
    pub fn new(product: &str, releases: &[(&str, Differences)]) -> Self {
        let names: BTreeSet<_> = releases.iter().flat_map(|(_, found)| found.keys()).collect();
        Self(
            names
                .into_iter()
                .map(|name| (name.clone(), paragraphs(name, product, releases)))
                .collect(),
        )
    }

    pub fn with_beta(mut self, names: BTreeSet<String>) -> Self {
        for name in names {
            self.0.entry(name).or_default().insert(0, BETA.to_owned());
        }
        self
    }

    /// Adds the notes to the items in `code`, which is a generated file.
    pub fn insert_into(&self, code: &str) -> String {
        let mut lines: Vec<String> = Vec::new();
        for line in code.lines() {
            if let Some(paragraphs) = declared_name(line).and_then(|name| self.0.get(name)) {
                let indent = &line[..line.len() - line.trim_start().len()];
                let attributes = lines.iter().rev().take_while(|l| l.starts_with("#[")).count();
                let start = lines.len() - attributes;
                lines.splice(start..start, doc_comment(indent, paragraphs));
            }
            lines.push(line.to_owned());
        }
        lines.join("\n") + "\n"
    }

    /// A complaint for each item whose doc comment lacks its note, or has one that is not true.
    pub fn missing_from(&self, docs: &BTreeMap<String, String>) -> Vec<String> {
        let names: BTreeSet<_> = self.0.keys().chain(docs.keys()).collect();
        let complaint = |name: &String| {
            let due = self.0.get(name).map_or(String::new(), |paragraphs| paragraphs.join(" "));
            let doc = docs.get(name).map_or("", String::as_str);
            let start =
                [BETA, ABSENT, CHANGED].iter().filter_map(|opening| doc.find(opening)).min();
            let found = start.map_or("", |start| &doc[start..]);
            (found != due).then(|| format!("the note on {name} is {found:?}, and must be {due:?}"))
        };
        names.into_iter().filter_map(complaint).collect()
    }
}

/// One for each run of releases in which the item differs in the same way.
fn paragraphs(name: &str, product: &str, releases: &[(&str, Differences)]) -> Vec<String> {
    let found: Vec<_> =
        releases.iter().filter_map(|(series, found)| Some((*series, found.get(name)?))).collect();
    let paragraph = |run: &[(&str, &Difference)]| {
        let series: Vec<_> = run.iter().map(|(series, _)| *series).collect();
        let series = match &series[..] {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            _ => series.concat(),
        };
        match run[0].1 {
            Difference::Absent => format!("{ABSENT} {product} {series}."),
            Difference::Changed(how) => format!("{CHANGED} {product} {series}**, where {how}."),
        }
    };
    found.chunk_by(|a, b| a.1 == b.1).map(paragraph).collect()
}

fn declared_name(line: &str) -> Option<&str> {
    let openings = ["pub struct ", "pub union ", "pub const ", "pub type ", "type PFN_"];
    let rest = openings.iter().find_map(|opening| line.trim_start().strip_prefix(opening))?;
    rest.split([' ', '(', ':']).next()
}

fn doc_comment(indent: &str, paragraphs: &[String]) -> Vec<String> {
    let blank = format!("{indent}///");
    let mut lines = Vec::new();
    for paragraph in paragraphs {
        let mut line = blank.clone();
        for word in paragraph.split(' ') {
            if line != blank && line.len() + 1 + word.len() > LINE_WIDTH {
                lines.push(std::mem::replace(&mut line, blank.clone()));
            }
            line += &format!(" {word}");
        }
        lines.extend([line, blank.clone()]);
    }
    lines.pop();
    lines
}
