//! Compares the crates' dependencies with the graph in the manual.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use crate::workspace::Package;

pub const PAGE: &str = "docs/architecture.md";

/// Every shipped crate must depend on just those of ours that `page` says. A crate that has no line
/// there depends on none.
pub fn faults(page: &str, members: &[Package]) -> Result<Vec<String>> {
    let mut drawn = parse(page)?;
    let mut faults = Vec::new();
    for package in members.iter().filter(|package| package.is_shipped()) {
        let name = package.name.as_str();
        let allowed = drawn.remove(name).unwrap_or_default();
        let actual: BTreeSet<&str> = (package.dependencies.iter())
            .filter(|used| used.path.is_some() && used.kind.as_deref() != Some("dev"))
            .map(|used| used.name.as_str())
            .collect();
        for used in actual.difference(&allowed) {
            faults.push(format!("{name} depends on {used}, which {PAGE} does not allow"));
        }
        for unused in allowed.difference(&actual) {
            faults.push(format!("{name} does not depend on {unused}, though {PAGE} says so"));
        }
    }
    faults.extend(drawn.keys().map(|name| format!("{name} in {PAGE} is not a shipped crate")));
    Ok(faults)
}

fn parse(page: &str) -> Result<BTreeMap<&str, BTreeSet<&str>>> {
    let block = (page.split("```").skip(1).step_by(2))
        .find_map(|block| block.strip_prefix("text").filter(|block| block.contains(" -> ")))
        .with_context(|| format!("{PAGE} has no text block of lines like `a -> b, c`"))?;
    (block.trim().lines())
        .map(|line| {
            let (name, used) = line
                .split_once(" -> ")
                .with_context(|| format!("`{line}` in {PAGE} is not like `a -> b, c`"))?;
            Ok((name.trim(), used.split(',').map(str::trim).collect()))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{tree, workspace};

    #[test]
    fn the_manual_has_the_true_graph_and_any_other_is_refused() {
        let page = std::fs::read_to_string(tree::root().join(PAGE)).unwrap();
        let members = workspace::members().unwrap();
        assert_eq!(faults(&page, &members).unwrap(), [""; 0]);

        let wrong = faults("```text\nhip-sys -> hip-nn\nghost -> hsaco\n```", &members).unwrap();
        for expected in ["hip-rs depends on hip-sys", "hip-sys does not depend on hip-nn", "ghost"]
        {
            assert!(wrong.iter().any(|fault| fault.starts_with(expected)), "{expected}: {wrong:?}");
        }
        assert!(faults("no graph", &members).is_err());
    }
}
