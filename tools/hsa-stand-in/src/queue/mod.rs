//! AQL queues: rings of packets, each worked off in order by a thread of its own.

mod packet;

use std::ffi::{c_int, c_void};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU64};
use std::thread;

use hip_sim_isa::{PRIVATE_APERTURE, SHARED_APERTURE};

use crate::abi::{Out, Outcome, ensure};
use crate::agent::Agent;
use crate::memory::Mapping;
use crate::report;
use crate::signal::Signal;
use crate::sys::*;
use crate::system::System;
use packet::Packet;

pub const MOST_PACKETS: u32 = 1 << 17;

static NEXT_ID: AtomicU64 = AtomicU64::new(0);

/// The caller gets a pointer to the first field, and reads AMD's extension of it too.
#[repr(C)]
struct Queue {
    public: amd_queue_t,
    agent: Agent,
    ring: Mapping,
    doorbell: &'static Signal,
    write_index: AtomicU64,
    read_index: AtomicU64,
    is_destroyed: AtomicBool,
    on_error: ErrorCallback,
    error_data: *mut c_void,
}

type ErrorCallback = Option<unsafe extern "C" fn(hsa_status_t, *mut hsa_queue_t, *mut c_void)>;

// SAFETY: its raw pointers never change. HSA lets any thread call the callback with its data.
unsafe impl Send for Queue {}
// SAFETY: as above.
unsafe impl Sync for Queue {}

impl Queue {
    fn from_pointer<'a>(queue: *const hsa_queue_t) -> &'a Queue {
        // SAFETY: callers pass only what `create` gave them, until they destroy it.
        unsafe { &*queue.cast() }
    }

    fn slot(&self, index: u64) -> *mut Packet {
        let slot = index % u64::from(self.public.hsa_queue.size);
        (self.ring.address() as *mut Packet).wrapping_add(slot as usize)
    }

    fn header(&self, index: u64) -> &AtomicU16 {
        // SAFETY: the slot lies in the ring, and producers publish a header atomically.
        unsafe { AtomicU16::from_ptr(self.slot(index).cast()) }
    }

    fn serve(&self) {
        for index in 0.. {
            let header = self.header(index);
            self.doorbell.wait_until(None, |_| {
                header.load(SeqCst) as u8 != packet::EMPTY || self.is_destroyed.load(SeqCst)
            });
            if self.is_destroyed.load(SeqCst) {
                return;
            }
            // SAFETY: its header is published, so the slot is ours until the read index passes it.
            let packet = unsafe { self.slot(index).read() };
            header.store(packet::EMPTY.into(), SeqCst);
            self.read_index.store(index + 1, SeqCst);
            if let Err(fault) = packet.execute(self.agent) {
                return self.halt(&fault);
            }
        }
    }

    fn halt(&self, fault: &str) {
        let status = System::get().ok().and_then(|system| system.queue_error);
        let Some((status, on_error)) = status.zip(self.on_error) else { report::fault(fault) };
        let queue = std::ptr::from_ref(self).cast_mut().cast();
        // SAFETY: these are the function and the data that were given for this queue.
        unsafe { on_error(status, queue, self.error_data) }
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.doorbell.release();
    }
}

pub extern "C" fn create(
    agent: hsa_agent_t,
    size: u32,
    kind: hsa_queue_type32_t,
    on_error: ErrorCallback,
    error_data: *mut c_void,
    _private_size_hint: u32,
    _group_size_hint: u32,
    created: Out<*mut hsa_queue_t>,
) -> Outcome {
    let agent = Agent::from_handle(agent.handle)?;
    ensure(agent != Agent::CPU, HSA_STATUS_ERROR_INVALID_QUEUE_CREATION)?;
    ensure(size.is_power_of_two() && size <= MOST_PACKETS, HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
    let ring = Mapping::open(size as usize * size_of::<Packet>())?;
    let doorbell = Signal::new(0);
    let public = amd_queue_t {
        hsa_queue: hsa_queue_t {
            type_: kind,
            features: HSA_QUEUE_FEATURE_KERNEL_DISPATCH,
            base_address: ring.address() as *mut c_void,
            doorbell_signal: doorbell.handle(),
            size,
            reserved1: 0,
            id: NEXT_ID.fetch_add(1, SeqCst),
        },
        group_segment_aperture_base_hi: (SHARED_APERTURE >> 32) as u32,
        private_segment_aperture_base_hi: (PRIVATE_APERTURE >> 32) as u32,
        ..Default::default()
    };
    let (write_index, read_index, is_destroyed) = Default::default();
    let queue = Arc::new(Queue {
        public,
        agent,
        ring,
        doorbell,
        write_index,
        read_index,
        is_destroyed,
        on_error,
        error_data,
    });
    (0..size.into()).for_each(|index| queue.header(index).store(packet::EMPTY.into(), SeqCst));
    created.put(Arc::into_raw(queue.clone()).cast_mut().cast())?;
    thread::spawn(move || queue.serve());
    Ok(())
}

pub extern "C" fn destroy(queue: *mut hsa_queue_t) -> Outcome {
    ensure(!queue.is_null(), HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
    // SAFETY: this takes back the reference that `create` gave out.
    let queue = unsafe { Arc::from_raw(queue.cast::<Queue>()) };
    queue.is_destroyed.store(true, SeqCst);
    queue.doorbell.wake();
    Ok(())
}

pub extern "C" fn read_index(queue: *const hsa_queue_t) -> u64 {
    Queue::from_pointer(queue).read_index.load(SeqCst)
}

pub extern "C" fn write_index(queue: *const hsa_queue_t) -> u64 {
    Queue::from_pointer(queue).write_index.load(SeqCst)
}

pub extern "C" fn add_to_write_index(queue: *const hsa_queue_t, count: u64) -> u64 {
    Queue::from_pointer(queue).write_index.fetch_add(count, SeqCst)
}

/// A priority is a hint, and no queue here waits for another.
pub extern "C" fn set_priority(_: *mut hsa_queue_t, _: hsa_amd_queue_priority_t) -> Outcome {
    Ok(())
}

/// Every packet is timed.
pub extern "C" fn enable_profiling(_: *mut hsa_queue_t, _: c_int) -> Outcome {
    Ok(())
}
