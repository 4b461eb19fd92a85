//! Which ROCm and which Linux to install, worked out for all of a machine's cards together.

use std::ops::Range;

use hip_sys::internal::LIBRARY_VARIABLE;

use super::pairings::{Effect, FIRST_LINUX, Hip, LAST_LINUX, Linux, PAIRINGS, Pairing};
use super::{Exam, exposure, wsl};
use crate::libraries::hip::{self, Hip as InstalledHip};
use crate::libraries::version::dotted;
use crate::{Sandbox, shell_quote};

/// HIP's releases, as a major and its minors. Up to 7.14, ROCm has the same numbers.
const RELEASES: [(u32, Range<u32>); 4] = [(5, 2..8), (6, 0..5), (7, 0..3), (7, 9..17)];
const DEBIAN_12: Hip = [5, 2];
const DEBIAN_13: Hip = [5, 7];

/// What to change so that no known fault is left for any card.
pub(super) fn changing_versions(exam: &Exam) -> String {
    let rows = rows_about(exam, &exam.cards);
    let (with_hip, without_hip): (Vec<&Pairing>, Vec<&Pairing>) =
        rows.iter().partition(|row| row.hip.is_some());
    // A patched kernel or HIP can stay. Any other must avoid the fault again.
    let is_patched = |row: &Pairing| exposure::is_disproved(exam, row);
    let applies = |row: &&Pairing| exposure::covers_versions(exam, row) && !is_patched(row);
    let holds =
        |row: &&Pairing| row.hip.is_none() || row.covers_hip(&exam.release) && !is_patched(row);
    let with_this_hip = rows.iter().copied().filter(holds);
    let kernel_alone = kernels(exam, with_this_hip);

    let must_change_linux = without_hip.iter().any(applies);
    if let (Some(kernel), false) = (&kernel_alone, with_hip.iter().any(applies)) {
        let has_hip = !exam.release.numbers().is_empty();
        let rest =
            if has_hip { format!("; {} can stay", exam.release.name()) } else { String::new() };
        return format!("{kernel}{rest}");
    }
    let rocm = changing_rocm(exam, &with_hip);
    match (must_change_linux, kernels(exam, without_hip.into_iter()), kernel_alone) {
        (true, Some(kernel), _) => format!("{rocm}; and also {kernel}"),
        (false, _, Some(kernel)) => format!("{rocm}; or else {kernel}"),
        _ => rocm,
    }
}

/// Whether no one release serves every card.
pub(super) fn needs_two_releases(exam: &Exam) -> bool {
    releases(&rows_about(exam, &exam.cards)).is_none()
}

/// How to get a HIP where the usual packages are of no use.
pub(super) fn without_packages(exam: &Exam) -> Option<String> {
    match &exam.host.sandbox {
        _ if exam.is_on_wsl => Some(wsl::INSTALL.to_owned()),
        Some(sandbox @ (Sandbox::Flatpak { .. } | Sandbox::Snap { .. })) => Some(format!(
            "this {sandbox} does not see the host's packages, so the app must bring HIP, from {}",
            first_release(exam)
        )),
        _ => None,
    }
}

/// The releases to choose from when there is no HIP.
pub(super) fn first_release(exam: &Exam) -> String {
    let rows = rows_about(exam, &exam.cards);
    match releases(&rows) {
        Some(releases) if rows.iter().any(|row| row.hip.is_some()) => {
            format!("{releases}, to suit {}", exam.names(&exam.cards))
        }
        Some(releases) => releases,
        None => "ROCm".to_owned(),
    }
}

fn rows_about(exam: &Exam, gpus: &[usize]) -> Vec<&'static Pairing> {
    let concerns_one = |row: &&Pairing| {
        gpus.iter().any(|&gpu| {
            exam.gpus[gpu].target.is_some_and(|target| row.is_about(target))
                && (row.effect != Effect::MemoryOutOfReach
                    || exposure::reserved_beyond_reach(exam, gpu).is_some())
        })
    };
    PAIRINGS.iter().filter(concerns_one).collect()
}

fn changing_rocm(exam: &Exam, rows: &[&Pairing]) -> String {
    let Some(releases) = releases(rows) else { return splitting(exam) };
    let installed = switching(exam, |hip| rows.iter().all(|row| row.spares_hip(&hip.release)));
    installed.unwrap_or_else(|| {
        let scope = if exam.cards.len() > 1 { ", to serve every card here" } else { "" };
        let needs_an_old_one = rows.iter().any(|row| row.effect == Effect::Dropped);
        let debian = match (suits(rows, DEBIAN_12), suits(rows, DEBIAN_13)) {
            (true, true) if needs_an_old_one => Some("Debian 12 and 13 ship"),
            (false, true) if needs_an_old_one => Some("Debian 13 ships"),
            _ => None,
        };
        let debian = debian.map(|who| format!(" ({who} one: `sudo apt install libamdhip64-5`)"));
        format!("install {releases}{scope}{}", debian.unwrap_or_default())
    })
}

