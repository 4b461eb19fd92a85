//! rocBLAS, which MIOpen calls, aborts the process on a target for which it has no files.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER_VARIABLE: &str = "ROCBLAS_TENSILE_LIBPATH";

/// `library` is the loaded rocBLAS.
pub(super) fn check(
    library: &Path,
    processor: &str,
    variable: impl Fn(&str) -> Option<OsString>,
) -> Result<(), String> {
    let folder = variable(FOLDER_VARIABLE).map_or_else(|| usual_folder(library), PathBuf::from);
    // Some releases keep each target's files in a folder of its own.
    let names = [&folder, &folder.join(processor)].map(|folder| entries(folder)).concat();
    let names = names.iter().filter_map(|path| path.file_name()?.to_str());
    let targets: BTreeSet<&str> = names.filter_map(target_of).collect();
    if targets.contains(processor) {
        return Ok(());
    }
    let offered = match targets.is_empty() {
        true => "none for any target".to_owned(),
        false => format!("files only for {}", Vec::from_iter(targets).join(", ")),
    };
    Err(format!(
        "its rocBLAS would abort the process on a {processor}, since {} has {offered}; install a \
         rocBLAS that is built for {processor}, or set {FOLDER_VARIABLE} to such files",
        folder.display()
    ))
}

/// AMD's packages have `rocblas/library` beside the library. Debian's put a version between.
fn usual_folder(library: &Path) -> PathBuf {
    let major = |path: &Path| {
        let name = path.file_name()?.to_str()?;
        name.split('.').find_map(|part| part.parse::<u32>().ok())
    };
    let beside = library.with_file_name("rocblas");
    let is_ours = |folder: &PathBuf| major(folder).is_some() && major(folder) == major(library);
    entries(&beside).into_iter().find(is_ours).unwrap_or(beside).join("library")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// The target of a file that rocBLAS starts from, such as `TensileLibrary_lazy_gfx906.dat`.
fn target_of(name: &str) -> Option<&str> {
    let rest = name.strip_prefix("TensileLibrary_")?;
    let target = rest.strip_prefix("lazy_").unwrap_or(rest).split(['.', '-']).next()?;
    target.starts_with("gfx").then_some(target)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn install(folder: &Path, names: &[&str]) {
        fs::create_dir_all(folder).unwrap();
        names.iter().for_each(|name| fs::write(folder.join(name), "").unwrap());
    }

    #[test]
    fn a_target_without_files_is_refused() {
        let root = tempfile::tempdir().unwrap();
        let library = root.path().join("librocblas.so.4.4");
        let names = [
            "TensileLibrary_lazy_gfx1100.dat",
            "TensileLibrary_lazy_gfx1101.dat",
            "TensileLibrary_gfx1102.dat",
            "Kernels.so-000-gfx1103.hsaco",
        ];
        install(&root.path().join("rocblas/library"), &names);
        assert_eq!(check(&library, "gfx1101", |_| None), Ok(()));
        let reason = check(&library, "gfx1103", |_| None).unwrap_err();
        insta::assert_snapshot!(reason.replace(root.path().to_str().unwrap(), "~"), @"its rocBLAS would abort the process on a gfx1103, since ~/rocblas/library has files only for gfx1100, gfx1101, gfx1102; install a rocBLAS that is built for gfx1103, or set ROCBLAS_TENSILE_LIBPATH to such files");
    }

    #[test]
    fn debians_folder_and_the_variable_are_followed() {
        let root = tempfile::tempdir().unwrap();
        let (library, mine) = (root.path().join("librocblas.so.5.2"), root.path().join("mine"));
        install(&root.path().join("rocblas/4.4.0/library"), &["TensileLibrary_lazy_gfx803.dat"]);
        install(&root.path().join("rocblas/5/library"), &["TensileLibrary_lazy_gfx906.dat"]);
        install(&mine, &["TensileLibrary_lazy_gfx803.dat"]);
        assert!(check(&library, "gfx906", |_| None).is_ok());
        assert!(check(&library, "gfx803", |_| None).is_err());
        assert!(check(&library, "gfx803", |_| Some(mine.clone().into())).is_ok());
        assert!(check(&library, "gfx906", |_| Some(mine.clone().into())).is_err());
    }
}
