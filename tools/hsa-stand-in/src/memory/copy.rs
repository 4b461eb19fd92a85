//! The copy engines: one thread for each direction between two agents, which works in order.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{AddressSpace, Block};
use crate::abi::{In, Out, Outcome, ensure, lock};
use crate::agent::Agent;
use crate::report;
use crate::signal::Signal;
use crate::sys::*;
use crate::system::{self, System};

static ENGINES: Mutex<BTreeMap<(Agent, Agent), Sender<Job>>> = Mutex::new(BTreeMap::new());

struct Job {
    destination: usize,
    source: usize,
    len: usize,
    dependencies: Vec<&'static Signal>,
    completion: &'static Signal,
}

impl Job {
    fn run(self) {
        self.dependencies.iter().for_each(|signal| signal.wait_for_zero());
        let start = system::now();
        let reach = |address| {
            locate(address, self.len).unwrap_or_else(|| {
                let len = self.len;
                report::fault(format_args!("a copy's {len} bytes at {address:#x} are not mapped"))
            })
        };
        let ((_to_block, to), (_from_block, from)) = (reach(self.destination), reach(self.source));
        // SAFETY: both ranges lie in blocks, which are held here.
        unsafe { to.copy_from(from, self.len) };
        if System::get().is_ok_and(|system| system.traces) {
            report::say(format_args!("copied {} bytes", self.len));
        }
        self.completion.complete(start);
    }
}

/// The block that holds all of a range, and the CPU's address for the range.
fn locate(address: usize, len: usize) -> Option<(Arc<Block>, *mut u8)> {
    let block = AddressSpace::find(address)?;
    let host_address = block.translate(address, len)?;
    Some((block, host_address as *mut u8))
}

pub extern "C" fn now(destination: *mut c_void, source: *const c_void, len: usize) -> Outcome {
    ensure(!destination.is_null() && !source.is_null(), HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
    let (to, from) = (locate(destination as usize, len), locate(source as usize, len));
    let to = to.as_ref().map_or(destination.cast(), |(_, address)| *address);
    let from = from.as_ref().map_or(source.cast::<u8>(), |(_, address)| *address);
    // SAFETY: a range lies in a block that is held here, or is the caller's own memory.
    unsafe { to.copy_from(from, len) };
    Ok(())
}

pub extern "C" fn later(
    destination: *mut c_void,
    destination_agent: hsa_agent_t,
    source: *const c_void,
    source_agent: hsa_agent_t,
    len: usize,
    dependency_count: u32,
    dependencies: In<hsa_signal_t>,
    completion: hsa_signal_t,
) -> Outcome {
    ensure(!destination.is_null() && !source.is_null(), HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
    let direction =
        (Agent::from_handle(source_agent.handle)?, Agent::from_handle(destination_agent.handle)?);
    let dependencies = dependencies.to_vec(dependency_count as usize)?;
    let job = Job {
        destination: destination as usize,
        source: source as usize,
        len,
        dependencies: dependencies.into_iter().map(Signal::from_handle).collect::<Outcome<_>>()?,
        completion: Signal::from_handle(completion)?,
    };
    let mut engines = lock(&ENGINES);
    let engine = engines.entry(direction).or_insert_with(|| {
        let (engine, jobs) = mpsc::channel();
        thread::spawn(move || jobs.into_iter().for_each(Job::run));
        engine
    });
    ensure(engine.send(job).is_ok(), HSA_STATUS_ERROR)
}

pub extern "C" fn on_engine(
    destination: *mut c_void,
    to: hsa_agent_t,
    source: *const c_void,
    from: hsa_agent_t,
    len: usize,
    dependency_count: u32,
    dependencies: In<hsa_signal_t>,
    completion: hsa_signal_t,
    _engine: hsa_amd_sdma_engine_id_t,
    _forces_engine: bool,
) -> Outcome {
    later(destination, to, source, from, len, dependency_count, dependencies, completion)
}

pub extern "C" fn engines(destination: hsa_agent_t, _: hsa_agent_t, mask: Out<u32>) -> Outcome {
    let is_download = Agent::from_handle(destination.handle)? == Agent::CPU;
    mask.put(if is_download { HSA_AMD_SDMA_ENGINE_1 } else { HSA_AMD_SDMA_ENGINE_0 })
}

/// Every copy is timed.
pub extern "C" fn enable_profiling(_: bool) -> Outcome {
    Ok(())
}
