//! Who carries out an operator: our kernels, or MIOpen.

use std::fmt;

/// Who carries out a convolution and its gradients.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Provider {
    /// Our kernels, unless [tuning](crate::Tuning) has found one of MIOpen's to be faster and to
    /// keep the same promises. Until then MIOpen is not loaded. A plan says which it took, and why.
    #[default]
    Auto,
    /// Our kernels. They need only the HIP runtime, and hipRTC on a card with no prebuilt ones.
    Builtin,
    /// AMD's MIOpen, in every direction. If it cannot be used, planning fails.
    ///
    /// Its fastest solution is taken unchecked, as by [`miopen_rs::Search::Find`], whatever the
    /// [`Tuning`](crate::Tuning). Results may then differ from run to run, and an extreme value may
    /// spoil its neighbours.
    Miopen,
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Builtin => "builtin",
            Self::Miopen => "miopen",
        })
    }
}
