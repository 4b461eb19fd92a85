//! The checks that glibc's loader makes of libraries that it has found and can read.

use std::path::PathBuf;

use hip_sys::internal::{EXECUTABLE_STACK_TUNABLE, Reason, Refusal};

use super::{Loaded, Loader, Problem, Process, c_runtime};
use crate::files::library::{Stack, provider_of};

/// From this release on, `dlopen` does not make the stack executable for a library that asks.
const STRICT_GLIBC: [u32; 2] = [2, 41];

impl Loader<'_> {
    /// What the loader would hold against `added`, which a `dlopen` has brought into `process`.
    pub(super) fn objections(&self, process: &Process, added: &[Loaded]) -> Vec<Problem> {
        let mapping = added.iter().filter_map(|library| self.check_mapping(process, library));
        let versions = added.iter().filter_map(|library| self.check_versions(process, library));
        let levels = added.iter().filter_map(|library| self.check_isa_level(library));
        let symbols = added.iter().filter_map(|library| check_symbols(process, library));
        mapping.chain(versions).chain(levels).chain(symbols).collect()
    }

    /// Whether a library that asks for an executable stack is refused in `process`. `None` if the
    /// files do not tell glibc's release.
    pub(crate) fn refuses_executable_stacks(&self, process: &Process) -> Option<bool> {
        let tunables = self.variables.get("GLIBC_TUNABLES").unwrap_or_default().to_string_lossy();
        let setting = tunables.rsplit(':').find(|entry| entry.starts_with("glibc.rtld.execstack="));
        let has_one = setting == Some(EXECUTABLE_STACK_TUNABLE)
            || process.preloaded().iter().any(|library| library.terms.stack == Stack::Executable);
        if has_one { Some(false) } else { self.glibc().map(|release| release >= STRICT_GLIBC) }
    }

    fn check_mapping(&self, process: &Process, library: &Loaded) -> Option<Problem> {
        let asks = library.terms.stack != Stack::Plain;
        let reason = if self.root.is_on_noexec_mount(&library.real_path) {
            Reason::NoExec
        } else if library.terms.is_only_for_start {
            Reason::OnlyAtStart
        } else if asks && self.refuses_executable_stacks(process) == Some(true) {
            Reason::ExecutableStack
        } else {
            return None;
        };
        Some(refused(library, reason, None))
    }

    fn check_versions(&self, process: &Process, library: &Loaded) -> Option<Problem> {
        let needed = library.terms.needed_versions.chunk_by(|one, next| one.0 == next.0);
        needed.into_iter().find_map(|versions| {
            let name = &versions[0].0;
            let provider = process.by_name(name).cloned().or_else(|| self.c_runtime_part(name))?;
            // The loader accepts a library that has no versions at all.
            let defined = Some(&provider.terms.defined_versions).filter(|all| !all.is_empty())?;
            let (_, lacking) = versions.iter().find(|(_, version)| !defined.contains(version))?;
            Some(refused(&provider, Reason::LacksVersion(lacking.clone()), Some(library)))
        })
    }

    fn check_isa_level(&self, library: &Loaded) -> Option<Problem> {
        // The C library runs, and asking the kernel is slow on a machine with many cores.
        let known = self.libc().map_or(1, |libc| libc.terms.isa_level.max(1));
        let level = library.terms.isa_level;
        (level > known && level > c_runtime::isa_level(self.root)?)
            .then(|| refused(library, Reason::IsaLevel, None))
    }
}

/// Only the functions of ROCm's C interfaces are looked up.
fn check_symbols(process: &Process, library: &Loaded) -> Option<Problem> {
    // A preloaded library may define anything.
    let symbols = library.terms.symbols.as_ref().filter(|_| process.preloaded().is_empty())?;
    symbols.needed.iter().find_map(|symbol| {
        let provider = process.find(provider_of(symbol.as_bytes())?)?;
        provider.terms.symbols.as_ref()?;
        let mut all = process.libraries().iter().filter_map(|other| other.terms.symbols.as_ref());
        (!all.any(|symbols| symbols.defined.contains(symbol)))
            .then(|| refused(library, Reason::UndefinedSymbol(symbol.clone()), Some(provider)))
    })
}

fn refused(library: &Loaded, reason: Reason, other: Option<&Loaded>) -> Problem {
    let other: Option<PathBuf> = other.map(|other| other.path.clone());
    Problem::Refused { refusal: Refusal { file: library.path.clone(), reason }, other }
}
