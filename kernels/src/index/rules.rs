//! How a kernel reads and checks an index, as `device/indices.h` describes.

use bytemuck::{Pod, Zeroable};
use hip_rs::Stream;

use crate::alarm::{Alarm, Caller};
use crate::launch::narrow;
use crate::{Integer, Result, View};

/// Indices from data, and what they mean.
pub struct Indices<'a, I> {
    /// The indices themselves.
    pub view: View<'a, I>,
    /// The operator to blame for one that is out of range. With none, that is no error.
    pub caller: Option<Caller>,
    /// Whether a negative index counts from the end of its axis.
    pub wraps: bool,
    /// An index that names nothing, and is no error.
    pub ignored: Option<i64>,
}

impl<'a, I: Integer> Indices<'a, I> {
    /// Indices that count from 0, none of which is ignored.
    pub fn new(view: View<'a, I>, caller: impl Into<Option<Caller>>) -> Self {
        Self { view, caller: caller.into(), wraps: false, ignored: None }
    }

    /// The same indices in C order with no gaps. There must be `length` of them.
    pub(crate) fn made_dense(self, stream: &Stream, length: usize) -> Result<Self> {
        Ok(Self { view: self.view.made_dense(stream, "indices", length)?, ..self })
    }

    /// For a kernel on `stream`, and no other.
    pub(crate) fn rules(&self, stream: &Stream) -> Result<IndexRules> {
        const { assert!(matches!(size_of::<I>(), 1 | 4 | 8), "`IndexRules::load` needs its case") };
        Ok(IndexRules {
            ignored: self.ignored.unwrap_or(0),
            alarm: Alarm::new(stream, self.caller)?,
            has_ignored: self.ignored.is_some().into(),
            wraps: self.wraps.into(),
            bytes: narrow(size_of::<I>()),
            is_signed: (I::element_from_i64(-1).element_to_i64() < 0).into(),
            padding: 0,
        })
    }
}

/// The indices' type is an argument, so that one kernel serves them all.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct IndexRules {
    ignored: i64,
    alarm: Alarm,
    has_ignored: u32,
    wraps: u32,
    bytes: u32,
    is_signed: u32,
    padding: u32,
}
