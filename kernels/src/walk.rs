//! A launch in which each thread makes four elements of a dense result from strided operands.

use bytemuck::{Pod, Zeroable};
use hip_rs::LaunchConfig;

use crate::error::invalid;
use crate::indexer::{Axes, Indexer};
use crate::launch::{Extent, check_count, element_count, narrow};
use crate::{Element, Layout, Result, View};

/// What a [`Walk`] needs to know of a view, whatever its type.
#[derive(Clone, Copy)]
pub(crate) struct Operand<'a> {
    pub layout: &'a Layout,
    /// Whether its span starts where four elements can be accessed at once.
    pub is_aligned: bool,
}

impl<T: Element> View<'_, T> {
    pub(crate) fn operand(&self) -> Operand<'_> {
        Operand { layout: self.layout(), is_aligned: self.is_aligned_for(4) }
    }
}

/// Where each element of a result finds its operands, within their spans.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Walk<const OPERANDS: usize> {
    indexer: Indexer<OPERANDS, 7>,
    origins: [u32; OPERANDS],
    /// Whether every operand is dense, so that an index is its own place.
    is_flat: u32,
    extent: Extent,
}

impl<const N: usize> Walk<N> {
    /// Over operands of one shape, for an aligned result of `length` elements. `None` if it is empty.
    pub(crate) fn new(operands: [Operand<'_>; N], length: usize) -> Result<Option<Self>> {
        let layouts = operands.map(|operand| operand.layout);
        let shape = layouts[0].shape();
        if let Some(other) = layouts.iter().find(|layout| layout.shape() != shape) {
            return invalid(format!("the shapes {shape:?} and {:?} differ", other.shape()));
        }
        check_count("result", length, element_count(shape)?)?;
        let Some(extent) = Extent::dense(length)? else { return Ok(None) };
        let mut origins = [0; N];
        for (origin, layout) in origins.iter_mut().zip(layouts) {
            let span = layout.span();
            element_count(&[span.len()])?;
            *origin = narrow(layout.origin() - span.start);
        }
        let axes = Axes::of(layouts);
        // An operand that is broadcast along the fastest axis is read one element at a time.
        let is_read_wide =
            |operand: usize| axes.fastest_first().take(1).any(|axis| axis.1[operand] != 0);
        let is_aligned = |at: usize| operands[at].is_aligned && origins[at].is_multiple_of(4);
        let is_wide =
            axes.keeps_runs_of_four() && (0..N).all(|at| is_aligned(at) || !is_read_wide(at));
        let is_flat = layouts.iter().all(|layout| layout.is_dense()).into();
        Ok(Some(Self {
            indexer: axes.indexer()?,
            origins,
            is_flat,
            extent: extent.wide_only_if(is_wide),
        }))
    }

    pub(crate) fn wide_only_if(self, condition: bool) -> Self {
        Self { extent: self.extent.wide_only_if(condition), ..self }
    }

    pub(crate) fn is_wide(self) -> bool {
        self.extent.is_wide()
    }

    pub(crate) fn config(self) -> LaunchConfig {
        self.extent.config()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The simulator cannot show this for f32, since AMD's cards need no more than its alignment.
    #[test]
    fn only_aligned_operands_are_read_four_at_a_time() -> Result {
        let layout = &Layout::dense(&[8])?;
        for is_aligned in [false, true] {
            let extent = Walk::new([Operand { layout, is_aligned }], 8)?.unwrap().extent;
            assert_eq!(bytemuck::cast::<_, [u32; 2]>(extent), [8, is_aligned.into()]);
        }
        Ok(())
    }
}
