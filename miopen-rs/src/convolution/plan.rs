//! What the three kinds of plan share.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use hip_rs::{Device, DeviceSlice, DeviceSliceMut};

use super::direction::{Addresses, Descriptors, Direction};
use super::search::{self, Solution};
use crate::{Convolution, Element, Error, ErrorKind, Handle, Result, TensorDescriptor};

pub(super) struct Plan<T> {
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
    fn noun(self) -> &'static str {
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
    pub(super) fn new(
        handle: &mut Handle,
        conv: &Convolution<T>,
        direction: Direction,
    ) -> Result<Self> {
        let mut attempt = || -> Result<Self> {
            let (api, x, w, y) = (handle.api(), conv.input, conv.filter.0, conv.output()?);
            let [a, b, out] = match direction {
                Direction::Forward => [w, x, y],
                Direction::BackwardData => [y, w, x],
                Direction::BackwardWeights => [y, x, w],
            };
            let tensors = [a.describe(api)?, b.describe(api)?, out.describe(api)?];
            let descriptors = Descriptors { direction, tensors, convolution: conv.describe(api)? };
            let lengths = [a.len(), b.len(), out.len()];
            let solution = match x.is_empty() {
                true => Solution::default(),
                false => search::choose(handle, conv, &descriptors, lengths)?,
            };
            let device = handle.stream().device().clone();
            Ok(Self {
                conv: *conv,
                output: y,
                solution,
                direction,
                descriptors: descriptors.into(),
                lengths,
                device,
            })
        };
        attempt()
            .map_err(|error| error.during(format_args!("plan {} of {conv:?}", direction.noun())))
    }

    /// The operands are in the order of the descriptors' tensors.
    #[inline]
    pub(super) fn queue<'a>(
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

impl<T: Element> fmt::Debug for Plan<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} by solution {} on {}", self.conv, self.solution.id, self.device)
    }
}