/// For cards that no one release serves.
fn splitting(exam: &Exam) -> String {
    let is_dropped =
        |&gpu: &usize| rows_about(exam, &[gpu]).iter().any(|row| row.effect == Effect::Dropped);
    let (old, new): (Vec<usize>, Vec<usize>) = exam.cards.iter().copied().partition(is_dropped);
    let needs = [old, new].map(|gpus| {
        let releases = releases(&rows_about(exam, &gpus)).unwrap_or("another ROCm".to_owned());
        format!("{releases} for {}", exam.names(&gpus))
    });
    format!(
        "no one release serves every card here, so use two, each in a container that is given only \
         its cards' render nodes: {}",
        needs.join(", and ")
    )
}

/// Whether `release` avoids the rows' faults on any kernel, so that an update of that does no harm.
fn suits(rows: &[&Pairing], release: Hip) -> bool {
    rows.iter().all(|row| row.hip.as_ref().is_none_or(|range| !range.contains(&release)))
}

/// As in `ROCm 7.2, or 7.11 or later`. `None` if no release suits.
fn releases(rows: &[&Pairing]) -> Option<String> {
    let all = RELEASES.into_iter().flat_map(|(major, minors)| minors.map(move |m| [major, m]));
    let all = Vec::from_iter(all);
    let runs = all.split(|&release| !suits(rows, release)).filter_map(|run| {
        let (first, last) = (run.first()?, run.last()?);
        Some(match (dotted(first)?, dotted(last)?) {
            (first, _) if Some(last) == all.last() => format!("{first} or later"),
            (first, last) if first == last => first,
            (first, last) => format!("{first} to {last}"),
        })
    });
    runs.reduce(|older, newer| format!("{older}, or {newer}")).map(|runs| format!("ROCm {runs}"))
}

/// As in `boot Linux 6.15.8 or later`. `None` if every kernel that could be used is in some row.
fn kernels<'a>(exam: &Exam, rows: impl Iterator<Item = &'a Pairing>) -> Option<String> {
    let every = [FIRST_LINUX..LAST_LINUX];
    let bad = rows.flat_map(|row| if row.linux.is_empty() { &every[..] } else { row.linux });
    let mut bad = Vec::from_iter(bad.cloned());
    bad.sort_by_key(|range| range.start);
    let (mut good, mut from) = (Vec::new(), FIRST_LINUX);
    for range in bad.into_iter().chain([LAST_LINUX..LAST_LINUX]) {
        good.extend(Some(from..range.start).filter(|gap| !gap.is_empty()));
        from = from.max(range.end);
    }
    // An old kernel is the last resort, and may not know the cards after gfx110x.
    let is_recent = |gpu: &usize| {
        let target = exam.gpus[*gpu].target;
        target.is_some_and(|target| (target.major(), target.minor()) > (11, 0))
    };
    if good.len() > 1 || exam.cards.iter().any(is_recent) {
        good.retain(|range| range.start != FIRST_LINUX);
    }
    let choices = good.iter().rev().map(kernel_range).reduce(|a, b| format!("{a}, or {b}"))?;
    let place = match exam.host.sandbox {
        None | Some(Sandbox::Service { .. }) => "",
        Some(_) => "the host with ",
    };
    Some(format!("boot {place}{choices}"))
}

fn kernel_range(Range { start, end }: &Range<Linux>) -> String {
    let name =
        |linux: &[u32]| dotted(linux.strip_suffix(&[0]).unwrap_or(linux)).unwrap_or_default();
    match (*start, *end) {
        (FIRST_LINUX, _) => format!("a Linux older than {}", name(end)),
        (_, LAST_LINUX) => format!("Linux {} or later", name(start)),
        _ if *end == [start[0], start[1] + 1, 0] => {
            format!("a Linux {} from {} on", name(&start[..2]), name(start))
        }
        _ => format!("a Linux from {} on that is older than {}", name(start), name(end)),
    }
}

/// Advice to switch to an installed HIP that `suits`, if there is one.
pub(super) fn switching(exam: &Exam, suits: impl Fn(&InstalledHip) -> bool) -> Option<String> {
    let other = hip::installed(exam.machine, exam.loader)
        .find(|hip| hip.problems.is_empty() && suits(hip))?;
    let (name, path) = (other.release.name(), shell_quote(&other.path));
    Some(format!("{name} is installed too: run `export {LIBRARY_VARIABLE}={path}`"))
}
