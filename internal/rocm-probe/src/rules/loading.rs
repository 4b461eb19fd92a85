//! Words for a library that would not load, and for two installations in one process.

use std::path::{Path, PathBuf};

use hip_sys::internal::{Reason, Refusal, clearing_executable_stacks, usual_folders};

use super::Exam;
use crate::Severity::Warning;
use crate::files::Fault;
use crate::files::library::Stack;
use crate::libraries::hip::Hip;
use crate::libraries::packaging::{Distribution, Wheel, is_fedoras_family};
use crate::libraries::version::prefix;
use crate::libraries::{Loaded, Problem, adding_to_library_path};
use crate::text::{distinct, listed};
use crate::{Finding, codes, escape, shell_quote};

/// Why a library would not load, as a clause that follows its name, and the fix.
pub(super) struct Explanation {
    pub(super) kind: Kind,
    pub(super) clause: String,
    pub(super) fix: String,
}

/// The kinds of failure, which have a code each for HIP and for MIOpen.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    MissingDependency,
    Damaged,
    Refused,
}

/// `problems` is not empty.
pub(super) fn explain(exam: &Exam, library: &Path, problems: &[Problem]) -> Explanation {
    let (kind, (cause, fix)) = match &problems[0] {
        Problem::Missing { name, needed_by } => {
            (Kind::MissingDependency, missing(exam, library, name, needed_by, problems))
        }
        Problem::Damaged { path, fault } => (Kind::Damaged, damaged(library, path, *fault)),
        Problem::Refused { refusal, other } => {
            let other = other.as_deref().unwrap_or(library);
            (
                Kind::Refused,
                (objection(exam, library, refusal, other), mend(exam, refusal, other, problems)),
            )
        }
    };
    Explanation { kind, clause: format!("does not load, because {cause}"), fix }
}

/// What to call `path` in a sentence about `library`.
fn subject(library: &Path, path: &Path) -> String {
    if path == library { "it".to_owned() } else { format!("its dependency {}", escape(path)) }
}

fn missing(
    exam: &Exam,
    library: &Path,
    name: &str,
    needed_by: &Path,
    problems: &[Problem],
) -> (String, String) {
    let missing = problems.iter().filter_map(|problem| match problem {
        Problem::Missing { name: other, needed_by: by } if by == needed_by => Some(other.clone()),
        _ => None,
    });
    let missing = listed(missing);
    let needer = if needed_by == library { "it".to_owned() } else { escape(needed_by) };
    let cause = format!(
        "{needer} needs {missing} (\"{name}: cannot open shared object file: No such file or \
         directory\")"
    );
    let has_it =
        |folder: &&PathBuf| matches!(exam.loader.open(&folder.join(name), None), Some(Ok(_)));
    let mut nearby = Vec::from_iter(library.parent().map(Path::to_owned));
    nearby.extend(usual_folders(exam.machine));
    let fix = if let Some(folder) = exam.loader.configured().iter().find(has_it) {
        format!("it is in {}, but the loader's cache is stale: run `sudo ldconfig`", escape(folder))
    } else if let Some(folder) = nearby.iter().find(has_it) {
        let adding = adding_to_library_path(folder);
        format!("it is in {}, where the loader does not look: {adding}", escape(folder))
    } else if Distribution::of(exam.root) == Some(Distribution::NixOs) {
        format!(
            "NixOS has no shared folder of libraries: use its own rocmPackages, or put the store \
             folder that has {missing} in LD_LIBRARY_PATH"
        )
    } else {
        Refusal { file: missing.into(), reason: Reason::Missing }.fix()
    };
    (cause, fix)
}

fn damaged(library: &Path, path: &Path, fault: Fault) -> (String, String) {
    let subject = subject(library, path);
    let cause = match fault {
        Fault::ABSENT => format!("{subject} is a link to a file that does not exist"),
        Fault::OtherArchitecture => format!("{subject} is {fault}"),
        _ => format!("{subject} cannot be read ({fault})"),
    };
    let reason = match fault {
        Fault::DENIED => Reason::Denied,
        Fault::NOT_PERMITTED => Reason::Forbidden,
        Fault::OtherArchitecture => Reason::OtherArchitecture,
        _ => Reason::Damaged,
    };
    (cause, Refusal { file: path.to_owned(), reason }.fix())
}

