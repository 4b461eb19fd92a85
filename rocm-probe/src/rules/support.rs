//! GPUs that are too old or too new for the installed HIP.

use hsaco::Target;

use super::{Exam, hip};
use crate::Severity::{Error, Warning};
use crate::codes;
use crate::text::distinct;

/// Processors, the HIP before which none knows them, and a release that surely does.
const ARRIVALS: &[(&[&str], [u32; 2], [u32; 2])] = &[
    (&["gfx1036", "gfx1100", "gfx1102", "gfx1103"], [5, 3], [5, 7]),
    (&["gfx1101"], [5, 5], [5, 7]),
    (&["gfx940", "gfx941", "gfx942"], [5, 6], [6, 1]),
    (&["gfx1150", "gfx1151"], [5, 7], [6, 1]),
    (&["gfx1200", "gfx1201"], [6, 1], [6, 4]),
    (&["gfx1152"], [6, 2], [6, 3]),
    (&["gfx950", "gfx1153"], [6, 4], [7, 0]),
];

/// From ROCm 7, a GPU with the doorbells of gfx8 fails the start, even if a variable hides it.
///
/// Returns those GPUs, which stay listed for now.
pub(super) fn check_dropped(exam: &mut Exam) -> Vec<usize> {
    let gpus = exam.listed_where(|gpu| gpu.target.is_some_and(|target| target.major() < 9));
    if gpus.is_empty() || !exam.release.is_at_least(7, 0) {
        return Vec::new();
    }
    let (names, release) = (exam.names(&gpus), exam.release.name());
    for &gpu in &gpus {
        exam.gpus[gpu].obstacle = Some(format!("{release} does not support it"));
    }
    let mut summary = format!("ROCm 7 dropped gfx803 and older GPUs, so {release} refuses {names}");
    let mut fix = hip::switching(exam, |hip| hip.release.is_before(7, 0)).unwrap_or_else(|| {
        "install ROCm 6.4, the last with gfx803, or an older one; Debian 12 and 13 ship a HIP that \
         is old enough (`sudo apt install libamdhip64-5`)"
            .to_owned()
    });
    let has_others = exam.listed.len() > gpus.len();
    let passes_them_over = exam.release.is_at_least(7, 14);
    if has_others && !passes_them_over {
        exam.stop(format!("an older GPU keeps {release} from starting"));

        summary += ", and then fails to start for the other GPUs too";
        fix += "; or use the others in a container that is given only their render nodes, since \
                ROCR_VISIBLE_DEVICES does not help";
    }
    let severity = if has_others && passes_them_over { Warning } else { Error };
    exam.report(codes::HIP_DROPPED_GPU, severity, summary, fix);
    gpus
}

/// The release to install, if this HIP is sure not to know `target`.
pub(super) fn needed_release(exam: &Exam, target: Target) -> Option<[u32; 2]> {
    let (_, [major, minor], sure) =
        ARRIVALS.iter().find(|row| row.0.contains(&&*target.processor()))?;
    exam.release.is_before(*major, *minor).then_some(*sure)
}

/// The runtime passes over a GPU that it does not know, without a word.
pub(super) fn drop_too_new(exam: &mut Exam) {
    let gpus = exam
        .listed_where(|gpu| gpu.reported_target.and_then(|t| needed_release(exam, t)).is_some());
    let targets = distinct(gpus.iter().filter_map(|&gpu| exam.gpus[gpu].reported_target));
    let Some([major, minor]) = targets.iter().filter_map(|&t| needed_release(exam, t)).max() else {
        return;
    };
    let release = exam.release.name();
    exam.exclude(&gpus, &format!("{release} does not know it"));
    let summary =
        format!("{release} is older than {}, and passes it over without a word", exam.names(&gpus));
    let fix = hip::switching(exam, |hip| hip.release.is_at_least(major, minor))
        .unwrap_or_else(|| format!("install ROCm {major}.{minor} or later"));
    exam.report(codes::HIP_TOO_OLD_FOR_GPU, exam.error_unless_a_gpu_is_left(Warning), summary, fix);
}
