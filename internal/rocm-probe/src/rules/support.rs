//! Applies the table of bad pairings to the machine's cards, kernel and HIP.

use hsaco::{HipVersion, Target};

use super::exposure::{reserved_beyond_reach, struck};
use super::pairings::{Effect, HIP_THAT_SKIPS_DROPPED, LINUX_WITH_WHOLE_MEMORY, PAIRINGS, Pairing};
use super::{Exam, advice};
use crate::Severity::{Error, Note, Warning};
use crate::libraries::version::{Release, dotted};
use crate::text::gibibytes;
use crate::{Finding, codes};

/// From ROCm 7, a GPU with the doorbells of gfx8 fails the start, even if a variable hides it.
///
/// Returns those GPUs, which stay listed for now.
pub(super) fn check_dropped(exam: &mut Exam) -> Vec<usize> {
    let rows = PAIRINGS.iter().filter(|row| row.effect == Effect::Dropped);
    let gpus = Vec::from_iter(rows.flat_map(|row| struck(exam, row)));
    if gpus.is_empty() {
        return gpus;
    }
    let (names, release) = (exam.names(&gpus), exam.release.name());
    for &gpu in &gpus {
        exam.gpus[gpu].obstacle = Some(format!("{release} does not support it"));
    }
    let mut summary = format!("ROCm 7 dropped gfx803 and older GPUs, so {release} refuses {names}");
    let mut fix = advice::changing_versions(exam);
    let has_others = exam.listed.len() > gpus.len();
    let [major, minor] = HIP_THAT_SKIPS_DROPPED;
    let passes_them_over = exam.release.is_at_least(major, minor) || exam.has_started();
    if has_others && !passes_them_over {
        exam.stop(format!("an older GPU keeps {release} from starting"));
        summary += ", and then fails to start for every other GPU too, whatever \
                    ROCR_VISIBLE_DEVICES says";
        if !advice::needs_two_releases(exam) {
            fix += "; or use the newer GPUs in a container that is given only their render nodes";
        }
    }
    let severity = if has_others && passes_them_over { Warning } else { Error };
    exam.report(codes::HIP_DROPPED_GPU, severity, summary, fix);
    gpus
}

/// Whether AMD's HIP of this version is sure to be too old or too new for `target`.
pub fn is_unsupported(target: Target, hip: HipVersion) -> bool {
    let refusals = PAIRINGS.iter().filter(|row| row.effect == Effect::Dropped).chain(arrivals());
    refusals.filter(|row| row.is_about(target)).any(|row| row.covers_hip(&Release::from(hip)))
}

/// The first release that surely knows `target`, if this HIP is sure not to.
pub(super) fn needed_release(exam: &Exam, target: Target) -> Option<[u32; 2]> {
    let row = arrivals().find(|row| row.is_about(target) && row.covers_hip(&exam.release))?;
    row.hip.as_ref().map(|releases| releases.end)
}

fn arrivals() -> impl Iterator<Item = &'static Pairing> {
    PAIRINGS.iter().filter(|row| matches!(row.effect, Effect::Unknown { .. }))
}

/// The runtime passes over a GPU that it does not know, without a word.
pub(super) fn drop_too_new(exam: &mut Exam) {
    let mut gpus = Vec::from_iter(arrivals().flat_map(|row| struck(exam, row)));
    gpus.sort();
    if gpus.is_empty() {
        return;
    }
    let release = exam.release.name();
    exam.exclude(&gpus, &format!("{release} does not know it"));
    let summary =
        format!("{release} is older than {}, and passes it over without a word", exam.names(&gpus));
    let fix = advice::changing_versions(exam);
    exam.report(codes::HIP_TOO_OLD_FOR_GPU, exam.error_unless_a_gpu_is_left(Warning), summary, fix);
}

/// The faults that depend on the kernel, for the GPUs that HIP will list.
pub(super) fn check_kernel(exam: &mut Exam) {
    let lacks_memory = check_memory(exam);
    for row in PAIRINGS {
        let gpus = struck(exam, row);
        let (severity, reason, outlook) = match row.effect {
            _ if gpus.is_empty() => continue,
            Effect::NoQueue(reason) => {
                (Warning, reason, "HIP fails or crashes at its first stream")
            }
            // The advice on memory covers this too.
            Effect::Unstable(_) if lacks_memory => continue,
            Effect::Unstable(reason) => (Note, reason, "programs can crash at random"),
            _ => continue,
        };
        let linux = format!("Linux {}", exam.host.kernel.as_deref().unwrap_or("with this driver"));
        let culprit = match row.hip {
            Some(_) => format!("{linux} and {} together have", exam.release.name()),
            None => format!("{linux} has"),
        };
        let fault = format!(
            "{culprit} a known fault with {}: {reason} ({})",
            exam.names(&gpus),
            row.source
        );
        let fix = advice::changing_versions(exam);
        let caution = Finding::new(
            codes::BAD_PAIRING,
            severity,
            format!("{fault}, so {outlook}, unless your distribution has added the fix"),
            if severity == Note {
                format!("nothing, unless they do; then: {fix}")
            } else {
                fix.clone()
            },
        );
        exam.suspect(&gpus, caution, &fault, &fix);
    }
}

fn check_memory(exam: &mut Exam) -> bool {
    let rows = PAIRINGS.iter().filter(|row| row.effect == Effect::MemoryOutOfReach);
    let mut gpus = rows.flat_map(|row| struck(exam, row).into_iter().map(move |gpu| (row, gpu)));
    let found = gpus.find_map(|(row, gpu)| Some((row, gpu, reserved_beyond_reach(exam, gpu)?)));
    let Some((row, gpu, reserved)) = found else { return false };
    let summary = format!(
        "{} has {} of memory reserved for it, and HIP can reach only {}: Linux before {} offers \
         its limit on shared memory instead ({})",
        exam.gpus[gpu],
        gibibytes(reserved),
        gibibytes(exam.gpus[gpu].vram_bytes.unwrap_or(0)),
        dotted(&LINUX_WITH_WHOLE_MEMORY).unwrap_or_default(),
        row.source
    );
    let fix = format!(
        "to reach it all, with no other known fault in the way, {}",
        advice::changing_versions(exam)
    );
    exam.report(codes::MEMORY_OUT_OF_REACH, Warning, summary, fix);
    true
}