const ASKS_FOR_STACK: &str = "asks for an executable stack, which glibc 2.41 and later refuse \
                              (\"cannot enable executable stack as shared object requires\")";

/// The cause of a refusal, with the loader's own words, which are what people search for.
fn objection(exam: &Exam, library: &Path, refusal: &Refusal, other: &Path) -> String {
    let (file, subject) = (escape(&refusal.file), subject(library, &refusal.file));
    match &refusal.reason {
        Reason::ExecutableStack => format!("{subject} {ASKS_FOR_STACK}"),
        Reason::NoExec => format!(
            "{subject} is on a file system that is mounted noexec (\"failed to map segment from \
             shared object\")"
        ),
        Reason::OnlyAtStart => {
            format!("{subject} is linked with -z nodlopen (\"shared object cannot be dlopen()ed\")")
        }
        Reason::IsaLevel => format!(
            "{subject} is built for a later level of x86-64 than this processor has (\"CPU ISA \
             level is lower than required\")"
        ),
        Reason::LacksVersion(version) => {
            let what = match exam.loader.glibc().filter(|_| version.starts_with("GLIBC_")) {
                Some(_) => "glibc than this system's".to_owned(),
                None => format!("release of {file}"),
            };
            let needer = self::subject(library, other);
            format!("{needer} is built for a later {what} (\"version `{version}' not found\")")
        }
        Reason::UndefinedSymbol(symbol) => format!(
            "{subject} calls a function that {} lacks (\"undefined symbol: {symbol}\")",
            escape(other)
        ),
        _ => format!("the loader refuses {file}"),
    }
}

/// The fix for a refusal, which is better than the general one where the files show more.
fn mend(exam: &Exam, refusal: &Refusal, other: &Path, problems: &[Problem]) -> String {
    let better = match &refusal.reason {
        Reason::ExecutableStack => {
            let asking = problems.iter().filter_map(|problem| match problem {
                Problem::Refused { refusal, .. } if refusal.reason == Reason::ExecutableStack => {
                    Some(refusal.file.clone())
                }
                _ => None,
            });
            Some(clearing_stacks(exam, asking.collect()))
        }
        Reason::LacksVersion(version) => replacing(exam, &refusal.file, other, |copy| {
            copy.terms.defined_versions.contains(version)
        }),
        Reason::UndefinedSymbol(symbol) => replacing(exam, other, &refusal.file, |copy| {
            copy.terms.symbols.as_ref().is_some_and(|symbols| symbols.defined.contains(symbol))
        }),
        _ => None,
    };
    better.unwrap_or_else(|| refusal.fix())
}

/// The fix for `files`, and for the hipRTC beside them, which would be refused next.
fn clearing_stacks(exam: &Exam, mut files: Vec<PathBuf>) -> String {
    let is_hiprtc = |name: &str| name.starts_with("libhiprtc.so");
    let folder = files[0].parent().unwrap_or(Path::new("/")).to_owned();
    for name in exam.root.list(&folder, is_hiprtc).unwrap_or_default() {
        let hiprtc = exam.loader.open(&folder.join(name), None).and_then(Result::ok);
        files.extend(hiprtc.filter(|it| it.terms.stack != Stack::Plain).map(|it| it.path));
    }
    let files = distinct(files.into_iter().map(|file| exam.root.real_path(&file).unwrap_or(file)));
    clearing_executable_stacks(files.iter().map(PathBuf::as_path))
}

