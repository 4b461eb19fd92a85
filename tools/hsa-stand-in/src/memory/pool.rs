//! Memory pools, and allocation from them.

use std::ffi::c_void;
use std::sync::atomic::Ordering::Relaxed;

use super::mapping::PAGE;
use super::{AddressSpace, Block, Origin};
use crate::abi::{Out, Outcome, Visitor, ensure, failure, visit};
use crate::agent::Agent;
use crate::report;
use crate::sys::*;
use crate::system::System;

const LDS_SIZE: usize = 64 << 10;
const HOST_MEMORY_SIZE: usize = 64 << 30;
/// New device memory holds NaNs, so that nothing comes to rely on zeros. The limit keeps large
/// allocations cheap.
const POISON: [u8; 4] = [0xa5, 0xff, 0xa5, 0xff];
const MOST_POISONED_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Fine,
    Kernarg,
    Coarse,
    Lds,
}

#[derive(Clone, Copy)]
pub struct Pool {
    owner: Agent,
    kind: Kind,
}

impl Pool {
    fn all_of(owner: Agent) -> impl Iterator<Item = Pool> {
        let kinds: &[Kind] = match owner {
            Agent::CPU => &[Kind::Fine, Kind::Kernarg, Kind::Coarse],
            _ => &[Kind::Coarse, Kind::Lds],
        };
        kinds.iter().map(move |&kind| Pool { owner, kind })
    }

    fn handle(self) -> hsa_amd_memory_pool_t {
        hsa_amd_memory_pool_t { handle: self.owner.handle().handle << 8 | self.kind as u64 }
    }

    fn from_handle(pool: hsa_amd_memory_pool_t) -> Outcome<Pool> {
        let mut pools = Agent::all()?.flat_map(Pool::all_of);
        let found = pools.find(|candidate| candidate.handle().handle == pool.handle);
        found.ok_or(failure(HSA_STATUS_ERROR_INVALID_REGION))
    }

    pub fn flags(self) -> u32 {
        match self.kind {
            Kind::Fine => HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
            Kind::Kernarg => {
                HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED
                    | HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT
            }
            Kind::Coarse => HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED,
            Kind::Lds => 0,
        }
    }
}

/// How `agent` stands to memory that `owner` has.
pub fn access(agent: Agent, owner: Agent) -> Outcome<hsa_amd_memory_pool_access_t> {
    let can_reach = match (agent, owner) {
        (_, Agent::CPU) => true,
        (Agent::CPU, _) => owner.gpu()?.has_large_bar(),
        _ => System::get()?.has_peer_access,
    };
    Ok(if agent == owner {
        HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT
    } else if can_reach {
        HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT
    } else {
        HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED
    })
}

pub extern "C" fn iterate(
    agent: hsa_agent_t,
    visitor: Visitor<hsa_amd_memory_pool_t>,
    data: *mut c_void,
) -> Outcome {
    visit(Pool::all_of(Agent::from_handle(agent.handle)?).map(Pool::handle), visitor, data)
}

pub extern "C" fn info(pool: hsa_amd_memory_pool_t, attribute: u32, value: Out<c_void>) -> Outcome {
    let pool = Pool::from_handle(pool)?;
    let is_lds = pool.kind == Kind::Lds;
    match attribute {
        HSA_AMD_MEMORY_POOL_INFO_SEGMENT if is_lds => value.answer(HSA_AMD_SEGMENT_GROUP),
        HSA_AMD_MEMORY_POOL_INFO_SEGMENT => value.answer(HSA_AMD_SEGMENT_GLOBAL),
        HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS => value.answer(pool.flags()),
        HSA_AMD_MEMORY_POOL_INFO_SIZE if is_lds => value.answer(LDS_SIZE),
        HSA_AMD_MEMORY_POOL_INFO_SIZE => {
            value.answer(pool.owner.gpu().map_or(HOST_MEMORY_SIZE, |gpu| gpu.memory_size))
        }
        HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED => value.answer(!is_lds),
        HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE
        | HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_REC_GRANULE
        | HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALIGNMENT => value.answer(PAGE),
        _ => report::unsupported(format_args!("pool attribute {attribute:#x}")),
    }
}

pub extern "C" fn agent_info(
    agent: hsa_agent_t,
    pool: hsa_amd_memory_pool_t,
    attribute: u32,
    value: Out<c_void>,
) -> Outcome {
    let access = access(Agent::from_handle(agent.handle)?, Pool::from_handle(pool)?.owner)?;
    let hops = u32::from(access == HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT);
    match attribute {
        HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS => value.answer(access),
        HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS => value.answer(hops),
        HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO if hops == 0 => Ok(()),
        HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO => value.answer(hsa_amd_memory_pool_link_info_t {
            link_type: HSA_AMD_LINK_INFO_TYPE_PCIE,
            atomic_support_32bit: true,
            atomic_support_64bit: true,
            numa_distance: 20,
            ..Default::default()
        }),
        _ => report::unsupported(format_args!("agent and pool attribute {attribute:#x}")),
    }
}

pub extern "C" fn allocate(
    pool: hsa_amd_memory_pool_t,
    len: usize,
    _flags: u32,
    address: Out<*mut c_void>,
) -> Outcome {
    let pool = Pool::from_handle(pool)?;
    ensure(len > 0 && address.is_wanted(), HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
    ensure(pool.kind != Kind::Lds, HSA_STATUS_ERROR_INVALID_ALLOCATION)?;
    let block = Block::allocate(pool.owner, len, Origin::Pool(pool))?;
    if let Ok(gpu) = pool.owner.gpu() {
        let take = |free: usize| free.checked_sub(len.next_multiple_of(PAGE));
        let taken = gpu.free_memory.fetch_update(Relaxed, Relaxed, take);
        ensure(taken.is_ok(), HSA_STATUS_ERROR_OUT_OF_RESOURCES)?;
        let poisoned = block.region().fill(0, len.min(MOST_POISONED_BYTES), POISON);
        poisoned.expect("the range lies inside the block");
    }
    address.put(AddressSpace::insert(block).address as *mut c_void)
}

pub extern "C" fn free(address: *mut c_void) -> Outcome {
    if address.is_null() {
        return Ok(());
    }
    let block = AddressSpace::find(address as usize)
        .filter(|block| block.address == address as usize)
        .filter(|block| matches!(block.origin, Origin::Pool(_)) && AddressSpace::remove(block))
        .ok_or(failure(HSA_STATUS_ERROR_INVALID_ALLOCATION))?;
    if let Ok(gpu) = block.owner.gpu() {
        gpu.free_memory.fetch_add(block.len.next_multiple_of(PAGE), Relaxed);
    }
    Ok(())
}
