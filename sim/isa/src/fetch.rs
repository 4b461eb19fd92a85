//! Reads one instruction from device memory.

use crate::decode::{DecodeError, Instruction, LONGEST_INSTRUCTION, decode};
use crate::descriptor::Descriptor;
use crate::fault::Violation;
use crate::{FaultKind, Memory};

pub(crate) fn fetch(
    address: u64,
    descriptor: &Descriptor,
    memory: &dyn Memory,
) -> Result<Instruction, Box<Violation>> {
    let words: Vec<u32> = (0..LONGEST_INSTRUCTION)
        .map_while(|index| {
            let region = memory.region(address).filter(|_| address.is_multiple_of(4))?;
            let mut bytes = [0; 4];
            region.read((address - region.base) as usize + 4 * index, &mut bytes).ok()?;
            Some(u32::from_le_bytes(bytes))
        })
        .collect();
    let Some(first) = words.first() else {
        return Err(FaultKind::OutOfBounds.because("it jumped to where there is no code"));
    };
    decode(descriptor.processor, &words).map_err(|error| match error {
        DecodeError::Unknown => FaultKind::UnknownInstruction
            .because(format!("{first:#010x} starts no instruction of this processor")),
        DecodeError::Unsupported(feature) => FaultKind::Unimplemented
            .because(format!("{feature} is not simulated (the first word is {first:#010x})")),
    })
}
