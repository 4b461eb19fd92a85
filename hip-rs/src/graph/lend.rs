//! A replay writes a buffer only while it has that buffer's mutable borrow, as all other work does.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::identity;
use crate::memory::{Memory, Mode};
use crate::{DeviceBuffer, Error, ErrorKind, Result};

/// Something with buffers that [`Graph::replay`](crate::Graph::replay) may write.
///
/// ```
/// use hip_rs::{DeviceBuffer, Lend, Loans};
///
/// struct Particles {
///     places: DeviceBuffer<f32>,
///     speeds: DeviceBuffer<f32>,
/// }
///
/// impl Lend for Particles {
///     fn lend<'a>(&'a mut self, loans: &mut Loans<'a>) {
///         self.places.lend(loans);
///         self.speeds.lend(loans);
///     }
/// }
/// ```
pub trait Lend {
    /// Calls `lend` on each of its parts.
    fn lend<'a>(&'a mut self, loans: &mut Loans<'a>);
}

/// The buffers that one replay has borrowed, each for `'a`.
pub struct Loans<'a> {
    touched: &'a [(Arc<Memory>, Mode)],
    is_lent: Vec<bool>,
    /// The first that the graph does not use.
    stranger: Option<String>,
    /// If `'a` could shrink, a borrow could end before the replay was queued.
    invariant: PhantomData<Cell<&'a ()>>,
}

impl<'a> Loans<'a> {
    pub(super) fn new(touched: &'a [(Arc<Memory>, Mode)]) -> Loans<'a> {
        let is_lent = vec![false; touched.len()];
        Loans { touched, is_lent, stranger: None, invariant: PhantomData }
    }

    /// Borrows `part`, which the step may or may not use.
    pub fn offer(&mut self, part: &'a mut impl Lend) {
        let stranger = self.stranger.take();
        part.lend(self);
        self.stranger = stranger;
    }

    pub(super) fn check(self) -> Result<()> {
        let mut all = self.touched.iter().zip(self.is_lent);
        let missing = all.find(|((memory, mode), is_lent)| {
            *mode == Mode::Write && !is_lent && memory.has_buffer()
        });
        let message = match (self.stranger, missing) {
            (Some(stranger), _) => format!(
                "it does not use {stranger}; if that has replaced another buffer, capture the step again"
            ),
            (None, Some(((memory, _), _))) => format!(
                "it writes a buffer with {} bytes of memory, which must be lent to it or dropped",
                memory.leased_bytes().unwrap_or(0)
            ),
            (None, None) => return Ok(()),
        };
        Err(Error::new(ErrorKind::InvalidArgument, message))
    }
}

impl<T> Lend for DeviceBuffer<T> {
    fn lend<'a>(&'a mut self, loans: &mut Loans<'a>) {
        let Some(wanted) = self.region().memory().map(identity) else { return };
        match loans.touched.binary_search_by_key(&wanted, |(memory, _)| identity(memory)) {
            Ok(index) => loans.is_lent[index] = true,
            Err(_) => _ = loans.stranger.get_or_insert_with(|| format!("{self:?}")),
        }
    }
}

macro_rules! lend_each {
    ($([$($generics:tt)*] $collection:ty,)+) => {$(
        impl<T: Lend, $($generics)*> Lend for $collection {
            fn lend<'a>(&'a mut self, loans: &mut Loans<'a>) {
                self.iter_mut().for_each(|each| each.lend(loans));
            }
        }
    )+};
}

lend_each! {
    [] [T],
    [const N: usize] [T; N],
    [] Vec<T>,
    [] Option<T>,
}

impl fmt::Debug for Loans<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loans").finish_non_exhaustive()
    }
}
