//! Whether there is a HIP runtime that loads.

use std::path::PathBuf;

use hip_sys::internal::{HIP_NAMES, LIBRARY_VARIABLE};

use super::{Exam, advice, loading};
use crate::Severity::{Error, Warning};
use crate::libraries::hip::{self, COMGR, Hip, ROCR};
use crate::libraries::version::in_names;
use crate::text::quoted;
use crate::{Library, codes, escape, shell_quote};

/// The HIP that would start, if there is one.
pub(super) fn check(exam: &mut Exam) -> Option<Hip> {
    if let Some((file, fault)) = exam.loader.cache_damage() {
        let summary = format!("{file} cannot be read ({fault}), so the loader may miss libraries");
        exam.report(codes::FILE_DAMAGED, Warning, summary, "run `sudo ldconfig`");
    }
    let mut candidates = hip::candidates(exam.machine, exam.loader);
    let Some(first) = candidates.next() else {
        report_not_found(exam);
        return None;
    };
    let hip = match if first.loads { None } else { candidates.find(|hip| hip.loads) } {
        Some(later) => {
            let why = loading::explain(exam, &first.path, &first.problems);
            let summary = format!(
                "{} is used in place of {}, which {}",
                escape(&later.path),
                escape(&first.path),
                why.clause
            );
            exam.report(codes::HIP_PASSED_OVER, Warning, summary, why.fix);
            later
        }
        None => first,
    };
    describe(exam, &hip);
    let path = escape(&hip.path);
    if !hip.problems.is_empty() {
        exam.stop("HIP does not load");
        let why = loading::explain(exam, &hip.path, &hip.problems);
        let code = if why.is_missing_dependency {
            codes::HIP_DEPENDENCY_MISSING
        } else {
            codes::HIP_DAMAGED
        };
        exam.report(code, Error, format!("the HIP runtime {path} {}", why.clause), why.fix);
        return None;
    }
    if hip.release.is_before(5, 0) {
        exam.stop("HIP is too old");
        let summary =
            format!("{path} is {}, and hip-rs needs HIP 5.0 or later", hip.release.name());
        let fix = format!("replace it with the HIP of {}", advice::first_release(exam));
        exam.report(codes::HIP_TOO_OLD, Error, summary, fix);
        return None;
    }
    exam.release = hip.release.clone();
    let parts = [ROCR, COMGR].into_iter().filter_map(|stem| hip.process.find(stem));
    loading::check_mixing(exam, &hip, &Vec::from_iter(parts));
    Some(hip)
}

fn describe(exam: &mut Exam, hip: &Hip) {
    let unreadable =
        || Library { path: hip.path.clone(), version: None, needs: Vec::new(), loads: false };
    let described =
        hip.library.as_ref().map(|library| library.describe(hip.release.numbers(), hip.loads));
    let part = |stem| hip.process.find(stem).map(|part| part.describe(&in_names(part), hip.loads));
    exam.libraries.hip = Some(described.unwrap_or_else(unreadable));
    exam.libraries.hip_version = hip.release.exact();
    (exam.libraries.rocr, exam.libraries.comgr) = (part(ROCR), part(COMGR));
    if hip.loads && hip.release.is_at_least(7, 0) {
        let hiprtc = hip::hiprtc(exam.loader, hip);
        exam.libraries.lacks_hiprtc = hiprtc.is_none();
        exam.libraries.hiprtc = hiprtc.map(|library| library.describe(&in_names(&library), true));
    }
}

fn report_not_found(exam: &mut Exam) {
    exam.stop("no HIP runtime was found");
    if let Some(chosen) = exam.variables.path(LIBRARY_VARIABLE) {
        let summary =
            format!("{LIBRARY_VARIABLE} is {}, and there is no HIP runtime there", quoted(chosen));
        let fix =
            format!("correct it, or run `unset {LIBRARY_VARIABLE}` to search the usual places");
        return exam.report(codes::HIP_CHOICE_NOT_FOUND, Error, summary, fix);
    }
    let has_hip =
        |folder: &&PathBuf| HIP_NAMES.iter().any(|name| exam.root.exists(folder.join(name)));
    if let Some(folder) = exam.loader.configured().iter().find(has_hip) {
        let summary =
            format!("the HIP runtime is in {}, but the loader's cache is stale", escape(folder));
        return exam.report(codes::HIP_NOT_FOUND, Error, summary, "run `sudo ldconfig`");
    }
    let release = advice::first_release(exam);
    let summary = "the HIP runtime (libamdhip64.so.5, .6 or .7) is not on the library path, in \
                   /opt/rocm, or in an active Python or conda environment";
    let fix = format!(
        "install it from {release} (the package is libamdhip64-N on Debian and Ubuntu, rocm-hip on \
         Fedora, hip-runtime-amd on Arch and from AMD); if it is elsewhere, set \
         {LIBRARY_VARIABLE} to its folder"
    );
    exam.report(
        codes::HIP_NOT_FOUND,
        Error,
        summary,
        advice::without_packages(exam).unwrap_or(fix),
    );
}

/// Advice to switch to an installed HIP that `suits`, if there is one.
pub(super) fn switching(exam: &Exam, suits: impl Fn(&Hip) -> bool) -> Option<String> {
    let other = hip::installed(exam.machine, exam.loader)
        .find(|hip| hip.problems.is_empty() && suits(hip))?;
    let (name, path) = (other.release.name(), shell_quote(&other.path));
    Some(format!("{name} is installed too: run `export {LIBRARY_VARIABLE}={path}`"))
}
