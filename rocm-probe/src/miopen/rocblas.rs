//! rocBLAS, which MIOpen calls, aborts the process on a target for which it has no files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hsaco::Target;

use crate::files::Root;
use crate::{Finding, Machine, Severity, codes, escape};

const FOLDER_VARIABLE: &str = "ROCBLAS_TENSILE_LIBPATH";

/// The Tensile files of one rocBLAS.
pub(crate) struct Files {
    folder: PathBuf,
    pub(crate) targets: BTreeSet<String>,
}

impl Files {
    /// `library` is rocBLAS's path with no link in it.
    pub(crate) fn of(Machine { root, variables }: &Machine, library: &Path) -> Files {
        let chosen = variables.path(FOLDER_VARIABLE).map(Path::to_owned);
        let folder = chosen.unwrap_or_else(|| usual_folder(root, library));
        // Some releases keep each target's files in a folder of its own.
        let own_folders = root.list(&folder, |name| name.parse::<Target>().is_ok());
        let own_folders = own_folders.into_iter().flatten().map(|name| folder.join(name));
        let names = own_folders.chain([folder.clone()]).flat_map(|folder| {
            root.list(folder, |name| target_of(name).is_some()).unwrap_or_default()
        });
        let targets = names.filter_map(|name| target_of(name.to_str()?).map(escape)).collect();
        Files { folder, targets }
    }

    pub(crate) fn check(&self, machine: &Machine, processor: &str) -> Result<(), Finding> {
        if self.targets.contains(processor) {
            return Ok(());
        }
        let offered = match self.targets.is_empty() {
            true => "none for any target".to_owned(),
            false => format!(
                "files only for {}",
                Vec::from_iter(self.targets.iter().cloned()).join(", ")
            ),
        };
        let fix = match machine.variables.path(FOLDER_VARIABLE) {
            Some(_) => format!("unset {FOLDER_VARIABLE}, or set it to files for {processor}"),
            None => format!(
                "install a rocBLAS that is built for {processor}, or set {FOLDER_VARIABLE} to \
                 such files"
            ),
        };
        let summary = format!(
            "MIOpen's rocBLAS would abort the process on a {processor}, since {} has {offered}",
            escape(&self.folder)
        );
        Err(Finding::new(codes::ROCBLAS_TARGET_MISSING, Severity::Warning, summary, fix))
    }
}

/// AMD's packages have `rocblas/library` beside the library, or up to ROCm 5.1 just `library`.
/// Debian's put a version between.
fn usual_folder(root: &Root, library: &Path) -> PathBuf {
    let major = |name: &str| name.split('.').find_map(|part| part.parse::<u32>().ok());
    let own = library.file_name().and_then(|name| major(name.to_str()?));
    let mut folder = library.with_file_name("rocblas");
    if !root.exists(&folder) && root.is_folder(library.with_file_name("library")) {
        return library.with_file_name("library");
    }
    // rocBLAS 2 is `librocblas.so.0`.
    let is_own = |version| own == Some(version) || (own, version) == (Some(0), 2);
    let versions = root.list(&folder, |name| major(name).is_some_and(is_own));
    folder.extend(versions.unwrap_or_default().last());
    folder.join("library")
}

/// The target of a file that rocBLAS starts from, such as `TensileLibrary_lazy_gfx906.dat`.
fn target_of(name: &str) -> Option<&str> {
    let rest = name.strip_prefix("TensileLibrary_")?;
    let target = rest.strip_prefix("lazy_").unwrap_or(rest).split(['.', '-']).next()?;
    target.starts_with("gfx").then_some(target)
}
