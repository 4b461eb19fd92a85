//! Whether miopen-rs could use MIOpen. hip-nn works without it, so nothing here is an error.

use std::path::{Path, PathBuf};

use hsaco::Target;

use super::{Exam, loading};
use crate::Severity::{Note, Warning};
use crate::libraries::hip::Hip;
use crate::libraries::version::{self, in_names};
use crate::libraries::{Loaded, Problem, Process};
use crate::miopen::{LIBRARY_VARIABLE, OLDEST_SUPPORTED, Search, folders, rocblas};
use crate::text::{distinct, quoted};
use crate::{Finding, Library, codes, escape};

/// ROCm releases and their MIOpen, which no file name tells.
const VERSIONS: &[([u32; 2], [u32; 2])] = &[
    ([5, 0], [2, 15]),
    ([5, 2], [2, 17]),
    ([5, 4], [2, 19]),
    ([5, 5], [2, 19]),
    ([5, 6], [2, 20]),
    ([5, 7], [2, 20]),
    ([6, 0], [3, 0]),
    ([6, 1], [3, 1]),
    ([6, 2], [3, 2]),
    ([7, 2], [3, 5]),
    ([7, 14], [3, 5]),
    ([10, 0], [3, 6]),
];

pub(super) fn check(exam: &mut Exam, hip: &Hip) {
    let Some(library) = &hip.library else { return };
    let search = Search::on(exam.machine, [&library.real_path, &library.path]);
    let mut first_refusal = None;
    for file in &search.files {
        let Some(opened) = exam.loader.open(&Path::new(".").join(file), None) else { continue };
        let miopen = opened.as_ref().ok().cloned();
        match opened
            .map_err(|problem| unloadable(exam, file, &[problem]))
            .and_then(|m| load(exam, hip, m))
        {
            Ok((miopen, process)) => return check_loaded(exam, hip, &miopen, &process),
            Err(refusal) => _ = first_refusal.get_or_insert((file, miopen, refusal)),
        }
    }
    if let Some((file, miopen, refusal)) = first_refusal {
        let unreadable =
            Library { path: file.clone(), version: None, needs: Vec::new(), loads: false };
        exam.libraries.miopen =
            Some(miopen.map_or(unreadable, |m| m.describe(&version_of(exam, &m), false)));
        exam.findings.push(refusal);
    } else if let Some(chosen) = exam.variables.path(LIBRARY_VARIABLE) {
        let summary =
            format!("{LIBRARY_VARIABLE} is {}, and there is no MIOpen there", quoted(chosen));
        let fix =
            format!("correct it, or run `unset {LIBRARY_VARIABLE}` to search the usual places");
        exam.report(codes::MIOPEN_NOT_FOUND, Warning, summary, fix);
    } else if !exam.has_error() {
        let summary = "MIOpen is not installed, and hip-nn does not need it";
        let fix = "nothing; for miopen-rs, install the MIOpen of the same ROCm release as HIP";
        exam.report(codes::MIOPEN_NOT_FOUND, Note, summary, fix);
    }
}

fn load(exam: &Exam, hip: &Hip, miopen: Loaded) -> Result<(Loaded, Process), Finding> {
    let path = escape(&miopen.path);
    let own_name = hip.library.as_ref().and_then(|hip| hip.linkage.name.as_deref());
    let is_in_use = |needed: &str| match own_name {
        Some(own) => own == needed,
        None => hip.path.ends_with(needed),
    };
    match miopen.linkage.needed("libamdhip64") {
        None if miopen.linkage.needed("libOpenCL").is_some() => {
            let summary =
                format!("{path} is the OpenCL build of MIOpen, which cannot work with HIP");
            let fix = "install the HIP build (miopen-hip) in place of miopen-opencl";
            return Err(Finding::new(codes::MIOPEN_OPENCL, Warning, summary, fix));
        }
        Some(needed) if !is_in_use(needed) => {
            let summary = format!(
                "MIOpen cannot be used: {path} needs {needed}, but the runtime is {} ({}), and two \
                 major versions do not mix",
                hip.release.name(),
                escape(&hip.path)
            );
            let fix = super::hip::switching(exam, |other| other.process.by_name(needed).is_some());
            let fix = fix.unwrap_or("install MIOpen and HIP from one ROCm release".to_owned());
            return Err(Finding::new(codes::MIOPEN_OTHER_HIP, Warning, summary, fix));
        }
        _ => {}
    }
    let mut process = hip.process.clone();
    match &exam.loader.load(&mut process, miopen.clone())[..] {
        [] => Ok((miopen, process)),
        problems => Err(unloadable(exam, &miopen.path, problems)),
    }
}

