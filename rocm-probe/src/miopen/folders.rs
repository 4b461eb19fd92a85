//! MIOpen fails with "unknown error" if it cannot write its database, cache or lock files.

use std::path::Path;

use crate::text::listed;
use crate::{Finding, Machine, Severity, codes, escape};

pub(crate) fn check(Machine { root, variables }: &Machine) -> Result<(), Finding> {
    let in_home = |folder| variables.path("HOME").map(|home| home.join(folder));
    let keeps_kernels = variables.path("MIOPEN_DISABLE_CACHE").is_none_or(|value| value == "0");
    let uses = [
        ("database", "MIOPEN_USER_DB_PATH", in_home(".config/miopen"), None, true),
        ("kernel cache", "MIOPEN_CUSTOM_CACHE_DIR", in_home(".cache/miopen"), None, keeps_kernels),
        ("lock files", "TMPDIR", Some("/tmp".into()), Some("miopen-lockfiles"), true),
    ];
    let (mut failures, mut names) = (Vec::new(), Vec::new());
    for (purpose, name, default, inside, is_used) in uses {
        let chosen = variables.path(name).map(Path::to_owned);
        let is_default = chosen.is_none() || name == "TMPDIR";
        let Some(mut folder) = chosen.or(default).filter(|_| is_used) else { continue };
        folder.extend(inside);
        if let Err(fault) = root.check_writable(&folder, is_default) {
            failures.push(format!("its {purpose} in {} ({fault})", escape(folder)));
            names.push(name.to_owned());
        }
    }
    if failures.is_empty() {
        return Ok(());
    }
    Err(Finding::new(
        codes::MIOPEN_FOLDER_UNWRITABLE,
        Severity::Warning,
        format!("MIOpen cannot write {}", failures.join(", nor ")),
        format!("set {} to a folder that you can write", listed(names)),
    ))
}
