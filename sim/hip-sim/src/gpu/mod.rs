//! One simulated GPU: HIP's rules for memory, streams and modules, in safe Rust.

#![forbid(unsafe_code)]

mod addresses;
mod graphs;
mod handles;
mod launch;
mod memory;
mod modules;
mod occupancy;
mod pinned;
mod reporter;
mod streams;
mod windows;
mod work;

use std::collections::BTreeSet;
use std::sync::Arc;

use graphs::Graphs;
use handles::Handle;
use hip_sim_isa::Allocation;
use hip_sys::hipError_t;
pub(crate) use launch::{Checks, Launch, Shape};
use memory::DeviceMemory;
use modules::Modules;
pub(crate) use reporter::{Extent, Reporter};
use streams::{Marker, Operation, Streams};
use work::Work;

use crate::card::Card;
use crate::failure::{Failure, Outcome, failure, require};

/// What a HIP function does in place of its work, when a test asks for a failure.
#[derive(Clone, Copy)]
pub(crate) enum Injection {
    Status(hipError_t),
    Panic,
}

pub(crate) struct Gpu {
    pub(crate) memory: DeviceMemory,
    pub(crate) modules: Modules,
    pub(crate) streams: Streams,
    pub(crate) graphs: Graphs,
    /// With the functions whose next calls they are for.
    pub(crate) injections: Vec<(&'static str, Injection)>,
    pub(crate) launched_kernels: BTreeSet<String>,
    checks: Checks,
    pub(crate) reporter: Option<Reporter>,
}

impl Gpu {
    pub(crate) fn new(
        card: Card,
        seed: Option<u64>,
        checks: Checks,
        reporter: Option<Reporter>,
    ) -> Self {
        let (memory, modules) =
            (DeviceMemory::new(card.memory_size), Modules::new(card, checks.model));
        Self {
            memory,
            modules,
            streams: Streams::new(seed),
            graphs: Graphs::new(),
            injections: Vec::new(),
            launched_kernels: BTreeSet::new(),
            checks,
            reporter,
        }
    }

    /// What happens before a HIP function does anything.
    pub(crate) fn begin_call(&mut self, function: &str) -> Outcome {
        let index = self.injections.iter().position(|(name, _)| *name == function);
        match index.map(|index| self.injections.remove(index).1) {
            Some(Injection::Status(code)) => {
                // The caller's borrow of a host slice ends here, so no copy may stay queued.
                if function == "hipStreamSynchronize" {
                    self.synchronize()?;
                }
                Err(Failure { code, text: "it was injected".into() })
            }
            Some(Injection::Panic) => panic!("it was injected"),
            None => self.streams.run_at_random(|work| run(work, &self.memory)),
        }
    }

    pub(crate) fn allocate(&mut self, len: usize) -> Outcome<u64> {
        self.memory.allocate(len)
    }

    pub(crate) fn open_buffer(&mut self, address: u64, len: usize) -> Outcome<u64> {
        if self.memory.windows.has_too_many_closed() {
            self.synchronize()?;
        }
        self.memory.open_buffer(address, len)
    }

    pub(crate) fn close_buffer(&mut self, address: u64) {
        self.memory.windows.close(address);
    }

    pub(crate) fn free(&mut self, address: u64) -> Outcome {
        self.synchronize()?;
        self.memory.free(address)
    }

    pub(crate) fn free_pinned(&mut self, address: u64) -> Outcome {
        self.synchronize()?;
        self.memory.free_pinned(address)
    }

    pub(crate) fn fill(
        &mut self,
        stream: Handle,
        address: u64,
        len: usize,
        pattern: [u8; 4],
    ) -> Outcome {
        self.memory.check_range(address, len)?;
        self.enqueue(stream, Operation::Run(Work::Fill { address, len, pattern }))
    }

    pub(crate) fn receive(
        &mut self,
        stream: Handle,
        address: u64,
        contents: Allocation,
    ) -> Outcome {
        self.memory.check_range(address, contents.region().len)?;
        self.enqueue(stream, Operation::Run(Work::Receive { address, contents }))
    }

