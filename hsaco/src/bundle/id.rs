//! The name of a bundle's entry.

use crate::target::{self, Target};

/// An entry's offload kind and what follows, as in `hipv4-amdgcn-amd-amdhsa--gfx906:xnack-`.
#[derive(Debug, Clone, Copy)]
pub struct EntryId<'a> {
    /// The programming model, such as `hipv4`, `openmp` or `host`.
    pub kind: &'a str,
    /// The triple and the target.
    pub isa: &'a str,
}

impl<'a> EntryId<'a> {
    /// Splits `id`. Some writers count a NUL at its end as part of it.
    pub fn new(id: &'a str) -> Self {
        let (kind, isa) = id.trim_end_matches('\0').split_once('-').unwrap_or((id, ""));
        Self { kind, isa }
    }

    /// Whether the entry is an AMD GPU's machine code, under the old triple or the new.
    pub fn is_for_amd_gpu(&self) -> bool {
        target::has_amd_gpu_triple(self.isa)
    }

    /// The target that it names, which need not be the one that its code was built for.
    pub fn target(&self) -> Option<Target> {
        Target::parse_leniently(self.isa).ok()
    }
}
