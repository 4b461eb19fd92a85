//! A range of addresses that agents can use, and the bytes behind it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use hip_sim_isa::{Memory, Region};

use super::mapping::{Mapping, PAGE};
use super::pool::Pool;
use crate::abi::Outcome;
use crate::agent::Agent;

#[derive(Clone, Copy)]
pub enum Origin {
    Pool(Pool),
    /// A loaded code object.
    Code,
    /// The caller's own memory, pinned.
    Pinned,
}

pub struct Block {
    pub address: usize,
    pub len: usize,
    /// Where the CPU finds the bytes.
    pub host_address: usize,
    pub owner: Agent,
    pub origin: Origin,
    /// The set of agents that may use it, which is empty once it is freed.
    users: AtomicU64,
    _mappings: Vec<Mapping>,
}

impl Block {
    /// Zeroed memory of `owner`'s. The CPU can use a GPU's address only through a large BAR.
    pub fn allocate(owner: Agent, len: usize, origin: Origin) -> Outcome<Block> {
        let mut mappings = vec![Mapping::open(len)?];
        if owner.gpu().is_ok_and(|gpu| !gpu.has_large_bar()) {
            mappings.push(Mapping::closed(len)?);
        }
        let (host_address, address) =
            (mappings[0].address(), mappings[mappings.len() - 1].address());
        let users = owner.bit().into();
        Ok(Block { address, len, host_address, owner, origin, users, _mappings: mappings })
    }

    /// Gives a second address, for GPUs, to the pages that hold `len` bytes at `host_address`.
    ///
    /// # Safety
    /// Those pages must stay mapped until the block is [revoked](Self::revoke) and no longer in use.
    pub unsafe fn pin(host_address: usize, len: usize) -> Outcome<Block> {
        let len = (host_address % PAGE + len).next_multiple_of(PAGE);
        let alias = Mapping::closed(len)?;
        Ok(Block {
            address: alias.address(),
            len,
            host_address: host_address - host_address % PAGE,
            owner: Agent::CPU,
            origin: Origin::Pinned,
            users: Agent::CPU.bit().into(),
            _mappings: vec![alias],
        })
    }

    pub fn allows(&self, agent: Agent) -> bool {
        self.users.load(Relaxed) & agent.bit() != 0
    }

    /// From now on, only the owner and this set of agents may use it.
    pub fn allow(&self, agents: u64) {
        self.users.store(self.owner.bit() | agents, Relaxed);
    }

    pub fn revoke(&self) {
        self.users.store(0, Relaxed);
    }

    /// The CPU's address for `len` bytes at `address`, if they all lie inside.
    pub fn translate(&self, address: usize, len: usize) -> Option<usize> {
        let offset = address.checked_sub(self.address)?;
        (offset.checked_add(len)? <= self.len).then(|| self.host_address + offset)
    }

    pub fn region(&self) -> Region<'_> {
        let start = self.host_address as *const AtomicU32;
        // SAFETY: the bytes start a page, and `self` or the caller of `pin` keeps their pages
        // mapped. Atomics allow for other threads using them.
        let words = unsafe { std::slice::from_raw_parts(start, self.len.div_ceil(4)) };
        Region { base: self.address as u64, len: self.len, words, written: None, read_only: false }
    }
}

impl Memory for Block {
    fn region(&self, address: u64) -> Option<Region<'_>> {
        Some(self.region()).filter(|region| region.contains(address))
    }
}
