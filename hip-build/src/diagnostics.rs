//! Merges what the compiler said for each target.

/// Each diagnostic once. One that not all of the targets gave says which did.
pub(crate) fn merge(logs: &[(&str, String)]) -> String {
    let mut merged: Vec<(String, Vec<&str>)> = Vec::new();
    for (target, log) in logs {
        for diagnostic in split(log) {
            match merged.iter_mut().find(|(known, _)| *known == diagnostic) {
                Some((_, targets)) if targets.contains(target) => {}
                Some((_, targets)) => targets.push(target),
                None => merged.push((diagnostic, vec![target])),
            }
        }
    }
    let labelled =
        merged.into_iter().map(|(diagnostic, targets)| match targets.len() == logs.len() {
            true => diagnostic,
            false => format!("For {} only:\n{diagnostic}", targets.join(", ")),
        });
    labelled.collect::<String>().trim_end().into()
}

/// The headline of the first error, or the first line if the compiler crashed.
pub(crate) fn first_error(log: &str) -> &str {
    let headline = log.lines().find(|line| line.contains("error: "));
    headline.or(log.lines().next()).unwrap_or_default().trim()
}

/// A diagnostic is its chain of includes, its headline, and the excerpts and notes that follow.
fn split(log: &str) -> Vec<String> {
    let mut diagnostics = Vec::new();
    let mut includes = String::new();
    for line in log.lines().filter(|line| !is_summary(line)) {
        if line.starts_with("In file included from ") {
            includes += &format!("{line}\n");
            continue;
        }
        let text = format!("{}{line}\n", std::mem::take(&mut includes));
        let is_headline = !line.starts_with(' ')
            && ["error: ", "warning: ", "remark: "].iter().any(|word| line.contains(word));
        match diagnostics.last_mut() {
            Some(last) if !is_headline => *last += text.as_str(),
            _ => diagnostics.push(text),
        }
    }
    diagnostics
}

/// These differ by target, and add nothing. The second is hipcc's.
fn is_summary(line: &str) -> bool {
    line.contains(" generated when compiling for ") || line.starts_with("failed to execute:")
}
