//! What the command processor does: checks a dispatch, and gives each wave its first registers.

use crate::decode::{M0, PLACE};
use crate::descriptor::UserValue;
use crate::execute::{History, PRIVATE_APERTURE, PRIVATE_BUFFER, SHARED_APERTURE, Wave};
use crate::loaded::Loaded;
use crate::{Allocation, Dispatch, Feature, Memory, Region, Resources};

const KERNARG_ADDRESS: u64 = 0xffff_0000_0000;
const PACKET_ADDRESS: u64 = 0xffff_4000_0000;
const QUEUE_ADDRESS: u64 = 0xffff_8000_0000;

const LARGEST_WORKGROUP: u64 = 1024;
const LARGEST_LDS: u64 = 64 << 10;
/// Along y and along z, where the two indices share a register.
const MOST_PACKED_WORKGROUPS: u32 = 1 << 16;

/// A checked dispatch. As [`Memory`], it is all that the kernel can reach.
pub(crate) struct Launch<'a> {
    pub kernel: &'a Loaded,
    pub dispatch: &'a Dispatch<'a>,
    pub lds_bytes: usize,
    pub workgroup_count: usize,
    pub history: History,
    memory: &'a dyn Memory,
    /// The arguments, the dispatch packet and the queue.
    records: Vec<Allocation>,
    user_registers: Vec<u32>,
}

impl<'a> Launch<'a> {
    pub fn new(
        kernel: &'a Loaded,
        dispatch: &'a Dispatch<'a>,
        memory: &'a dyn Memory,
    ) -> Result<Self, String> {
        let Dispatch { grid, workgroup, kernarg, .. } = *dispatch;
        let descriptor = &kernel.descriptor;
        let work_items = workgroup.iter().fold(1_u64, |size, &n| size.saturating_mul(n.into()));
        if !(1..=LARGEST_WORKGROUP).contains(&work_items) {
            return Err(format!(
                "a workgroup has 1 to {LARGEST_WORKGROUP} items, not {workgroup:?}"
            ));
        }
        let mut counts = (0..3).map(|axis| grid[axis].div_ceil(workgroup[axis]) as usize);
        let workgroup_count = counts.try_fold(1, usize::checked_mul).filter(|&count| count > 0);
        let workgroup_count =
            workgroup_count.ok_or_else(|| format!("the grid {grid:?} is empty or too large"))?;
        let is_too_long =
            |axis: usize| grid[axis].div_ceil(workgroup[axis]) > MOST_PACKED_WORKGROUPS;
        if descriptor.processor.has(Feature::ArchitectedWorkgroupIndex) && (1..3).any(is_too_long) {
            return Err(format!(
                "this processor takes at most {MOST_PACKED_WORKGROUPS} workgroups along y and z"
            ));
        }
        let lds_bytes = u64::from(descriptor.lds_bytes) + u64::from(dispatch.dynamic_lds);
        if lds_bytes > LARGEST_LDS {
            return Err(format!("a workgroup has {LARGEST_LDS} bytes of LDS, not {lds_bytes}"));
        }
        if kernarg.len() < descriptor.kernarg_bytes as usize {
            let (needed, given) = (descriptor.kernarg_bytes, kernarg.len());
            return Err(format!("it takes {needed} bytes of arguments, but was given {given}"));
        }

        let packet = packet(dispatch, descriptor.private_bytes, lds_bytes as u32);
        let records: [(u64, &[u8]); 3] = [
            (KERNARG_ADDRESS, kernarg),
            (PACKET_ADDRESS, bytemuck::bytes_of(&packet)),
            (QUEUE_ADDRESS, bytemuck::bytes_of(&QUEUE)),
        ];
        // A compiler may widen a load of the last arguments to the next aligned size.
        let records = records.iter().map(|&(address, contents)| {
            Allocation::holding(address, contents.len().next_multiple_of(64), contents, true)
        });
        let user_registers = descriptor.user_values.iter().flat_map(|value| match value {
            UserValue::PrivateSegmentBuffer => PRIVATE_BUFFER.to_vec(),
            UserValue::DispatchPacket => words(PACKET_ADDRESS).to_vec(),
            UserValue::Queue => words(QUEUE_ADDRESS).to_vec(),
            UserValue::Kernarg => words(KERNARG_ADDRESS).to_vec(),
            UserValue::DispatchId | UserValue::FlatScratch => vec![0, 0],
            UserValue::PrivateSegmentSize => vec![descriptor.private_bytes],
        });
        let preloaded = descriptor.preloaded.clone().map(|word| {
            kernarg.as_chunks().0.get(word).map_or(0, |bytes| u32::from_le_bytes(*bytes))
        });
        Ok(Self {
            kernel,
            dispatch,
            lds_bytes: lds_bytes as usize,
            workgroup_count,
            history: History::new(dispatch.race_check_limit),
            memory,
            records: records.collect::<Option<_>>().ok_or("the host is out of memory")?,
            user_registers: user_registers.chain(preloaded).collect(),
        })
    }

