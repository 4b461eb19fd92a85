//! Whether there is a HIP runtime that loads.

use std::path::{Path, PathBuf};

use hip_sys::internal::{
    LIBRARY_VARIABLE, NEWEST_KNOWN_HIP, System, chosen_folders, is_rocms_folder, usual_folders,
};

use super::loading::Kind;
use super::{Exam, advice, loading};
use crate::Severity::{Error, Note, Warning};
use crate::files::Fault;
use crate::libraries::elsewhere;
use crate::libraries::hip::{self, COMGR, Hip, ROCR};
use crate::libraries::packaging::Distribution;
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
        let code = match why.kind {
            Kind::MissingDependency => codes::HIP_DEPENDENCY_MISSING,
            Kind::Damaged => codes::HIP_DAMAGED,
            Kind::Refused => codes::HIP_REFUSED,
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
    if hip.release.is_at_least(NEWEST_KNOWN_HIP + 1, 0) {
        let summary = format!(
            "{path} is {}, which is newer than this hip-rs; it is used if it still has the \
             functions that hip-rs calls",
            hip.release.name()
        );
        exam.report(codes::HIP_NEWER, Note, summary, "nothing; if it fails, update hip-rs");
    }
    let stacks = loading::check_stacks(exam, &hip, hip.process.libraries(), codes::HIP_REFUSED);
    exam.findings.extend(stacks);
    check_roots(exam, &hip);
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
        exam.libraries.lacks_hiprtc = hiprtc.is_err();
        match hiprtc {
            Ok(library) => {
                exam.libraries.hiprtc = Some(library.describe(&in_names(&library), true))
            }
            Err(Some((path, problems))) if hip.problems.is_empty() => {
                let why = loading::explain(exam, &path, &problems);
                let summary = format!(
                    "hipRTC ({}) {}, so no kernel can be compiled at run time",
                    escape(path),
                    why.clause
                );
                exam.report(codes::HIPRTC_UNUSABLE, Warning, summary, why.fix);
            }
            Err(_) => {}
        }
    }
}

/// These variables outlive the installation that they name, in a shell's profile.
fn check_roots(exam: &mut Exam, hip: &Hip) {
    if exam.variables.path(LIBRARY_VARIABLE).is_some() {
        return;
    }
    for name in ["ROCM_PATH", "HIP_PATH"] {
        let Some(folder) = exam.variables.path(name).filter(|f| !exam.root.is_folder(f)) else {
            continue;
        };
        let summary = format!(
            "{name} is {}, and there is no such folder; HIP is {} all the same, but ROCm's \
             compilers look for its headers there",
            quoted(folder),
            escape(&hip.path)
        );
        exam.report(codes::VARIABLE_STALE, Warning, summary, format!("run `unset {name}`"));
    }
}

/// Reports a folder of ROCm's that the user may not enter, and that may well have HIP.
fn report_closed_folder(exam: &mut Exam) -> bool {
    let folders = match exam.variables.path(LIBRARY_VARIABLE) {
        Some(chosen) => [vec![chosen.to_owned()], chosen_folders(exam.machine, chosen)].concat(),
        None => usual_folders(exam.machine).into_iter().filter(|f| is_rocms_folder(f)).collect(),
    };
    let is_closed = |folder: &Path| exam.root.real_path(folder.join("lib")) == Err(Fault::DENIED);
    let inner = folders.iter().find(|folder| is_closed(folder));
    let Some(folder) = inner.and_then(|f| f.ancestors().take_while(|f| is_closed(f)).last()) else {
        return false;
    };
    let summary = format!("no HIP runtime is in reach, and you may not enter {}", escape(folder));
    let fix = format!("run `sudo chmod a+rx {}`, or ask its owner", shell_quote(folder));
    exam.report(codes::HIP_NOT_FOUND, Error, summary, fix);
    true
}

fn report_not_found(exam: &mut Exam) {
    exam.stop("no HIP runtime was found");
    if report_closed_folder(exam) {
        return;
    }
    if let Some(chosen) = exam.variables.path(LIBRARY_VARIABLE) {
        let summary =
            format!("{LIBRARY_VARIABLE} is {}, and there is no HIP runtime there", quoted(chosen));
        let fix =
            format!("correct it, or run `unset {LIBRARY_VARIABLE}` to search the usual places");
        return exam.report(codes::HIP_CHOICE_NOT_FOUND, Error, summary, fix);
    }
    let names = System::Linux.hip_names();
    let has_hip = |folder: &&PathBuf| names.iter().any(|name| exam.root.exists(folder.join(name)));
    if let Some(folder) = exam.loader.configured().iter().find(has_hip) {
        let summary =
            format!("the HIP runtime is in {}, but the loader's cache is stale", escape(folder));
        return exam.report(codes::HIP_NOT_FOUND, Error, summary, "run `sudo ldconfig`");
    }
    if let Some(folder) = elsewhere::hip_folder(exam.machine) {
        let summary = format!(
            "the HIP runtime is in {}, where hip-rs does not look by itself",
            escape(&folder)
        );
        let fix = format!("run `export {LIBRARY_VARIABLE}={}`", shell_quote(folder));
        return exam.report(codes::HIP_NOT_FOUND, Error, summary, fix);
    }
    let package = match Distribution::of(exam.root) {
        Some(Distribution::Debian) => "the package is libamdhip64-N, or hip-runtime-amd from AMD",
        Some(Distribution::Fedora) => "the package is rocm-hip",
        Some(Distribution::Arch) => "the package is hip-runtime-amd",
        Some(Distribution::Gentoo) => "the package is dev-util/hip",
        Some(Distribution::NixOs) => {
            "set `hardware.amdgpu.opencl.enable = true;`, which brings in rocmPackages.clr"
        }
        None => {
            "the package is libamdhip64-N on Debian and Ubuntu, rocm-hip on Fedora, \
             hip-runtime-amd on Arch and from AMD"
        }
    };
    let release = advice::first_release(exam);
    let summary = "the HIP runtime (libamdhip64.so.5, .6 or .7) is not on the library path, in \
                   /opt/rocm, or in an active Python or conda environment";
    let fix = format!(
        "install it from {release} ({package}); if it is elsewhere, set {LIBRARY_VARIABLE} to its folder"
    );
    exam.report(
        codes::HIP_NOT_FOUND,
        Error,
        summary,
        advice::without_packages(exam).unwrap_or(fix),
    );
}
