use crate::{Error, ErrorKind, Function, Result};

/// The most blocks along each axis that every HIP release takes.
const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65_535, 65_535];
const AXES: [char; 3] = ['x', 'y', 'z'];

/// The shape of a launch: how many blocks run, how many threads each has, and its shared memory.
///
/// ```
/// // At least 1000 threads, in blocks of 256 with 1 KiB of dynamic shared memory each.
/// let blocks = 1000u32.div_ceil(256);
/// let config = hip_rs::LaunchConfig::new([blocks, 1, 1], [256, 1, 1]).shared_memory(1024);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LaunchConfig {
    pub(crate) grid: [u32; 3],
    pub(crate) block: [u32; 3],
    pub(crate) shared_memory: usize,
}

impl LaunchConfig {
    /// A launch of `grid` blocks (workgroups) with `block` threads each. Both are counts along x, y
    /// and z.
    pub const fn new(grid: [u32; 3], block: [u32; 3]) -> LaunchConfig {
        LaunchConfig { grid, block, shared_memory: 0 }
    }

    /// Gives each block `bytes` of shared memory (LDS) beyond what the kernel declares.
    #[must_use]
    pub const fn shared_memory(self, bytes: usize) -> LaunchConfig {
        LaunchConfig { shared_memory: bytes, ..self }
    }

    /// HIP dispatches some shapes that break these limits, and truncates others.
    pub(crate) fn check(&self, function: &Function) -> Result<()> {
        let (kernel, device) = (function.metadata(), function.device().properties());
        let LaunchConfig { grid, block, shared_memory } = self;
        let refuse =
            |reason: std::fmt::Arguments| Err(Error::new(ErrorKind::InvalidLaunch, reason));

        for (index, axis) in AXES.iter().enumerate() {
            let (blocks, threads) = (grid[index], block[index]);
            let (max_blocks, max_threads) = (MAX_GRID[index], device.max_block[index]);
            if !(1..=max_blocks).contains(&blocks) {
                return refuse(format_args!(
                    "the grid has {blocks} blocks along {axis}, and must have 1 to {max_blocks}"
                ));
            }
            if !(1..=max_threads).contains(&threads) {
                return refuse(format_args!(
                    "a block has {threads} threads along {axis}, and must have 1 to {max_threads}"
                ));
            }
            if blocks.checked_mul(threads).is_none() {
                return refuse(format_args!(
                    "{blocks} blocks of {threads} threads along {axis} make 2^32 threads or more"
                ));
            }
        }

        let threads: u128 = block.iter().map(|&threads| u128::from(threads)).product();
        let max_threads = function.max_block_threads();
        if threads > u128::from(max_threads) {
            return refuse(format_args!(
                "a block of {block:?} has {threads} threads, and the kernel allows {max_threads}"
            ));
        }
        if let Some(required) = kernel.required_workgroup_size().filter(|size| size != block) {
            return refuse(format_args!(
                "the kernel was compiled for blocks of {required:?}, not {block:?}"
            ));
        }

        let (fixed, available) = (kernel.lds_size(), device.max_shared_memory);
        if shared_memory.saturating_add(fixed as usize) > available {
            return refuse(format_args!(
                "the kernel's {fixed} bytes of shared memory and the launch's {shared_memory} \
                 exceed the device's {available}"
            ));
        }
        Ok(())
    }
}
