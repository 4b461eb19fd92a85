//! Whether miopen-rs could use MIOpen. hip-nn works without it, so nothing here is an error.

use std::path::{Path, PathBuf};

use hsaco::Target;

use super::loading::Kind;
use super::{Exam, loading};
use crate::Severity::{Note, Warning};
use crate::libraries::hip::Hip;
use crate::libraries::packaging::{self, Distribution, Wheel};
use crate::libraries::version::{self, in_names};
use crate::libraries::{Loaded, Problem, Process};
use crate::miopen::{
    LIBRARY_VARIABLE, OLDEST_SUPPORTED, Search, folders, gets_hip, headers, rocblas,
};
use crate::text::{distinct, quoted};
use crate::{Finding, Library, codes, escape, shell_quote};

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
    ([6, 3], [3, 3]),
    ([6, 4], [3, 4]),
    ([7, 0], [3, 5]),
    ([7, 1], [3, 5]),
    ([7, 2], [3, 5]),
    ([7, 14], [3, 5]),
    ([10, 0], [3, 6]),
];

pub(super) fn check(exam: &mut Exam, hip: &Hip) {
    let Some(library) = &hip.library else { return };
    let largest = working_gpus(exam).into_iter().max_by_key(|&gpu| exam.gpus[gpu].compute_units);
    let processor = largest.and_then(|gpu| Some(exam.gpus[gpu].reported_target?.processor()));
    let search =
        Search::on(exam.machine, [&library.real_path, &library.path], processor.as_deref());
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
        let summary = match search.other_wheels {
            Some(_) => "MIOpen is not installed for this HIP, and hip-nn does not need it",
            None => "MIOpen is not installed, and hip-nn does not need it",
        };
        let fix = format!("nothing; for miopen-rs, {}", installing(library, &search));
        exam.report(codes::MIOPEN_NOT_FOUND, Note, summary, fix);
    }
}

/// How to get a MIOpen for `hip`.
fn installing(hip: &Loaded, search: &Search) -> String {
    if let Some(packages) = &search.other_wheels {
        let packages = shell_quote(packages);
        format!("use the wheels' HIP with their MIOpen: run `export HIP_RS_LIBRARY={packages}`")
    } else if Wheel::of(&hip.real_path).is_some_and(|wheel| wheel.folder != "torch") {
        "install `rocm[libraries]` with pip, from the index that HIP's wheel came from".to_owned()
    } else if packaging::is_nixs(&hip.real_path) {
        "add rocmPackages.miopen to your profile or to environment.systemPackages".to_owned()
    } else {
        "install the MIOpen of the same ROCm release as HIP".to_owned()
    }
}

/// The GPUs that MIOpen would run on. Beside a card, an integrated GPU does not do the work.
fn working_gpus(exam: &Exam) -> Vec<usize> {
    let cards = exam.listed_where(|gpu| gpu.is_usable() && !gpu.is_integrated);
    if cards.is_empty() { exam.listed_where(|gpu| gpu.is_usable()) } else { cards }
}

