//! The kernel descriptor: what the hardware sets up before a wave's first instruction.

use std::ops::Range;

use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::decode::FIRST_ACCUMULATOR;
use crate::{Feature, LoadError, Memory, Model, Processor};

/// The stack given to a kernel that cannot say how much it needs.
const DYNAMIC_STACK_BYTES: u32 = 16 << 10;
/// The most private memory that any of the processors gives a lane.
const LARGEST_PRIVATE_BYTES: u32 = 256 << 10;
/// A kernel that has arguments preloaded starts with code that loads them, for firmware that cannot.
/// Firmware that can skips it.
const PRELOADING_CODE_BYTES: u64 = 256;

/// What a kernel may ask to find in its first scalar registers, in their order.
#[derive(Clone, Copy, Debug)]
pub(crate) enum UserValue {
    PrivateSegmentBuffer,
    DispatchPacket,
    Queue,
    Kernarg,
    DispatchId,
    FlatScratch,
    PrivateSegmentSize,
}

impl UserValue {
    const ALL: [Self; 7] = [
        Self::PrivateSegmentBuffer,
        Self::DispatchPacket,
        Self::Queue,
        Self::Kernarg,
        Self::DispatchId,
        Self::FlatScratch,
        Self::PrivateSegmentSize,
    ];
}

/// The low byte of the MODE register: two rounding modes, then two denormal modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FloatMode(pub u8);

#[derive(Debug)]
pub(crate) struct Descriptor {
    pub processor: Processor,
    pub model: Model,
    /// With SRAM ECC on, a load of half a register writes zeros to the other half. rocBLAS relies on it.
    pub half_loads_clear: bool,
    /// WGP mode: whether a workgroup's waves are spread over a pair of compute units.
    pub spans_two_units: bool,
    pub entry: u64,
    pub lds_bytes: u32,
    pub private_bytes: u32,
    pub kernarg_bytes: u32,
    pub vector_registers: usize,
    pub accumulation_registers: usize,
    pub scalar_registers: usize,
    pub float_mode: FloatMode,
    pub user_values: Vec<UserValue>,
    /// The words of the arguments that follow those values.
    pub preloaded: Range<usize>,
    /// The workgroup's index follows this many registers.
    pub user_registers: usize,
    pub wants_workgroup_index: [bool; 3],
    pub wants_private_offset: bool,
    /// How many of a work-item's coordinates it is given.
    pub work_item_dimensions: usize,
}

impl Descriptor {
    pub fn read(
        processor: Processor,
        address: u64,
        memory: &dyn Memory,
    ) -> Result<Self, LoadError> {
        let multiprocessor = processor.multiprocessor();
        let mut words = [0_u32; 16];
        let read = memory.region(address).and_then(|region| {
            region.read((address - region.base) as usize, bytemuck::bytes_of_mut(&mut words)).ok()
        });
        read.ok_or_else(|| LoadError::Malformed("a kernel descriptor lies outside it".into()))?;
        let [lds_bytes, private_bytes, kernarg_bytes, _, entry_low, entry_high, ..] = words;
        let [.., resources_3, resources_1, resources_2, properties, _] = words;
        let field =
            |word: u32, lowest: u32, width: u32| (word >> lowest & ((1 << width) - 1)) as usize;
        let flag = |word: u32, bit: u32| word >> bit & 1 != 0;

        let is_unified = processor.has(Feature::UnifiedRegisters);
        let has_ieee_mode = match processor.family() {
            Gfx8 | Gfx9 | Gfx10 | Gfx11 => flag(resources_1, 21) && flag(resources_1, 23),
            Gfx12 => true,
        };
        let first_preloaded = field(properties, 23, 9);
        let preloaded = first_preloaded..first_preloaded + field(properties, 16, 7);
        let can_preload = processor.has(Feature::KernargPreload) && preloaded.len() <= 16;
        let unsupported = [
            (
                processor.opcode_table().is_none(),
                "this processor until `cargo xtask opcodes` is run",
            ),
            (flag(properties, 10) != (processor.wave_size() == 32), "a wave size other than HIP's"),
            (!has_ieee_mode, "IEEE mode or DX10 clamp being off"),
            (is_unified && flag(resources_3, 16), "a workgroup that is split over compute units"),
            (!preloaded.is_empty() && !can_preload, "more preloaded arguments than it can take"),
            (flag(resources_2, 10), "the workgroup information register"),
            (private_bytes > LARGEST_PRIVATE_BYTES, "more than 256 KiB of private memory a lane"),
        ];
        if let Some((_, feature)) = unsupported.iter().find(|(applies, _)| *applies) {
            return Err(LoadError::Unsupported((*feature).into()));
        }
        let registers = (field(resources_1, 0, 6) + 1) * multiprocessor.descriptor_step as usize;
        let (vector_registers, accumulation_registers) = if is_unified {
            let ordinary = registers.min((field(resources_3, 0, 6) + 1) * 4);
            (ordinary, registers - ordinary)
        } else {
            (registers, if processor.has(Feature::AccumulationRegisters) { registers } else { 0 })
        };
        let skipped = if preloaded.is_empty() { 0 } else { PRELOADING_CODE_BYTES };
        let wanted = UserValue::ALL.into_iter().filter(|&value| flag(properties, value as u32));
        Ok(Self {
            processor,
            model: Model::default(),
            half_loads_clear: processor.target().contains("sramecc+"),
            spans_two_units: processor.has(Feature::WorkgroupProcessors) && flag(resources_1, 29),
            entry: address
                .wrapping_add(u64::from(entry_high) << 32 | u64::from(entry_low))
                .wrapping_add(skipped),
            lds_bytes,
            private_bytes: private_bytes + u32::from(flag(properties, 11)) * DYNAMIC_STACK_BYTES,
            kernarg_bytes,
            vector_registers: vector_registers.min(256),
            accumulation_registers: accumulation_registers.min(256),
            scalar_registers: match processor.family() {
                Gfx8 | Gfx9 => (field(resources_1, 6, 4) + 1) * 8,
                Gfx10 | Gfx11 | Gfx12 => 106,
            },
            float_mode: FloatMode(field(resources_1, 12, 8) as u8),
            user_values: wanted.collect(),
            preloaded,
            user_registers: field(resources_2, 1, 5),
            wants_workgroup_index: [7, 8, 9].map(|bit| flag(resources_2, bit)),
            wants_private_offset: flag(resources_2, 0)
                && !processor.has(Feature::ArchitectedFlatScratch),
            work_item_dimensions: (field(resources_2, 11, 2) + 1).min(3),
        })
    }

    /// The indices of a wave's ordinary vector registers, and of its accumulation registers.
    pub fn vector_files(&self) -> [Range<usize>; 2] {
        let second = match self.accumulation_registers {
            0 => self.vector_registers,
            _ => FIRST_ACCUMULATOR.into(),
        };
        [0..self.vector_registers, second..second + self.accumulation_registers]
    }

    /// The first index after both of those.
    pub fn first_spare_row(&self) -> usize {
        self.vector_files()[1].end
    }
}

#[cfg(test)]
impl Descriptor {
    pub fn with_every_register(processor: Processor) -> Self {
        let mut words = [0_u32; 16];
        words[11] = 63;
        words[12] = 0x00af_03ff;
        words[14] = u32::from(processor.wave_size() == 32) << 10;
        let allocation = crate::Allocation::holding(0, 64, bytemuck::bytes_of(&words), true);
        Self::read(processor, 0, &vec![std::sync::Arc::new(allocation.unwrap())]).unwrap()
    }
}
