//! The mock's devices. A handle is an index plus one, and nothing is reused.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::slice;

use hip_rs::hip_sys::hipError_t;

const MEMORY: usize = 1 << 20;
/// Device addresses are made up, and start above any size that a test asks for.
const FIRST_ADDRESS: usize = 1 << 40;

#[derive(Clone, Copy)]
pub enum Address {
    Host(*mut u8),
    Device(usize),
}

pub enum Work {
    Copy { to: Address, from: Address, bytes: usize },
    Fill { to: usize, value: u8, bytes: usize },
    Reach(usize),
    WaitFor(usize),
    Kernel,
}

pub struct Queue {
    pub device: i32,
    pub work: VecDeque<Work>,
    pub is_destroyed: bool,
}

#[derive(Default)]
pub struct Marker {
    pub stream: usize,
    /// How much work had run when it was reached.
    pub reached_at: Option<u32>,
}

#[derive(Debug, PartialEq)]
pub struct Dispatch {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_memory: u32,
    pub arguments: Vec<Vec<u8>>,
}

#[derive(Default)]
pub struct World {
    pub calls: Vec<&'static str>,
    pub failures: Vec<(&'static str, hipError_t)>,
    pub misuse: Vec<String>,
    /// What every call gives, as HIP 7 does after an error on a queue.
    pub sticky_error: Option<hipError_t>,
    pub last_error: Option<hipError_t>,
    pub version: Option<i32>,
    /// In place of each card's own.
    pub target: Option<&'static str>,
    /// In place of device 0's own.
    pub first_target: Option<&'static str>,
    pub clocks_and_integration: [(i32, i32); 2],
    pub current_device: i32,
    /// In place of 1 MiB.
    pub device_memory: Option<usize>,
    pub largest_allocation: Option<usize>,
    /// The bytes that other programs have taken.
    pub taken_by_others: usize,
    /// Each allocation's size and contents, by its address. It has no contents until work touches
    /// it, so that a test can fill a card of any size.
    pub memory: BTreeMap<usize, (usize, Vec<u8>)>,
    pub allocations_made: usize,
    pub streams: Vec<Queue>,
    pub events: Vec<Marker>,
    pub live_events: BTreeSet<usize>,
    /// Where each module's image began.
    pub images: Vec<usize>,
    pub modules: Vec<hip_rs::hsaco::CodeObject>,
    /// The size of each explicit argument.
    pub functions: Vec<Vec<usize>>,
    pub dispatches: Vec<Dispatch>,
    pub clock: u32,
}

impl World {
    pub fn capacity(&self) -> usize {
        self.device_memory.unwrap_or(MEMORY)
    }

    pub fn held(&self) -> usize {
        self.memory.values().map(|(size, _)| size).sum()
    }

    pub fn free_bytes(&self) -> usize {
        self.capacity() - self.taken_by_others - self.held()
    }

    pub fn allocate(&mut self, bytes: usize) -> Option<usize> {
        (bytes <= self.free_bytes().min(self.largest_allocation.unwrap_or(bytes))).then(|| {
            let address = FIRST_ADDRESS + self.allocations_made * 2 * self.capacity();
            self.allocations_made += 1;
            self.memory.insert(address, (bytes, Vec::new()));
            address
        })
    }

    pub fn queue(&mut self, stream: usize, work: Work) {
        let queue = &mut self.streams[stream - 1];
        if queue.is_destroyed || queue.device != self.current_device {
            self.misuse.push(format!("stream {stream} is destroyed, or its device not current"));
        }
        queue.work.push_back(work);
    }

    pub fn pending(&self) -> Vec<usize> {
        self.streams.iter().map(|queue| queue.work.len()).collect()
    }

    pub fn drain(&mut self, stream: usize) {
        while self.step(stream) {}
    }

    pub fn reach(&mut self, event: usize) -> u32 {
        loop {
            match self.events[event - 1] {
                Marker { reached_at: Some(time), .. } => return time,
                Marker { stream, .. } => assert!(self.step(stream), "the event is not queued"),
            }
        }
    }

    fn step(&mut self, stream: usize) -> bool {
        let Some(work) = self.streams[stream - 1].work.pop_front() else { return false };
        match work {
            Work::Copy { to, from, bytes } => {
                let data = match from {
                    Address::Host(start) => {
                        // SAFETY: HIP's caller keeps a copy's host side alive until the copy has run.
                        Some(unsafe { slice::from_raw_parts(start, bytes) }.to_vec())
                    }
                    Address::Device(_) => self.bytes(from, bytes).map(|data| data.to_vec()),
                };
                if let Some((data, to)) = data.zip(self.bytes(to, bytes)) {
                    to.copy_from_slice(&data);
                }
            }
            Work::Fill { to, value, bytes } => {
                self.bytes(Address::Device(to), bytes).into_iter().for_each(|to| to.fill(value));
            }
            Work::Reach(event) => self.events[event - 1].reached_at = Some(self.clock),
            Work::WaitFor(event) => _ = self.reach(event),
            Work::Kernel => {}
        }
        self.clock += 1;
        true
    }

    fn bytes(&mut self, address: Address, len: usize) -> Option<&mut [u8]> {
        let address = match address {
            // SAFETY: HIP's caller keeps a copy's host side alive until the copy has run.
            Address::Host(start) => return Some(unsafe { slice::from_raw_parts_mut(start, len) }),
            Address::Device(address) => address,
        };
        let allocation = self.memory.range_mut(..=address).next_back();
        let bytes = allocation.and_then(|(start, (size, data))| {
            data.resize(*size, 0xAA);
            data.get_mut(address - start..)?.get_mut(..len)
        });
        if bytes.is_none() {
            self.misuse.push(format!("{len} bytes at {address:#x} are not allocated"));
        }
        bytes
    }
}
