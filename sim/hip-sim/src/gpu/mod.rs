//! One simulated GPU: HIP's rules for memory, streams and modules, in safe Rust.

#![forbid(unsafe_code)]

mod handles;
mod launch;
mod memory;
mod modules;
mod streams;
mod work;

use std::sync::Arc;

use handles::Handle;
pub(crate) use launch::{Launch, Shape};
use memory::DeviceMemory;
use modules::Modules;
use streams::{Marker, Operation, Streams};
use work::Work;

use crate::card::Card;
use crate::failure::{Outcome, require};

pub(crate) struct Gpu {
    memory: DeviceMemory,
    pub(crate) modules: Modules,
    pub(crate) streams: Streams,
}

impl Gpu {
    pub(crate) fn new(card: Card) -> Self {
        let memory = DeviceMemory::new(card.memory_size());
        Self { memory, modules: Modules::new(card), streams: Streams::new() }
    }

    pub(crate) fn allocate(&mut self, len: usize) -> Outcome<u64> {
        self.memory.allocate(len)
    }

    pub(crate) fn free(&mut self, address: u64) -> Outcome {
        self.synchronize()?;
        self.memory.free(address)
    }

    pub(crate) fn fill(&mut self, stream: Handle, address: u64, len: usize, byte: u8) -> Outcome {
        self.memory.check_range(address, len)?;
        self.enqueue(stream, Operation::Run(Work::Fill { address, len, byte }))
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
            host != 0 && self.memory.check_range(host, 0).is_err(),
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
        self.enqueue(stream, Operation::Run(Work::Launch(launch)))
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

    pub(crate) fn synchronize_event(&mut self, event: Handle) -> Outcome {
        self.streams.marker_of(event)?.map_or(Ok(()), |marker| self.run_until(marker))
    }

    pub(crate) fn synchronize_stream(&mut self, stream: Handle) -> Outcome {
        let end = self.streams.mark(stream)?;
        self.run_until(end)
    }

    pub(crate) fn synchronize(&mut self) -> Outcome {
        self.streams.all().into_iter().try_for_each(|stream| self.synchronize_stream(stream))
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
        self.streams.run_until(marker, |work| work.run(&self.memory))
    }
}
