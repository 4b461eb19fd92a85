//! Loads a code object into device memory.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use object::elf::{EM_AMDGPU, PF_W, PT_LOAD};
use object::read::elf::{ElfFile64, FileHeader, ProgramHeader};
use object::{LittleEndian, Object, ObjectSymbol, SymbolKind};

use crate::descriptor::Descriptor;
use crate::load_error::malformed;
use crate::source::DebugInformation;
use crate::{Allocation, Hazard, Kernel, LoadError, Model, Processor, hazards, relocate};

/// Where `e_flags` lies in the ELF header, and its field for SRAM ECC from code object version 4 on.
const FLAGS_WORD: usize = 12;
const SRAMECC: u32 = 0xc00;
const SRAMECC_OFF: u32 = 0x800;
/// No real code object comes near this, and a damaged one must not exhaust the host.
const LARGEST_IMAGE: u64 = 1 << 30;

struct Symbol {
    addresses: Range<u64>,
    /// For a kernel descriptor, the kernel once it has been asked for.
    kernel: OnceLock<Result<Kernel, LoadError>>,
}

/// A code object in device memory.
pub struct Program {
    processor: Processor,
    model: Model,
    /// Whether the code loads only where SRAM ECC is off.
    needs_ecc_off: bool,
    base: u64,
    segments: Vec<Arc<Allocation>>,
    symbols: HashMap<String, Symbol>,
    debug: Arc<DebugInformation>,
}

impl Program {
    /// Loads a bare ELF code object, which the caller has found to fit `processor`.
    ///
    /// `reserve` is given a size in bytes, and returns the address, a multiple of 256, of that
    /// much unused address space.
    pub fn load(
        bytes: &[u8],
        processor: Processor,
        reserve: impl FnOnce(u64) -> u64,
    ) -> Result<Self, LoadError> {
        let file = ElfFile64::<LittleEndian>::parse(bytes).map_err(malformed)?;
        if file.elf_header().e_machine(LittleEndian) != EM_AMDGPU {
            return Err(malformed("it is not for an AMD GPU"));
        }
        let loadable = file.elf_program_headers().iter();
        let loadable = loadable.filter(|header| header.p_type(LittleEndian) == PT_LOAD);
        let ends = loadable.clone().map(|header| {
            header.p_vaddr(LittleEndian).saturating_add(header.p_memsz(LittleEndian))
        });
        let size = ends.max().ok_or_else(|| malformed("it has no loadable segment"))?;
        if size > LARGEST_IMAGE {
            return Err(malformed(format!("its segments span {size} bytes")));
        }

        let base = reserve(size);
        let segments = loadable.map(|header| load_segment(header, bytes, base).map(Arc::new));
        let segments: Vec<_> = segments.collect::<Result<_, _>>()?;
        relocate(bytes, base, &segments, &|_| None)?;
        let mut symbols = HashMap::new();
        for symbol in file.dynamic_symbols().filter(|symbol| symbol.kind() == SymbolKind::Data) {
            let start = base.wrapping_add(symbol.address());
            let addresses = start..start.saturating_add(symbol.size());
            let name = symbol.name().map_err(malformed)?.to_owned();
            symbols.insert(name, Symbol { addresses, kernel: OnceLock::new() });
        }
        Ok(Self {
            processor,
            model: Model::default(),
            needs_ecc_off: u32::from_le_bytes(bytes.as_chunks().0[FLAGS_WORD]) & SRAMECC
                == SRAMECC_OFF,
            base,
            segments,
            symbols,
            debug: Arc::new(DebugInformation::of(&file)),
        })
    }

    /// Sets what its kernels may assume. It does not reach those that were already asked for.
    pub fn with_model(self, model: Model) -> Self {
        Self { model, ..self }
    }

    /// The kernel called `name` (without `.kd`). It is decoded the first time it is asked for.
    pub fn kernel(&self, name: &str) -> Result<Kernel, LoadError> {
        let symbol = self.symbols.get(&format!("{name}.kd"));
        let symbol = symbol.ok_or_else(|| LoadError::NoSuchKernel(name.to_owned()))?;
        let descriptor = symbol.addresses.start;
        let decode = || {
            let (image, debug) = (self.segments.clone(), Arc::clone(&self.debug));
            let descriptor = Descriptor::read(self.processor, descriptor, &image)?;
            let half_loads_clear = descriptor.half_loads_clear && !self.needs_ecc_off;
            let descriptor = Descriptor { model: self.model, half_loads_clear, ..descriptor };
            Ok(Kernel::new(name, descriptor, image, self.base, debug))
        };
        symbol.kernel.get_or_init(decode).clone()
    }

    /// Lists each hazard on any path through the kernel called `name`, without running it.
    ///
    /// A call or a jump through a register is listed too, since what follows it is not checked.
    pub fn hazards(&self, name: &str) -> Result<Vec<Hazard>, LoadError> {
        Ok(hazards::list(self.kernel(name)?.loaded()))
    }

    /// The addresses of the global variable called `name`.
    pub fn global(&self, name: &str) -> Option<Range<u64>> {
        self.symbols.get(name).map(|symbol| symbol.addresses.clone())
    }

    /// The loaded segments. The program's own kernels see them without being told.
    pub fn segments(&self) -> &[Arc<Allocation>] {
        &self.segments
    }
}

fn load_segment(
    header: &object::elf::ProgramHeader64<LittleEndian>,
    file: &[u8],
    base: u64,
) -> Result<Allocation, LoadError> {
    let contents = header.data(LittleEndian, file);
    let contents = contents.map_err(|_| malformed("a segment lies outside the file"))?;
    let address = base.wrapping_add(header.p_vaddr(LittleEndian));
    // A segment of bytes or halves may start in the middle of a word.
    let padding = (address % 4) as usize;
    let contents = [&[0; 3][..padding], contents].concat();
    let len = padding + header.p_memsz(LittleEndian) as usize;
    let read_only = !header.p_flags(LittleEndian).contains(PF_W);
    Allocation::holding(address - padding as u64, len, &contents, read_only)
        .ok_or_else(|| malformed(format!("a segment does not fit the {len} bytes it asks for")))
}