fn unloadable(exam: &Exam, file: &Path, problems: &[Problem]) -> Finding {
    let why = loading::explain(exam, file, problems);
    let code = if why.is_missing_dependency {
        codes::MIOPEN_DEPENDENCY_MISSING
    } else {
        codes::MIOPEN_DAMAGED
    };
    Finding::new(code, Warning, format!("MIOpen ({}) {}", escape(file), why.clause), why.fix)
}

fn check_loaded(exam: &mut Exam, hip: &Hip, miopen: &Loaded, process: &Process) {
    let version = version_of(exam, miopen);
    exam.libraries.miopen = Some(miopen.describe(&version, true));
    if version.len() >= 2 && version[..2] < OLDEST_SUPPORTED[..] {
        let summary = format!(
            "MIOpen {}.{} ({}) is too old for miopen-rs",
            version[0],
            version[1],
            escape(&miopen.path)
        );
        return exam.report(
            codes::MIOPEN_TOO_OLD,
            Warning,
            summary,
            "install that of ROCm 5 or later",
        );
    }
    let rocblas = process.find("librocblas");
    exam.libraries.rocblas = rocblas.map(|rocblas| rocblas.describe(&in_names(rocblas), true));
    if !exam.findings.iter().any(|finding| finding.code == codes::MIXED_INSTALLS) {
        loading::check_mixing(exam, hip, &Vec::from_iter([miopen].into_iter().chain(rocblas)));
    }
    // A MIOpen that does not name rocBLAS may still open the one whose files lie beside it.
    let has_files = || exam.root.is_folder(miopen.real_path.with_file_name("rocblas"));
    let beside = || has_files().then(|| miopen.real_path.with_file_name("librocblas.so"));
    if let Some(library) = rocblas.map(|rocblas| rocblas.real_path.clone()).or_else(beside) {
        check_rocblas(exam, library);
    }
    exam.findings.extend(folders::check(exam.machine).err());
}

fn check_rocblas(exam: &mut Exam, library: PathBuf) {
    let files = rocblas::Files::of(exam.machine, &library);
    exam.libraries.rocblas_targets = files.targets.iter().cloned().collect();
    // Beside a card, an integrated GPU is not the one that does the work.
    let cards = exam.listed_where(|gpu| gpu.is_usable() && !gpu.is_integrated);
    let gpus = if cards.is_empty() { exam.listed_where(|gpu| gpu.is_usable()) } else { cards };
    keep_override_for(exam, &files, &gpus);
    for processor in
        distinct(gpus.iter().filter_map(|&gpu| Some(exam.gpus[gpu].reported_target?.processor())))
    {
        match files.check(exam.machine, &processor) {
            Err(mut finding) => {
                finding.fix += "; until then MIOpen is unusable, and hip-nn uses its own kernels";
                exam.findings.push(finding);
            }
            Ok(()) if processor == "gfx803" => {
                let summary = "rocBLAS's gfx803 kernels are known to give wrong numbers or hang, \
                    and MIOpen calls them";
                let fix = "nothing: hip-nn uses its own kernels on this GPU, and miopen-rs keeps \
                           off rocBLAS";
                exam.report(codes::ROCBLAS_GFX803, Note, summary, fix);
            }
            Ok(()) => {}
        }
    }
}

/// An override that our kernels do without may be all that keeps rocBLAS from aborting.
fn keep_override_for(exam: &mut Exam, files: &rocblas::Files, gpus: &[usize]) {
    let is_served = |target: Option<Target>| {
        target.is_some_and(|target| files.targets.contains(&target.processor()))
    };
    let mut gpus = gpus.iter().map(|&gpu| &exam.gpus[gpu]);
    let Some(gpu) = gpus.find(|gpu| is_served(gpu.reported_target) && !is_served(gpu.target))
    else {
        return;
    };
    let may_be_unset = [codes::OVERRIDE_UNNEEDED, codes::OVERRIDE_FEWER_REGISTERS];
    for finding in exam.findings.iter_mut().filter(|f| may_be_unset.contains(&f.code)) {
        finding.fix +=
            &format!("; keep it if you use MIOpen, whose rocBLAS has no files for {gpu}");
    }
}

fn version_of(exam: &Exam, miopen: &Loaded) -> Vec<u32> {
    let prefix = version::prefix(&miopen.real_path);
    let stated =
        version::defined(exam.root, &prefix.join("include/miopen/version.h"), "MIOPEN_VERSION_");
    if !stated.is_empty() {
        return stated;
    }
    // AMD's packages end the file's name with the release, as in libMIOpen.so.1.0.50701.
    let rocm = match in_names(miopen)[..] {
        [_, _, release @ (10_000..)] => vec![release / 10_000, release / 100 % 100],
        _ => version::rocm_release(exam.root, &prefix),
    };
    VERSIONS.iter().find(|row| rocm.starts_with(&row.0)).map_or(Vec::new(), |row| row.1.to_vec())
}
