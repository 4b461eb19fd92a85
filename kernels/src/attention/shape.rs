//! The lengths of an attention, and how the kernels are told of them.

use bytemuck::{Pod, Zeroable};
use hip_rs::LaunchConfig;

use crate::divisor::Divisor;
use crate::error::invalid;
use crate::heads::{HeadStrides, check_heads, four_axes};
use crate::launch::{PLAIN_THREADS, check_byte_range, narrow};
use crate::{Element, Error, Result};

/// Kernels add a query's position to a key's, in 31 bits.
const LONGEST: usize = 1 << 29;
/// HIP counts the threads along one axis of a grid in 32 bits.
const MOST_WORKGROUPS: usize = u32::MAX as usize / PLAIN_THREADS;

#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub batch: usize,
    pub heads: usize,
    pub key_heads: usize,
    pub queries: usize,
    pub keys: usize,
    pub key_size: usize,
    pub value_size: usize,
}

impl Lengths {
    /// From the shapes of the queries, the keys and the values.
    pub(super) fn new([q, k, v]: [&[usize]; 3]) -> Result<Self> {
        let [batch, heads, queries, key_size] = four_axes("queries", q)?;
        let [key_batch, key_heads, keys, size] = four_axes("keys", k)?;
        if k.len() != q.len() || [key_batch, size] != [batch, key_size] {
            return invalid(format!(
                "the queries, {q:?}, and the keys, {k:?}, may differ only in their heads and length"
            ));
        }
        let Some((&value_size, _)) = v.split_last().filter(|(_, rest)| **rest == k[..k.len() - 1])
        else {
            return invalid(format!(
                "the keys, {k:?}, and the values, {v:?}, may differ only in their last axis"
            ));
        };
        if !heads.is_multiple_of(key_heads) {
            return invalid(format!(
                "the heads of the queries, {q:?}, are not a multiple of those of the keys, {k:?}"
            ));
        }
        if queries.max(keys).max(heads) > LONGEST {
            return Err(Error::TooLarge(format!(
                "{q:?} or {k:?} has over {LONGEST} heads or positions"
            )));
        }
        Ok(Self { batch, heads, key_heads, queries, keys, key_size, value_size })
    }

    pub(super) fn output(self) -> [usize; 4] {
        [self.batch, self.heads, self.queries, self.value_size]
    }

    pub(super) fn check_output<T: Element>(self, merges_heads: bool) -> Result {
        check_heads::<T>(self.output())?;
        match merges_heads {
            true => check_byte_range::<T>("one sample's output", &self.output()[1..]),
            false => Ok(()),
        }
    }

    /// Whether the output is empty or all zeros, as every gradient then is.
    pub(super) fn is_trivial(self) -> bool {
        self.keys == 0 || self.output().contains(&0)
    }

    /// `tiles` workgroups for each of `heads` in each sample, `across` times over.
    pub(super) fn grid(
        self,
        heads: usize,
        tiles: usize,
        across: usize,
    ) -> Result<(AttentionGrid, LaunchConfig)> {
        let workgroups = self.batch * heads * tiles;
        if workgroups > MOST_WORKGROUPS {
            return Err(Error::TooLarge(format!(
                "its heads make {workgroups} tiles, and the limit is {MOST_WORKGROUPS}; split the batch"
            )));
        }
        let (grid, workgroup) = ([workgroups, across, 1], [PLAIN_THREADS, 1, 1]);
        Ok((
            AttentionGrid { tiles: Divisor::of(tiles), heads: Divisor::of(heads) },
            LaunchConfig::new(grid.map(narrow), workgroup.map(narrow)),
        ))
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct AttentionShape {
    pub queries: HeadStrides,
    pub keys: HeadStrides,
    pub values: HeadStrides,
    pub output: HeadStrides,
    pub mask: HeadStrides,
    pub bias: HeadStrides,
    /// The heads that share one head of keys.
    pub group: Divisor,
    pub query_count: u32,
    pub key_count: u32,
    pub key_size: u32,
    pub value_size: u32,
    /// How many keys the first query sees. Each further one sees one more, as far as there are any.
    pub first_reach: i32,
    pub scale: f32,
    /// Whether all rows are made of aligned runs of four elements.
    pub is_wide: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct AttentionGrid {
    tiles: Divisor,
    heads: Divisor,
}