    pub fn resources(&self) -> Resources {
        let descriptor = &self.kernel.descriptor;
        let shares_file = descriptor.processor.has(Feature::UnifiedRegisters);
        let accumulators = if shares_file { descriptor.accumulation_registers } else { 0 };
        Resources {
            work_items: self.dispatch.workgroup.iter().product(),
            vector_registers: (descriptor.vector_registers + accumulators) as u32,
            scalar_registers: descriptor.scalar_registers as u32,
            lds_bytes: self.lds_bytes as u32,
        }
    }

    /// The index in the grid, and the size, of a workgroup. Those at the far edges may be smaller.
    pub fn workgroup(&self, number: usize) -> ([u32; 3], [u32; 3]) {
        let Dispatch { grid, workgroup, .. } = *self.dispatch;
        let index = coordinates(number, [0, 1, 2].map(|axis| grid[axis].div_ceil(workgroup[axis])));
        let size = |axis: usize| workgroup[axis].min(grid[axis] - index[axis] * workgroup[axis]);
        (index, [0, 1, 2].map(size))
    }

    /// Makes `wave` the one with the given number in a workgroup.
    pub fn start(&self, wave: &mut Wave, number: usize, index: [u32; 3], size: [u32; 3]) {
        let descriptor = &self.kernel.descriptor;
        let first_item = number * wave.lanes;
        let active = wave.lanes.min(size.iter().product::<u32>() as usize - first_item);
        wave.reset(descriptor, active);

        wave.scalars[..self.user_registers.len()].copy_from_slice(&self.user_registers);
        if descriptor.processor.has(Feature::ArchitectedWorkgroupIndex) {
            let [_, wants_y, wants_z] = descriptor.wants_workgroup_index;
            let (has_y_and_z, first) = (wants_y || wants_z, usize::from(PLACE.start));
            if has_y_and_z {
                wave.scalars[first] = index[1] | (u32::from(wants_z) * index[2]) << 16;
            }
            wave.scalars[first + 1] = u32::from(has_y_and_z) << 30 | (number as u32) << 25;
            wave.scalars[first + 2] = index[0];
        } else {
            let wanted = (0..3).filter(|&axis| descriptor.wants_workgroup_index[axis]);
            let private_offset = descriptor.wants_private_offset.then_some(0);
            let system_values = wanted.map(|axis| index[axis]).chain(private_offset);
            for (register, value) in (descriptor.user_registers..).zip(system_values) {
                wave.scalars[register] = value;
            }
        }
        wave.scalars[usize::from(M0)] = 0;

        let packs_coordinates = descriptor.processor.has(Feature::PackedWorkItemIds);
        for lane in 0..active {
            let position = coordinates(first_item + lane, size);
            let given = position.iter().take(descriptor.work_item_dimensions).enumerate();
            if packs_coordinates {
                wave.rows[0].0[lane] = given.map(|(axis, value)| value << (10 * axis)).sum();
            } else {
                given.for_each(|(axis, &value)| wave.rows[axis].0[lane] = value);
            }
        }
    }
}

impl Memory for Launch<'_> {
    fn region(&self, address: u64) -> Option<Region<'_>> {
        let own = self.records.iter().chain(self.kernel.image.iter().map(|segment| &**segment));
        let own = own.map(Allocation::region).find(|region| region.contains(address));
        own.or_else(|| self.memory.region(address))
    }
}

fn coordinates(number: usize, size: [u32; 3]) -> [u32; 3] {
    let [width, height, _] = size.map(|extent| extent as usize);
    [number % width, number / width % height, number / width / height].map(|at| at as u32)
}

const fn words(value: u64) -> [u32; 2] {
    [value as u32, (value >> 32) as u32]
}

/// An `hsa_kernel_dispatch_packet_t`.
fn packet(dispatch: &Dispatch<'_>, private_bytes: u32, lds_bytes: u32) -> [u32; 12] {
    const KERNEL_DISPATCH_IN_THREE_DIMENSIONS: u32 = 2 | 3 << 16;
    let ([x, y, z], [width, height, depth]) = (dispatch.workgroup, dispatch.grid);
    let [kernarg_low, kernarg_high] = words(KERNARG_ADDRESS);
    let header = KERNEL_DISPATCH_IN_THREE_DIMENSIONS;
    [
        header,
        x | y << 16,
        z,
        width,
        height,
        depth,
        private_bytes,
        lds_bytes,
        0,
        0,
        kernarg_low,
        kernarg_high,
    ]
}

/// An `amd_queue_t`, as far as the apertures that gfx8 code reads from it.
const QUEUE: [u32; 18] = {
    let mut queue = [0; 18];
    (queue[16], queue[17]) = (words(SHARED_APERTURE)[1], words(PRIVATE_APERTURE)[1]);
    queue
};
