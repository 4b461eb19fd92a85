//! What the three kinds of plan share.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use hip_rs::{Device, DeviceSlice, DeviceSliceMut};

use super::direction::{Addresses, Descriptors, Direction};
use super::offers::{NAIVE, Offers, Solution};
use super::search;
use crate::{Convolution, Element, Error, ErrorKind, Handle, Result, TensorDescriptor};

/// One direction of a convolution, with its solution chosen and compiled.
pub struct Plan<T> {
    pub(super) conv: Convolution<T>,
    pub(super) output: TensorDescriptor<T>,
    pub(super) solution: Solution,
    direction: Direction,
    descriptors: Mutex<Descriptors>,
    /// In the order of the descriptors' tensors.
    lengths: [usize; 3],
    device: Device,
}

impl Direction {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Forward => "the convolution",
            Self::BackwardData => "the input's gradient",
            Self::BackwardWeights => "the weights' gradient",
        }
    }

    fn operand_names(self) -> [&'static str; 3] {
        match self {
            Self::Forward => ["w", "x", "y"],
            Self::BackwardData => ["dy", "w", "dx"],
            Self::BackwardWeights => ["dy", "x", "dw"],
        }
    }
}

impl<T: Element> Plan<T> {
    /// Plans with the solution that `conv`'s [`Search`](crate::Search) chooses.
    pub fn new(handle: &mut Handle, conv: &Convolution<T>, direction: Direction) -> Result<Self> {
        Self::choosing(handle, conv, direction, |handle, descriptors, lengths| {
            search::choose(handle, conv, descriptors, lengths)
        })
    }

    /// The ids of the solutions that fit the handle's workspace limit, and by MIOpen's own account
    /// add up the products themselves, in the same order on every run. None is compiled.
    pub fn plain_solutions(
        handle: &mut Handle,
        conv: &Convolution<T>,
        direction: Direction,
    ) -> Result<Vec<u64>> {
        let (descriptors, _) = describe(handle, conv, direction)?;
        Ok(Offers::plain(handle, &descriptors)?.solutions.iter().map(|each| each.id).collect())
    }

    /// Plans with the solution `id`, which must be among the [plain ones](Self::plain_solutions).
    ///
    /// A handle remembers a compiled solution without noting whether it may use atomics. So the
    /// plan repeats its results only on handles that no other kind of plan has used.
    pub fn with_plain_solution(
        handle: &mut Handle,
        conv: &Convolution<T>,
        direction: Direction,
        id: u64,
    ) -> Result<Self> {
        Self::choosing(handle, conv, direction, |handle, descriptors, _| {
            let mut offered = Offers::plain(handle, descriptors)?.solutions.into_iter();
            let solution = offered.find(|each| each.id == id).ok_or_else(|| {
                Error::unsupported(format_args!("MIOpen does not offer solution {id} for it"))
            })?;
            handle.submit(0, |call| descriptors.compile(call, id)).map(|()| solution)
        })
    }

    fn choosing(
        handle: &mut Handle,
        conv: &Convolution<T>,
        direction: Direction,
        choose: impl FnOnce(&mut Handle, &Descriptors, [usize; 3]) -> Result<Solution>,
    ) -> Result<Self> {
        let attempt = || -> Result<Self> {
            let (descriptors, lengths) = describe(handle, conv, direction)?;
            let solution = match conv.input.is_empty() {
                true => Solution::default(),
                false => choose(handle, &descriptors, lengths)?,
            };
            Ok(Self {
                conv: *conv,
                output: conv.output()?,
                solution,
                direction,
                descriptors: descriptors.into(),
                lengths,
                device: handle.stream().device().clone(),
            })
        };
        attempt()
            .map_err(|error| error.during(format_args!("plan {} of {conv:?}", direction.noun())))
    }

    /// MIOpen's id of the solution, or 0 for an empty batch.
    pub fn solution(&self) -> u64 {
        self.solution.id
    }

    /// Whether the solution is MIOpen's plain loop, which is very slow on a large layer.
    pub fn is_naive(&self) -> bool {
        NAIVE.contains(&self.solution.id)
    }

    /// Queues the plan on the handle's stream. The operands are in the order that its [`Direction`]
    /// gives, and the result comes last.
    #[inline]
    pub fn queue<'a>(
        &self,
        handle: &'a mut Handle,
        operands: (DeviceSlice<'a, T>, DeviceSlice<'a, T>, DeviceSliceMut<'a, T>),
    ) -> Result<()> {
        self.try_queue(handle, operands).map_err(|error| {
            error.during(format_args!("compute {} of {:?}", self.direction.noun(), self.conv))
        })
    }

    #[inline]
    fn try_queue<'a>(
        &self,
        handle: &'a mut Handle,
        (a, b, out): (DeviceSlice<'a, T>, DeviceSlice<'a, T>, DeviceSliceMut<'a, T>),
    ) -> Result<()> {
        if *handle.stream().device() != self.device {
            let message = format_args!(
                "the plan is for {}, and the handle for {}",
                self.device,
                handle.stream().device()
            );
            return Err(Error::new(ErrorKind::WrongDevice, message));
        }
        let (names, lengths) = (self.direction.operand_names(), self.lengths);
        let Solution { id, workspace } = self.solution;
        handle.submit(workspace, |call| {
            let (a, b) = (call.read(names[0], a, lengths[0])?, call.read(names[1], b, lengths[1])?);
            if self.output.is_empty() {
                return call.clear(names[2], out, lengths[2]);
            }
            let addresses = Addresses(a, b, call.write(names[2], out, lengths[2])?);
            let descriptors = self.descriptors.lock().unwrap_or_else(PoisonError::into_inner);
            // SAFETY: each length has been checked, and the workspace is the solution's.
            unsafe { descriptors.queue(call, addresses, id, workspace) }
        })
    }
}

/// MIOpen's descriptors for one direction of `conv`, and the lengths of their tensors.
fn describe<T: Element>(
    handle: &Handle,
    conv: &Convolution<T>,
    direction: Direction,
) -> Result<(Descriptors, [usize; 3])> {
    let (api, x, w, y) = (handle.api(), conv.input, conv.filter.0, conv.output()?);
    let [a, b, out] = match direction {
        Direction::Forward => [w, x, y],
        Direction::BackwardData => [y, w, x],
        Direction::BackwardWeights => [y, x, w],
    };
    let tensors = [a.describe(api)?, b.describe(api)?, out.describe(api)?];
    let descriptors = Descriptors { direction, tensors, convolution: conv.describe(api)? };
    Ok((descriptors, [a.len(), b.len(), out.len()]))
}

impl<T: Element> fmt::Debug for Plan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} by solution {} on {}", self.conv, self.solution.id, self.device)
    }
}
