//! MIOpen fails with "unknown error" if it cannot write its database, cache or lock files.
//!
//! The folders are those of its `expanduser.cpp`, `db_path.cpp.in`, `binary_cache.cpp` and
//! `lock_file.cpp`.

use std::path::{Path, PathBuf};

use crate::files::os;
use crate::text::{distinct, listed};
use crate::{Finding, Machine, Severity, Variables, codes, escape};

/// The C++ library takes the first of these that is set, even if it is empty.
const TEMPORARY_VARIABLES: [&str; 4] = ["TMPDIR", "TMP", "TEMP", "TEMPDIR"];

pub(crate) fn check(Machine { root, variables }: &Machine) -> Result<(), Finding> {
    let named = TEMPORARY_VARIABLES.into_iter().find_map(|name| Some((name, variables.get(name)?)));
    let (temporary_name, temporary) = named.unwrap_or(("TMPDIR", "/tmp".as_ref()));
    let temporary = Path::new(temporary);
    let finding = |summary: String, names: Vec<&str>| {
        let names = listed(distinct(names).into_iter().map(str::to_owned));
        let fix = format!("set {names} to a folder that you can write");
        Err(Finding::new(codes::MIOPEN_FOLDER_UNWRITABLE, Severity::Warning, summary, fix))
    };
    if let Err(fault) = root.check_present(temporary) {
        let summary = format!(
            "MIOpen needs the temporary folder, which is '{}' ({fault})",
            escape(temporary)
        );
        return finding(summary, vec![temporary_name]);
    }

    let home = variables.path("HOME").filter(|home| home.as_os_str() != "/");
    let mut own = vec![("database", "MIOPEN_USER_DB_PATH", ".config/miopen")];
    if keeps_kernels(variables) {
        own.push(("kernel cache", "MIOPEN_CUSTOM_CACHE_DIR", ".cache/miopen"));
    }
    let mut uses = Vec::from_iter(own.into_iter().map(|(purpose, name, usual)| {
        match (variables.path(name), home.filter(|home| !root.is_networked(&home.join(usual)))) {
            (Some(chosen), _) => (purpose, name, expand(chosen, home.unwrap_or(temporary)), false),
            (None, Some(home)) => (purpose, name, home.join(usual), true),
            (None, None) => (purpose, temporary_name, temporary.join(usual), true),
        }
    }));
    uses.push(("lock files", temporary_name, temporary.join("miopen-lockfiles"), true));

    let (mut failures, mut names) = (Vec::new(), Vec::new());
    for (purpose, name, folder, is_default) in uses {
        if let Err(fault) = root.check_writable(&folder, is_default) {
            failures.push(format!("its {purpose} in {} ({fault})", escape(folder)));
            names.push(name);
        }
    }
    match failures.is_empty() {
        true => Ok(()),
        false => finding(format!("MIOpen cannot write {}", failures.join(", nor ")), names),
    }
}

fn keeps_kernels(variables: &Variables) -> bool {
    const WORDS_FOR_NO: [&str; 6] = ["0", "disable", "disabled", "no", "off", "false"];
    let value = variables.path("MIOPEN_DISABLE_CACHE").map(Path::as_os_str);
    value.is_none_or(|value| WORDS_FOR_NO.iter().any(|word| value.eq_ignore_ascii_case(word)))
}

/// MIOpen replaces every `~` in a path, wherever it stands.
fn expand(path: &Path, home: &Path) -> PathBuf {
    let parts = Vec::from_iter(path.as_os_str().as_encoded_bytes().split(|&byte| byte == b'~'));
    os::string_from(&parts.join(home.as_os_str().as_encoded_bytes())).into()
}
