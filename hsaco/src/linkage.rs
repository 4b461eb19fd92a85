//! What ROCr's loader asks of a code object's symbols and relocations (`loader/executable.cpp`).

use object::elf;
use object::read::elf::{SectionHeader, SectionTable, Sym};
use object::{LittleEndian as LE, SymbolIndex};

/// `R_AMDGPU_ABS32_LO`, `ABS32_HI`, `ABS64` and `ABS32`.
const ABSOLUTE: [u32; 4] = [1, 2, 3, 6];
const RELATIVE: u32 = 13;

/// The first thing that keeps an intact code object from loading, and its fix.
pub(crate) fn obstacle(
    bytes: &[u8],
    sections: &SectionTable<elf::FileHeader64<LE>>,
) -> object::Result<Option<String>> {
    // ROCr looks for kernels in this table alone, and HIP before 7 crashes if there is none.
    if !sections.iter().any(|section| section.sh_type(LE) == elf::SHT_SYMTAB) {
        let finding = "it has been stripped of its symbol table; link it without -s, and strip it \
                       only with --strip-debug";
        return Ok(Some(finding.to_owned()));
    }
    // Those that name a section to patch were applied by the linker.
    for section in sections.iter().filter(|section| section.sh_info(LE) == 0) {
        let Some((relocations, link)) = section.rela(LE, bytes)? else { continue };
        let symbols = sections.symbol_table_by_index(LE, bytes, link)?;
        for relocation in relocations {
            let kind = relocation.r_type(LE, false).0;
            if kind == RELATIVE {
                continue;
            }
            if !ABSOLUTE.contains(&kind) {
                let finding = format!("it has a relocation of type {kind}; link it with ld.lld");
                return Ok(Some(finding));
            }
            let index = SymbolIndex(relocation.r_sym(LE, false) as usize);
            let Ok(symbol) = symbols.symbol(index) else { continue };
            if symbol.is_undefined(LE) {
                let name = symbols.symbol_name(LE, symbol)?.escape_ascii();
                let finding = format!("it uses \"{name}\" and does not define it; link that in");
                return Ok(Some(finding));
            }
        }
    }
    Ok(None)
}
