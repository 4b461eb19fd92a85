//! The one address space that the CPU and all GPUs share.

mod block;
pub mod copy;
pub mod host;
mod mapping;
pub mod pointer;
pub mod pool;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use hip_sim_isa::{Memory, Region};

use crate::abi::lock;
use crate::agent::Agent;
pub use block::{Block, Origin};
pub use mapping::Mapping;

/// The blocks at one moment. It keeps them mapped, so that a free during a kernel is a fault of
/// the kernel's and no crash of ours.
#[derive(Clone, Default)]
pub struct AddressSpace(Arc<BTreeMap<usize, Arc<Block>>>);

static CURRENT: LazyLock<Mutex<AddressSpace>> = LazyLock::new(Mutex::default);

impl AddressSpace {
    pub fn current() -> AddressSpace {
        lock(&CURRENT).clone()
    }

    pub fn insert(block: Block) -> Arc<Block> {
        let block = Arc::new(block);
        Arc::make_mut(&mut lock(&CURRENT).0).insert(block.address, block.clone());
        block
    }

    /// Whether `block` was still there.
    pub fn remove(block: &Block) -> bool {
        block.revoke();
        Arc::make_mut(&mut lock(&CURRENT).0).remove(&block.address).is_some()
    }

    /// The block that holds `address` now.
    pub fn find(address: usize) -> Option<Arc<Block>> {
        lock(&CURRENT).block(address).cloned()
    }

    fn block(&self, address: usize) -> Option<&Arc<Block>> {
        let (_, block) = self.0.range(..=address).next_back()?;
        block.translate(address, 1).map(|_| block)
    }
}

/// What one GPU may touch.
pub struct View {
    pub space: AddressSpace,
    pub agent: Agent,
}

impl Memory for View {
    fn region(&self, address: u64) -> Option<Region<'_>> {
        let block = self.space.block(address as usize)?;
        block.allows(self.agent).then(|| Block::region(block))
    }
}
