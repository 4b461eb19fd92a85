//! Fills in the addresses that a loaded code object's data holds.

use object::read::elf::ElfFile64;
use object::{
    LittleEndian, Object, ObjectSymbol, ObjectSymbolTable, RelocationFlags, RelocationTarget,
};

use crate::load_error::malformed;
use crate::{LoadError, Memory};

const R_AMDGPU_ABS32_LO: u32 = 1;
const R_AMDGPU_ABS32_HI: u32 = 2;
const R_AMDGPU_ABS64: u32 = 3;
const R_AMDGPU_RELATIVE64: u32 = 13;

/// Applies the dynamic relocations of `code_object`, whose segments are at `base` in `memory`.
///
/// `external` gives the address of a variable that it leaves undefined.
pub fn relocate(
    code_object: &[u8],
    base: u64,
    memory: &dyn Memory,
    external: &dyn Fn(&str) -> Option<u64>,
) -> Result<(), LoadError> {
    let file = ElfFile64::<LittleEndian>::parse(code_object).map_err(malformed)?;
    let address_of = |target| {
        let (RelocationTarget::Symbol(index), Some(table)) = (target, file.dynamic_symbol_table())
        else {
            return Ok(base);
        };
        let symbol = table.symbol_by_index(index).map_err(malformed)?;
        if !symbol.is_undefined() {
            return Ok(base.wrapping_add(symbol.address()));
        }
        let name = symbol.name().map_err(malformed)?;
        external(name).ok_or_else(|| malformed(format!("it uses {name}, which nothing defines")))
    };
    for (offset, relocation) in file.dynamic_relocations().into_iter().flatten() {
        let value = address_of(relocation.target())?.wrapping_add_signed(relocation.addend());
        let bytes = value.to_le_bytes();
        let RelocationFlags::Elf { r_type } = relocation.flags() else { continue };
        let bytes = match r_type.0 {
            R_AMDGPU_ABS32_LO => &bytes[..4],
            R_AMDGPU_ABS32_HI => &bytes[4..],
            R_AMDGPU_ABS64 | R_AMDGPU_RELATIVE64 => &bytes,
            other => return Err(LoadError::Unsupported(format!("relocations of type {other}"))),
        };
        let place = base.wrapping_add(offset);
        let written = memory
            .region(place)
            .and_then(|region| region.write((place - region.base) as usize, bytes).ok());
        written.ok_or_else(|| malformed("a relocation lies in no writable segment"))?;
    }
    Ok(())
}
