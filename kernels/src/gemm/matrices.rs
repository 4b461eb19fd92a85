//! One operand of a batched product, as a kernel reads it.

use bytemuck::{Pod, Zeroable};

use crate::launch::{INDEX_LIMIT, narrow};
use crate::view::WIDEST_ACCESS;
use crate::{Float, View};

/// The distances between an operand's lines, and between the terms of one. A line is a row of the
/// first operand, or a column of the second.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MatrixStrides {
    pub line: u32,
    pub term: u32,
}

/// A view whose last two axes are lines and terms, in that order.
pub(super) struct Matrices<'a, T>(pub View<'a, T>);

impl<T: Float> Matrices<'_, T> {
    /// Whether a kernel can read them where they lie: it holds an offset within one in 31 bits of bytes.
    pub(super) fn are_readable(view: &View<T>) -> bool {
        let layout = view.layout();
        let reach =
            |(length, stride): (usize, isize)| length.saturating_sub(1) * stride.unsigned_abs();
        let matrix: usize = layout.axes().rev().take(2).map(reach).sum();
        layout.is_ascending()
            && layout.span().len() <= INDEX_LIMIT
            && matrix < INDEX_LIMIT / size_of::<T>()
    }

    /// The lengths and the strides of lines and terms.
    fn matrix(&self) -> ([usize; 2], [usize; 2]) {
        let layout = self.0.layout();
        let both = layout.shape().last_chunk().zip(layout.strides().last_chunk());
        let (lengths, strides) = both.expect("an operand has two axes");
        (*lengths, strides.map(isize::unsigned_abs))
    }

    pub(super) fn strides(&self) -> MatrixStrides {
        let (_, [line, term]) = self.matrix();
        // The loaders go along the terms unless told that those are apart.
        MatrixStrides {
            line: narrow(line),
            term: narrow(if term == 0 && self.is_deep() { 1 } else { term }),
        }
    }

    /// Whether the terms of a line are neighbours in memory.
    pub(super) fn is_deep(&self) -> bool {
        let ([_, terms], [line, term]) = self.matrix();
        term == 1 || terms == 1 && line != 1
    }

    /// Whether each run that a wide tile loads is aligned, given lengths that suit such a kernel.
    pub(super) fn are_aligned(&self) -> bool {
        if self.is_deep() { self.have_widest_runs() } else { self.have_runs_of(4) }
    }

    /// The same for the widest loads, whether those go along the terms or across the lines.
    pub(super) fn have_widest_runs(&self) -> bool {
        self.have_runs_of(WIDEST_ACCESS / size_of::<T>())
    }

    fn have_runs_of(&self, run: usize) -> bool {
        let strides = self.0.layout().strides();
        let along = strides.len() - if self.is_deep() { 1 } else { 2 };
        let keeps_runs = |(axis, &stride): (usize, &isize)| match axis == along {
            true => stride == 1,
            false => stride.unsigned_abs().is_multiple_of(run),
        };
        self.0.is_aligned_for(run) && strides.iter().enumerate().all(keeps_runs)
    }
}