fn load(exam: &Exam, hip: &Hip, miopen: Loaded) -> Result<(Loaded, Process), Finding> {
    let path = escape(&miopen.path);
    let is_in_use = |needed| gets_hip(exam.machine, &miopen.path, needed, &hip.path);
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
            let fix =
                super::advice::switching(exam, |other| other.process.by_name(needed).is_some());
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
    let code = match why.kind {
        Kind::MissingDependency => codes::MIOPEN_DEPENDENCY_MISSING,
        Kind::Damaged => codes::MIOPEN_DAMAGED,
        Kind::Refused => codes::MIOPEN_REFUSED,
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
    if let Some(library) = rocblas.map(|rocblas| rocblas.path.clone()).or_else(beside) {
        check_rocblas(exam, library);
    }
    let added = &process.libraries()[hip.process.libraries().len()..];
    let stacks = loading::check_stacks(exam, hip, added, codes::MIOPEN_REFUSED);
    exam.findings.extend(stacks);
    exam.findings.extend(folders::check(exam.machine).err());
    exam.findings.extend(headers::check(exam.loader, &miopen.real_path, &hip.release).err());
    let name = "MIOPEN_SYSTEM_DB_PATH";
    if let Some(folder) = exam.variables.path(name).filter(|folder| !exam.root.is_folder(folder)) {
        let summary = format!(
            "{name} is {}, and there is no such folder, so MIOpen lacks its tuned settings",
            quoted(folder)
        );
        exam.report(codes::VARIABLE_STALE, Warning, summary, format!("run `unset {name}`"));
    }
}

fn check_rocblas(exam: &mut Exam, library: PathBuf) {
    let files = rocblas::Files::of(exam.machine, &library);
    exam.libraries.rocblas_targets = files.processors().into_iter().collect();
    let gpus = working_gpus(exam);
    keep_override_for(exam, &library, &files, &gpus);
    let targets = distinct(gpus.iter().filter_map(|&gpu| exam.gpus[gpu].reported_target));
    for target in targets {
        let processor = target.processor();
        match files.check(exam.machine, &as_rocblas_sees(exam, &library, &files, target)) {
            Err(mut finding) => {
                finding.fix = posing_as_sibling(exam, &files, target).unwrap_or(finding.fix);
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

/// The target whose files the rocBLAS at `library` takes for a GPU that HIP calls `target`.
///
/// Gentoo and Nix patch rocBLAS to take a sibling's, up to ROCm 7.2. Debian's patch needs its HIP 5.
fn as_rocblas_sees(exam: &Exam, library: &Path, files: &rocblas::Files, target: Target) -> String {
    let library = exam.root.real_path(library).unwrap_or_else(|_| library.to_owned());
    let is_patched = || match library.parent().and_then(Path::to_str) {
        _ if exam.release.is_at_least(7, 9) => false,
        Some("/usr/lib/x86_64-linux-gnu" | "/lib/x86_64-linux-gnu") => exam.release.is_before(6, 0),
        Some("/usr/lib64") => {
            // Gentoo builds these two for themselves.
            Distribution::of(exam.root) == Some(Distribution::Gentoo)
                && !["gfx1011", "gfx1012"].contains(&&*target.processor())
        }
        _ => packaging::is_nixs(&library),
    };
    let sibling = rocblas::sibling_of(&target.processor());
    let sibling = sibling.filter(|sibling| files.serves(sibling) && is_patched());
    sibling.map_or_else(|| target.to_string(), str::to_owned)
}

/// The override under which `files` serve `target`, if one is sound for every GPU here.
fn posing_as_sibling(exam: &Exam, files: &rocblas::Files, target: Target) -> Option<String> {
    let sibling =
        rocblas::sibling_of(&target.processor()).filter(|sibling| files.serves(sibling))?;
    let is_alike = |other: Target| {
        other.processor() == sibling || rocblas::sibling_of(&other.processor()) == Some(sibling)
    };
    let posed: Target = sibling.parse().ok()?;
    exam.gpus.iter().all(|gpu| gpu.target.is_some_and(is_alike)).then(|| {
        format!(
            "the files for {sibling} suit it too: run `export HSA_OVERRIDE_GFX_VERSION={}.{}.{}`",
            posed.major(),
            posed.minor(),
            posed.stepping()
        )
    })
}

/// An override that our kernels do without may be all that keeps rocBLAS from aborting.
fn keep_override_for(exam: &mut Exam, library: &Path, files: &rocblas::Files, gpus: &[usize]) {
    let is_served = |target: Option<Target>| {
        target.is_some_and(|target| files.serves(&as_rocblas_sees(exam, library, files, target)))
    };
    let mut gpus = gpus.iter().map(|&gpu| &exam.gpus[gpu]);
    let Some(gpu) = gpus.find(|gpu| is_served(gpu.reported_target) && !is_served(gpu.target))
    else {
        return;
    };
    let keep = format!("keep it if you use MIOpen, whose rocBLAS has no files for {gpu}");
    for finding in &mut exam.findings {
        match finding.code {
            codes::OVERRIDE_UNNEEDED => {
                finding.fix = format!("{keep}; hip-rs's own kernels do not need it")
            }
            codes::OVERRIDE_FEWER_REGISTERS => finding.fix += &format!("; {keep}"),
            _ => {}
        }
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