    pub(crate) fn copy(
        &mut self,
        stream: Handle,
        destination: u64,
        source: u64,
        len: usize,
    ) -> Outcome {
        self.memory.check_range(destination, len)?;
        self.memory.check_range(source, len)?;
        require!(
            destination.abs_diff(source) >= len as u64,
            hipErrorInvalidValue,
            "the source and the destination of a {len}-byte copy overlap"
        );
        self.enqueue(stream, Operation::Run(Work::Copy { destination, source, len }))
    }

    /// Checks both ends of a copy to or from the host, before the host's pointer is followed.
    pub(crate) fn check_host_copy(&self, device: u64, host: u64, len: usize) -> Outcome {
        require!(
            host != 0 && (self.memory.is_pinned(host) || self.memory.check_range(host, 0).is_err()),
            hipErrorInvalidValue,
            "{host:#x} is not a host address"
        );
        self.memory.check_range(device, len)
    }

    /// As in HIP, a copy from or to memory that is not pinned is over when the call returns.
    pub(crate) fn write(&mut self, stream: Handle, address: u64, bytes: &[u8]) -> Outcome {
        self.synchronize_stream(stream)?;
        self.memory.write(address, bytes)
    }

    pub(crate) fn read(&mut self, stream: Handle, address: u64, bytes: &mut [u8]) -> Outcome {
        self.synchronize_stream(stream)?;
        self.memory.read(address, bytes)
    }

    pub(crate) fn launch(&mut self, stream: Handle, launch: Launch) -> Outcome {
        self.launched_kernels.insert(launch.name.clone());
        self.enqueue(
            stream,
            Operation::Run(Work::Launch(launch, self.checks, self.reporter.clone())),
        )
    }

    pub(crate) fn record_event(&mut self, event: Handle, stream: Handle) -> Outcome {
        self.make_room(stream)?;
        self.streams.record(event, stream)
    }

    /// An event that has not been recorded holds nothing up.
    pub(crate) fn wait_for_event(&mut self, stream: Handle, event: Handle) -> Outcome {
        self.make_room(stream)?;
        let Some(marker) = self.streams.marker_of(event)? else { return Ok(()) };
        self.streams.push(stream, Operation::WaitFor(marker))
    }

    /// Work that is asked about goes on by one step, so that polling ends.
    pub(crate) fn query_stream(&mut self, stream: Handle) -> Outcome {
        let was_busy = self.streams.advance(stream, |work| run(work, &self.memory))?;
        require!(!was_busy, hipErrorNotReady, "the stream has work to do");
        Ok(())
    }

    pub(crate) fn query_event(&mut self, event: Handle) -> Outcome {
        let stream = self.streams.marker_of(event)?.and_then(|marker| marker.pending_in());
        stream.map_or(Ok(()), |stream| self.query_stream(stream))
    }

    pub(crate) fn synchronize_event(&mut self, event: Handle) -> Outcome {
        self.streams.marker_of(event)?.map_or(Ok(()), |marker| self.run_until(marker))
    }

    pub(crate) fn synchronize_stream(&mut self, stream: Handle) -> Outcome {
        let end = self.streams.mark(stream)?;
        self.run_until(end)
    }

    pub(crate) fn synchronize(&mut self) -> Outcome {
        self.streams.all().into_iter().try_for_each(|stream| self.synchronize_stream(stream))?;
        self.memory.windows.remove_closed();
        Ok(())
    }

    pub(crate) fn destroy_stream(&mut self, stream: Handle) -> Outcome {
        self.synchronize_stream(stream)?;
        self.streams.remove(stream)
    }

    fn enqueue(&mut self, stream: Handle, operation: Operation) -> Outcome {
        self.make_room(stream)?;
        self.streams.push(stream, operation)
    }

    fn make_room(&mut self, stream: Handle) -> Outcome {
        if self.streams.is_full(stream)? { self.synchronize_stream(stream) } else { Ok(()) }
    }

    fn run_until(&mut self, marker: Arc<Marker>) -> Outcome {
        self.streams.run_until(marker, |work| run(work, &self.memory))
    }
}

/// Work that fails after it was queued cannot be skipped, so it loses the device.
fn run(work: Work, memory: &DeviceMemory) -> Outcome {
    work.run(memory).map_err(|failure| match failure.is_fatal() {
        true => failure,
        false => failure!(hipErrorLaunchFailure, "a queued copy failed: {}", failure.text),
    })
}
