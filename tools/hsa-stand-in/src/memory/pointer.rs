//! What is known of an address, and who may use it.

use std::ffi::c_void;

use super::{AddressSpace, Origin, pool};
use crate::abi::{In, Out, Outcome, ensure, failure};
use crate::agent::Agent;
use crate::report;
use crate::sys::*;

pub extern "C" fn allow_access(
    count: u32,
    agents: In<hsa_agent_t>,
    _flags: *const u32,
    address: *const c_void,
) -> Outcome {
    let block = AddressSpace::find(address as usize);
    let block = block.ok_or(failure(HSA_STATUS_ERROR_INVALID_ARGUMENT))?;
    let agents = agents.to_vec(count as usize)?;
    for agent in &agents {
        let access = pool::access(Agent::from_handle(agent.handle)?, block.owner)?;
        let is_possible = access != HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED;
        ensure(is_possible, HSA_STATUS_ERROR_OUT_OF_RESOURCES)?;
    }
    block.allow(Agent::set_of(&agents)?);
    Ok(())
}

pub extern "C" fn info(
    address: *const c_void,
    info: *mut hsa_amd_pointer_info_t,
    _allocate: Option<unsafe extern "C" fn(usize) -> *mut c_void>,
    user_count: Out<u32>,
    _users: Out<*mut hsa_agent_t>,
) -> Outcome {
    ensure(!address.is_null() && !info.is_null(), HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
    if user_count.is_wanted() {
        return report::unsupported("listing the agents that may use an address");
    }
    // SAFETY: it is not null, and in every release the struct starts with its own size.
    let size = unsafe { info.cast::<u32>().read() }.min(size_of::<hsa_amd_pointer_info_t>() as u32);
    let mut known = hsa_amd_pointer_info_t { size, ..Default::default() };
    if let Some(block) = AddressSpace::find(address as usize) {
        (known.type_, known.global_flags) = match block.origin {
            Origin::Pool(pool) => (HSA_EXT_POINTER_TYPE_HSA, pool.flags()),
            Origin::Code => {
                (HSA_EXT_POINTER_TYPE_HSA, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED)
            }
            Origin::Pinned => {
                (HSA_EXT_POINTER_TYPE_LOCKED, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED)
            }
        };
        known.agentBaseAddress = block.address as *mut c_void;
        if block.owner == Agent::CPU {
            known.hostBaseAddress = block.host_address as *mut c_void;
        }
        known.sizeInBytes = block.len;
        known.agentOwner = block.owner.handle();
    }
    // SAFETY: both structs have at least `size` bytes.
    unsafe { info.cast::<u8>().copy_from((&raw const known).cast(), size as usize) };
    Ok(())
}
