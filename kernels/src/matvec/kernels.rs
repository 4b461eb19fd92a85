//! The table of kernels that multiply a matrix by a few vectors.

use std::fmt;

use crate::ElementType;
use crate::view::WIDEST_ACCESS;

/// The lines, or the terms, that a thread takes in one step.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Side {
    Of(usize),
    /// As many elements as the widest load has.
    Run,
}

use Side::{Of, Run};

impl Side {
    pub(super) fn length(self, element: ElementType) -> usize {
        match self {
            Of(length) => length,
            Run => WIDEST_ACCESS / element.size(),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Of(length) => length.fmt(f),
            Run => f.write_str("RUN"),
        }
    }
}

/// One kernel.
#[derive(Debug)]
pub(crate) struct Kernel {
    /// The end of its name.
    pub name: &'static str,
    /// What its module's source takes to know how the matrix is read.
    pub reading: &'static str,
    pub vectors: usize,
    /// A thread's lines and terms.
    pub patch: [Side; 2],
}

impl Kernel {
    /// Whether it loads by element, and so a thread's terms lie far apart.
    pub(super) fn is_spread(&self) -> bool {
        STRIDED.0.iter().any(|strided| std::ptr::eq(strided, self))
    }
}

/// A kernel for one vector, and one for several.
#[derive(Debug)]
pub(crate) struct Kernels(pub [Kernel; 2]);

impl Kernels {
    pub(crate) const fn new(
        [one, four]: [&'static str; 2],
        reading: &'static str,
        patches: [[Side; 2]; 2],
    ) -> Self {
        Self([
            Kernel { name: one, reading, vectors: 1, patch: patches[0] },
            Kernel { name: four, reading, vectors: 4, patch: patches[1] },
        ])
    }

    pub(crate) fn for_vectors(&self, vectors: usize) -> &Kernel {
        &self.0[usize::from(vectors > 1)]
    }

    /// Their lines in a list in `device/declared.h`, for the macro `kind`.
    pub(crate) fn entries(&self, kind: &str) -> [String; 2] {
        self.0.each_ref().map(|Kernel { name, reading, vectors, patch: [lines, terms] }| {
            format!("{kind}({name}, {reading}, {vectors}, {lines}, {terms})")
        })
    }
}

/// For a matrix whose terms lie in aligned runs.
pub(crate) static DEEP: Kernels = Kernels::new(["deep_1", "deep_4"], "deep", [[Of(4), Run]; 2]);
/// For a matrix whose lines lie in aligned runs.
pub(crate) static FLAT: Kernels =
    Kernels::new(["flat_1", "flat_4"], "flat", [[Run, Of(4)], [Of(4), Run]]);
/// For a matrix of any strides and lengths.
pub(crate) static STRIDED: Kernels =
    Kernels::new(["strided_1", "strided_4"], "strided", [[Of(4), Of(8)], [Of(4), Of(4)]]);

pub(crate) fn entries() -> Vec<String> {
    [&DEEP, &FLAT, &STRIDED].into_iter().flat_map(|kernels| kernels.entries("MATVEC")).collect()
}
