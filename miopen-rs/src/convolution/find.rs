//! [`Search::Find`](crate::Search::Find): times MIOpen's solutions one by one, and keeps the winner.
//!
//! MIOpen's own `miopenFindConvolution*Algorithm` and `miopenFindSolutions` are never called. They
//! time the naive solution too, unless an environment variable forbids it. Given less workspace
//! than some solution wants, they can crash before ROCm 7 (ROCm/MIOpen#3715), and ROCm 6.2 and later
//! store no result.

use hip_rs::internal::{Slot, note, race, search_alone};

use super::direction::{Addresses, Descriptors};
use super::offers::{Offers, Solution};
use crate::{Convolution, Element, Handle, Result};

/// The search for one direction of a convolution, within one workspace limit.
pub(super) struct Find<'a, T> {
    conv: &'a Convolution<T>,
    descriptors: &'a Descriptors,
    /// Of the descriptors' tensors.
    lengths: [usize; 3],
    slot: Slot,
}

impl<'a, T: Element> Find<'a, T> {
    pub(super) fn new(
        handle: &Handle,
        conv: &'a Convolution<T>,
        descriptors: &'a Descriptors,
        lengths: [usize; 3],
    ) -> Self {
        let (device, limit) = (handle.stream().device(), handle.workspace_limit());
        let problem = format!("{} of {conv:?}, workspace {limit}", descriptors.direction.noun());
        let slot = Slot::new(device, &handle.library().identity(device), &problem);
        Self { conv, descriptors, lengths, slot }
    }

    /// The winner of an earlier search, if it is still among `offers`.
    pub(super) fn stored_winner(&self, offers: &Offers) -> Option<Solution> {
        named(self.slot.load(), offers)
    }

    /// Searches `offers`, and moves those that fail to its refusals. Gives `None` if all fail, or if
    /// the device lacks the memory to try them.
    pub(super) fn run(&self, handle: &mut Handle, offers: &mut Offers) -> Result<Option<Solution>> {
        if offers.solutions.is_empty() {
            return Ok(None);
        }
        let (noun, conv) = (self.descriptors.direction.noun(), self.conv);
        note!(info, "compiling and timing MIOpen's solutions for {noun} of {conv:?}");
        let outcome = search_alone(|| match named(self.slot.found_in_this_process(), offers) {
            None => self.time(handle, offers).inspect(|winner| {
                winner.inspect(|winner| self.slot.store(&winner.to_string()));
            }),
            found => Ok(found),
        });
        handle.release_workspace()?;
        outcome.or_else(|error| match error.hip().map(hip_rs::Error::kind) {
            Some(hip_rs::ErrorKind::OutOfMemory) => {
                note!(warn, "giving up the search, so MIOpen's estimates decide: {error}");
                Ok(None)
            }
            _ => Err(error),
        })
    }

    fn time(&self, handle: &mut Handle, offers: &mut Offers) -> Result<Option<Solution>> {
        let (stream, descriptors, lengths) =
            (handle.stream().clone(), self.descriptors, self.lengths);
        let [a, b, out] = lengths.map(|length| stream.zeros::<T>(length));
        let (a, b, mut out) = (a?, b?, out?);
        let mut queue = |handle: &mut Handle, Solution { id, workspace }| {
            handle.submit(workspace, |call| {
                let addresses = Addresses(
                    call.read("scratch", (&a).into(), lengths[0])?,
                    call.read("scratch", (&b).into(), lengths[1])?,
                    call.write("scratch", (&mut out).into(), lengths[2])?,
                );
                // SAFETY: each buffer has its tensor's length, and the workspace is the solution's.
                unsafe { descriptors.queue(call, addresses, id, workspace) }
            })
        };

        for solution in offers.solutions.clone() {
            // MIOpen compiles some kernels only when they first run.
            let compiled = handle.submit(0, |call| descriptors.compile(call, solution.id));
            match compiled.and_then(|()| queue(handle, solution)) {
                Ok(()) => {}
                Err(error) if error.status().is_some() => {
                    note!(warn, "passing over MIOpen's {solution}: {error}");
                    offers.solutions.retain(|&each| each != solution);
                    offers.refusals.push(format!("{solution}: {error}"));
                }
                Err(error) => return Err(error),
            }
        }
        let working = &offers.solutions;
        if let [only] = working[..] {
            return Ok(Some(only));
        }
        let winner = race(&stream, working, |place| queue(handle, working[place]))?;
        Ok(winner.map(|place| working[place]))
    }
}

fn named(name: Option<String>, offers: &Offers) -> Option<Solution> {
    let name = name?;
    offers.solutions.iter().copied().find(|solution| solution.to_string() == name)
}
