//! The bits with which a memory instruction steers the caches.

use std::fmt::{self, Formatter};

use super::{Format, Instruction};
use crate::Feature;

#[derive(Clone, Copy, Debug)]
pub(crate) enum CachePolicy {
    /// gfx942 calls these `sc0`, `nt` and `sc1`, and has no `dlc`.
    Bits { glc: bool, slc: bool, dlc: bool, scc: bool },
    /// gfx12's temporal hint, and its scope, from one compute unit (0) to the whole system (3).
    Scoped { hint: u32, scope: u32 },
}

impl Default for CachePolicy {
    fn default() -> Self {
        Self::Bits { glc: false, slc: false, dlc: false, scc: false }
    }
}

impl CachePolicy {
    /// Whether it makes an atomic return the old value.
    pub fn returns(self) -> bool {
        match self {
            Self::Bits { glc, .. } => glc,
            Self::Scoped { hint, .. } => hint & 1 != 0,
        }
    }
}

impl Instruction {
    /// Whether, as a load or an invalidation, it reaches past the compute unit's own cache.
    pub fn is_coherent(&self) -> bool {
        match self.cache {
            // `sc0` alone asks only for the workgroup's view.
            CachePolicy::Bits { scc, .. } if self.has_scope_bits() => scc,
            CachePolicy::Bits { glc, scc, .. } => glc || scc,
            CachePolicy::Scoped { scope, .. } => scope > 0,
        }
    }

    fn has_scope_bits(&self) -> bool {
        self.processor.has(Feature::ScopeBits) && self.format != Format::Smem
    }

    pub(super) fn write_cache_policy(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.cache {
            CachePolicy::Bits { glc, slc, dlc, scc } => {
                let names = match self.has_scope_bits() {
                    true => ["sc0", "nt", "", "sc1"],
                    false => ["glc", "slc", "dlc", "scc"],
                };
                let mut set = names.iter().zip([glc, slc, dlc, scc]).filter(|(_, is_set)| *is_set);
                set.try_for_each(|(name, _)| write!(f, " {name}"))
            }
            CachePolicy::Scoped { hint, scope } => {
                if hint != 0 {
                    let (kind, name) = self.hint_name(hint as usize, scope);
                    write!(f, " th:TH_{kind}_{name}")?;
                }
                match scope {
                    0 => Ok(()),
                    _ => write!(f, " scope:SCOPE_{}", ["SE", "DEV", "SYS"][scope as usize - 1]),
                }
            }
        }
    }

    fn hint_name(&self, hint: usize, scope: u32) -> (&'static str, &'static str) {
        const ATOMIC: [&str; 8] =
            ["RT", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "?", "CASCADE_NT", "?"];
        if self.mnemonic.contains("atomic") {
            return ("ATOMIC", ATOMIC[hint]);
        }
        let (kind, third) =
            if self.mnemonic.contains("store") { ("STORE", "WB") } else { ("LOAD", "LU") };
        let third = if scope == 3 { "BYPASS" } else { third };
        (kind, ["RT", "NT", "HT", third, "NT_RT", "RT_NT", "NT_HT", "NT_WB"][hint])
    }
}
