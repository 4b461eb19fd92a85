//! Checks hip-sys against the headers of each HIP release. `docs/abi.md` describes the checks.

mod callers;
mod compare;
mod declarations;
mod interface;
mod measurements;
mod notes;
mod parse;
mod probes;
mod shape;
mod summary;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};

use crate::bindings;
use compare::Differences;
use interface::Interface;
use notes::Notes;

/// The releases before the one that hip-sys is generated from, oldest first.
const OLDER_SERIES: [&str; 3] = ["5.2", "5.7", "6.4"];

/// The notes for freshly generated bindings.
pub fn notes() -> Result<Notes> {
    Ok(Notes::new(&compare_with(&Interface::of_release(bindings::SERIES)?, &OLDER_SERIES)?))
}

pub fn check() -> Result<()> {
    let ours = Interface::of_hip_sys()?;
    let releases = compare_with(&ours, &[&OLDER_SERIES[..], &[bindings::SERIES]].concat())?;
    let used = callers::identifiers()?;
    summary::print(&ours.declared, &releases, &used);

    let (older, newest) = releases.split_at(OLDER_SERIES.len());
    let mut complaints = Vec::new();
    for (series, differences) in newest {
        let complaint = |(name, how)| format!("{name} is not as in HIP {series}: {how:?}");
        complaints.extend(differences.iter().map(complaint));
    }
    complaints.extend(Notes::new(older).missing_from(&ours.declared.docs));
    for (series, differences) in older {
        complaints.extend(callers::unportable(&used, &ours.declared, series, differences));
    }
    ensure!(
        complaints.is_empty(),
        "{}\n`cargo xtask bindings` rewrites the generated declarations and their notes",
        complaints.join("\n")
    );
    println!("hip-sys matches HIP {}, and every older difference is documented", bindings::SERIES);
    Ok(())
}

fn compare_with<'a>(ours: &Interface, series: &[&'a str]) -> Result<Vec<(&'a str, Differences)>> {
    let compare = |&series: &&'a str| {
        let theirs =
            Interface::of_release(series).with_context(|| format!("cannot probe HIP {series}"))?;
        Ok((series, compare::differences(ours, &theirs)))
    };
    series.iter().map(compare).collect()
}
