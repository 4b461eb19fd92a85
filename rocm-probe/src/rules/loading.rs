//! Words for a library that would not load, and for two installations in one process.

use std::path::{Path, PathBuf};

use hip_sys::internal::usual_folders;

use super::Exam;
use crate::Severity::Warning;
use crate::files::Fault;
use crate::libraries::hip::Hip;
use crate::libraries::version::prefix;
use crate::libraries::{Loaded, Problem};
use crate::text::listed;
use crate::{codes, escape, shell_quote};

/// Why a library would not load, as a clause that follows its name, and the fix.
pub(super) struct Explanation {
    pub(super) is_missing_dependency: bool,
    pub(super) clause: String,
    pub(super) fix: String,
}

/// `problems` is not empty.
pub(super) fn explain(exam: &Exam, library: &Path, problems: &[Problem]) -> Explanation {
    let (name, needed_by) = match &problems[0] {
        Problem::Missing { name, needed_by } => (name, needed_by),
        Problem::Damaged { path, fault } => return damaged(library, path, *fault),
    };
    let missing = problems.iter().filter_map(|problem| match problem {
        Problem::Missing { name: other, needed_by: by } if by == needed_by => Some(other.clone()),
        _ => None,
    });
    let missing = listed(missing);
    let needer = if needed_by == library { "it".to_owned() } else { escape(needed_by) };
    let clause = format!(
        "does not load, because {needer} needs {missing} (\"{name}: cannot open shared object \
         file: No such file or directory\")"
    );
    let has_it =
        |folder: &&PathBuf| matches!(exam.loader.open(&folder.join(name), None), Some(Ok(_)));
    let mut nearby = Vec::from_iter(library.parent().map(Path::to_owned));
    nearby.extend(usual_folders(exam.machine));
    let fix = if let Some(folder) = exam.loader.configured().iter().find(has_it) {
        format!("it is in {}, but the loader's cache is stale: run `sudo ldconfig`", escape(folder))
    } else if let Some(folder) = nearby.iter().find(has_it) {
        format!(
            "it is in {}, where the loader does not look: run `export \
             LD_LIBRARY_PATH={}${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}`",
            escape(folder),
            shell_quote(folder)
        )
    } else if ["libamd", "libhsa", "libhip", "libroc"].iter().any(|stem| name.starts_with(stem)) {
        format!("install {missing} from the same ROCm release")
    } else {
        format!("install your distribution's package that has {missing}")
    };
    Explanation { is_missing_dependency: true, clause, fix }
}

fn damaged(library: &Path, path: &Path, fault: Fault) -> Explanation {
    let subject =
        if path == library { "it".to_owned() } else { format!("its dependency {}", escape(path)) };
    let clause = match fault {
        Fault::ABSENT => {
            format!("does not load, because {subject} is a link to a file that does not exist")
        }
        _ => format!("does not load, because {subject} cannot be read ({fault})"),
    };
    let fix = match fault {
        Fault::DENIED => {
            format!("run `sudo chmod a+r {}`, and check the folders above it", shell_quote(path))
        }
        _ => format!("reinstall the package that {} came from, or remove the file", escape(path)),
    };
    Explanation { is_missing_dependency: false, clause, fix }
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
    let is_stranger = |part: &&&Loaded| {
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
