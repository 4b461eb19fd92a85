//! Pins the caller's own memory, so that GPUs can reach it.

use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::sync::{Arc, Mutex};

use super::{AddressSpace, Block};
use crate::abi::{In, Out, Outcome, ensure, failure, lock};
use crate::agent::Agent;
use crate::sys::*;

/// The pins of one host address. An unpin does not say which it means, so they all last as long
/// as any does.
#[derive(Default)]
struct Pins {
    blocks: Vec<Arc<Block>>,
    held: usize,
}

static PINS: Mutex<BTreeMap<usize, Pins>> = Mutex::new(BTreeMap::new());

pub extern "C" fn pin(
    host_address: *mut c_void,
    len: usize,
    agents: In<hsa_agent_t>,
    agent_count: c_int,
    _: hsa_amd_memory_pool_t,
    _flags: u32,
    gpu_address: Out<*mut c_void>,
) -> Outcome {
    let host_address = host_address as usize;
    let is_range = host_address != 0 && len != 0 && isize::try_from(len).is_ok();
    ensure(is_range && agent_count >= 0, HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
    let agents = agents.to_vec(agent_count as usize)?;
    // SAFETY: HSA's caller must keep the memory until it has unpinned it.
    let block = unsafe { Block::pin(host_address, len) }?;
    block.allow(if agents.is_empty() { u64::MAX } else { Agent::set_of(&agents)? });
    gpu_address.put((block.address + (host_address - block.host_address)) as *mut c_void)?;

    let mut all_pins = lock(&PINS);
    let pins = all_pins.entry(host_address).or_default();
    pins.blocks.push(AddressSpace::insert(block));
    pins.held += 1;
    Ok(())
}

pub extern "C" fn unpin(host_address: *mut c_void) -> Outcome {
    let host_address = host_address as usize;
    let mut all_pins = lock(&PINS);
    let pins = all_pins.get_mut(&host_address).ok_or(failure(HSA_STATUS_ERROR_INVALID_ARGUMENT))?;
    pins.held -= 1;
    if pins.held == 0 {
        pins.blocks.iter().for_each(|block| _ = AddressSpace::remove(block));
        all_pins.remove(&host_address);
    }
    Ok(())
}