/// How to get a copy of `unfit` that `suits` loaded in its place, if `needer`'s folder or the
/// system has one.
fn replacing(
    exam: &Exam,
    unfit: &Path,
    needer: &Path,
    suits: impl Fn(&Loaded) -> bool,
) -> Option<String> {
    let (name, folder) = (Path::new(unfit.file_name()?), unfit.parent()?);
    // glibc's parts work only with the loader of their own release.
    if exam.loader.c_runtime_part(name.to_str()?).is_some_and(|_| !name.ends_with("libgcc_s.so.1"))
    {
        return None;
    }
    let files = [needer.with_file_name(name)].into_iter().chain(exam.loader.in_system(name));
    let copy = files.filter_map(|file| exam.loader.open(&file, None)?.ok()).find(suits)?;
    let action = match exam.loader.library_path.iter().any(|listed| listed == folder) {
        true => format!("take {} out of LD_LIBRARY_PATH", escape(folder)),
        false => format!(
            "run `export LD_PRELOAD={}${{LD_PRELOAD:+:$LD_PRELOAD}}`",
            shell_quote(&copy.path)
        ),
    };
    Some(format!("{} would do, but {} comes first: {action}", escape(&copy.path), escape(unfit)))
}

/// A warning with `code` if any of `libraries` asks for an executable stack, and the files do not
/// tell whether glibc allows that.
pub(super) fn check_stacks(
    exam: &Exam,
    hip: &Hip,
    libraries: &[Loaded],
    code: &'static str,
) -> Option<Finding> {
    let asking = libraries.iter().filter(|library| library.terms.stack == Stack::Executable);
    let files = Vec::from_iter(asking.map(|library| library.path.clone()));
    let first =
        files.first().filter(|_| exam.loader.refuses_executable_stacks(&hip.process).is_none())?;
    let summary =
        format!("{} {ASKS_FOR_STACK}; the files do not tell this glibc's release", escape(first));
    Some(Finding::new(code, Warning, summary, clearing_stacks(exam, files)))
}

/// ROCm's libraries keep their names across releases, so the loader mixes them without a word.
pub(super) fn check_mixing(exam: &mut Exam, hip: &Hip, parts: &[&Loaded]) {
    let Some(library) = &hip.library else { return };
    let home = prefix(&library.real_path);
    let on_library_path =
        |part: &Loaded| exam.loader.library_path.iter().any(|f| part.path.parent() == Some(f));
    // These give each library a prefix of its own.
    let is_split = ["/nix/store", "spack", "_rocm_sdk"]
        .iter()
        .any(|mark| home.to_string_lossy().contains(mark));
    let has_own = |owner: &Loaded, other: &Loaded| {
        let own = exam.root.real_path(owner.real_path.with_file_name(other.path.file_name()?));
        Some(own.ok()? != other.real_path)
    };
    let is_packaged_with_it = |part: &Loaded| {
        let wheels = Wheel::of(&library.real_path).zip(Wheel::of(&part.real_path));
        let is_fedoras = home == Path::new("/usr") && is_fedoras_family(&part.real_path);
        is_fedoras
            || wheels.is_some_and(|(own, other)| {
                own.packages == other.packages && own.folder != "torch" && other.folder != "torch"
            })
    };
    let is_stranger = |part: &&&Loaded| {
        if is_packaged_with_it(part) {
            return false;
        }
        let is_elsewhere = || on_library_path(part) && prefix(&part.real_path) != home && !is_split;
        has_own(library, part).or_else(|| has_own(part, library)).unwrap_or_else(is_elsewhere)
    };
    let strangers: Vec<&&Loaded> = parts.iter().filter(is_stranger).collect();
    let Some(first) = strangers.first() else { return };
    let (route, fix) = match first.path.parent().filter(|_| on_library_path(first)) {
        Some(folder) => {
            (" through LD_LIBRARY_PATH", format!("take {} out of LD_LIBRARY_PATH", escape(folder)))
        }
        None => (
            "",
            "remove one of the two, or put the library folder of a complete one first in \
             LD_LIBRARY_PATH"
                .to_owned(),
        ),
    };
    let summary = format!(
        "two ROCm installations would share one process, which can crash it: HIP is {}, but it \
         gets {}{route}",
        escape(&library.path),
        listed(strangers.iter().map(|part| escape(&part.path)))
    );
    exam.report(codes::MIXED_INSTALLS, Warning, summary, fix);
}
