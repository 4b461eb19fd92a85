//! Checks the `-sys` crates against the headers of each release. `docs/internals/abi.md` describes the checks.

mod callers;
mod compare;
mod declarations;
mod hip;
mod interface;
mod measurements;
mod miopen;
mod notes;
mod parse;
mod probes;
mod shape;
mod source;
mod subject;
mod summary;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};

use crate::bindings::SERIES;
use compare::Differences;
pub use hip::HIP;
use interface::Interface;
pub use miopen::MIOPEN;
use notes::Notes;
use subject::Subject;

/// The notes for freshly generated bindings.
pub fn notes(subject: &Subject) -> Result<Notes> {
    let older = compare_with(subject, &(subject.released)(SERIES)?, subject.older_series)?;
    Ok(Notes::new(subject.product, &older).with_beta((subject.beta)()?))
}

pub fn check() -> Result<()> {
    let complaints = [complaints(&HIP)?, complaints(&MIOPEN)?].concat();
    ensure!(
        complaints.is_empty(),
        "{}\n`cargo xtask bindings` rewrites the generated declarations and their notes",
        complaints.join("\n")
    );
    println!("both crates match ROCm {SERIES}, and every older difference is documented");
    Ok(())
}

fn complaints(subject: &Subject) -> Result<Vec<String>> {
    let (ours, product) = ((subject.committed)()?, subject.product);
    let releases = compare_with(subject, &ours, &[subject.older_series, &[SERIES]].concat())?;
    let used = callers::identifiers(subject)?;
    summary::print(subject, &ours.declared, &releases, &used);

    let (older, newest) = releases.split_at(subject.older_series.len());
    let mut complaints = Vec::new();
    for (series, differences) in newest {
        let complaint = |(name, how)| format!("{name} is not as in {product} {series}: {how:?}");
        complaints.extend(differences.iter().map(complaint));
    }
    let notes = Notes::new(product, older).with_beta((subject.beta)()?);
    complaints.extend(notes.missing_from(&ours.declared.docs));
    for (series, differences) in older {
        complaints.extend(callers::unportable(subject, &used, &ours.declared, series, differences));
    }
    Ok(complaints)
}

fn compare_with<'a>(
    subject: &Subject,
    ours: &Interface,
    series: &[&'a str],
) -> Result<Vec<(&'a str, Differences)>> {
    let compare = |&series: &&'a str| {
        let theirs = (subject.released)(series).with_context(|| {
            format!("cannot probe {} {series} for {}", subject.product, subject.sys_crate)
        })?;
        Ok((series, compare::differences(ours, &theirs)))
    };
    series.iter().map(compare).collect()
}
