//! MIOpen fails with "unknown error" if it cannot write its database, cache or lock files.

use std::ffi::OsString;
use std::path::PathBuf;

pub(super) fn check(variable: impl Fn(&str) -> Option<OsString>) -> Result<(), String> {
    let in_home = |folder| variable("HOME").map(|home| PathBuf::from(home).join(folder));
    let keeps_kernels = variable("MIOPEN_DISABLE_CACHE").is_none_or(|value| value == "0");
    let folders = [
        ("database", "MIOPEN_USER_DB_PATH", in_home(".config/miopen"), true),
        ("kernel cache", "MIOPEN_CUSTOM_CACHE_DIR", in_home(".cache/miopen"), keeps_kernels),
        ("temporary files", "TMPDIR", Some("/tmp".into()), true),
    ];
    for (purpose, name, default, is_used) in folders {
        let folder = variable(name).map(PathBuf::from).or(default);
        let Some(folder) = folder.filter(|_| is_used) else { continue };
        // MIOpen makes the folders that are missing, so the nearest one that exists decides.
        let nearest = folder.ancestors().find(|path| path.symlink_metadata().is_ok());
        tempfile::tempfile_in(nearest.unwrap_or(".".as_ref())).map_err(|cause| {
            format!(
                "it cannot write its {purpose} in {}: {}; set {name} to a folder that you can write",
                folder.display(),
                cause.kind()
            )
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_cannot_be_made_is_named_with_its_variable() {
        let root = tempfile::tempdir().unwrap();
        let check_with = |names: &[&str]| {
            let outcome = check(|name| names.contains(&name).then(|| root.path().into()));
            outcome.map_err(|reason| reason.replace(root.path().to_str().unwrap(), "~"))
        };
        assert_eq!(check_with(&["HOME"]), Ok(()));
        assert_eq!(root.path().read_dir().unwrap().count(), 0);

        std::fs::write(root.path().join(".cache"), "").unwrap();
        insta::assert_snapshot!(check_with(&["HOME"]).unwrap_err(), @"it cannot write its kernel cache in ~/.cache/miopen: not a directory; set MIOPEN_CUSTOM_CACHE_DIR to a folder that you can write");
        assert_eq!(check_with(&["HOME", "MIOPEN_CUSTOM_CACHE_DIR"]), Ok(()));
        assert_eq!(check_with(&["HOME", "MIOPEN_DISABLE_CACHE"]), Ok(()));
    }
}
