//! Puts one code object into a GPU's memory, and relocates it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use hip_sim_isa::{Kernel, Memory, Processor};
use hsaco::{Header, Target};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile64, ProgramHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};

use crate::abi::{Failure, Outcome, ensure, failure};
use crate::agent::Agent;
use crate::memory::{Block, Origin};
use crate::report;
use crate::sys::*;

const USES_DYNAMIC_STACK: u32 = 1 << 11;

type Elf<'a> = ElfFile64<'a, LittleEndian>;

pub struct Symbol {
    pub name: String,
    pub agent: Agent,
    pub address: u64,
    pub size: u64,
    pub is_constant: bool,
    /// `None` for a variable.
    pub kernel: Option<Arc<KernelEntry>>,
}

pub struct KernelEntry {
    pub lds_size: u32,
    pub private_size: u32,
    pub kernarg_size: u32,
    pub uses_dynamic_stack: bool,
    name: String,
    descriptor: u64,
    processor: Processor,
    decoded: OnceLock<Result<Kernel, String>>,
}

impl KernelEntry {
    /// Decoded at its first dispatch, so a kernel that cannot be simulated may still be loaded.
    pub fn decoded(&self, memory: &dyn Memory) -> Result<Kernel, String> {
        let decode = || {
            Kernel::at(self.processor, &self.name, self.descriptor, memory)
                .map_err(|error| format!("kernel {}: {error}", self.name))
        };
        self.decoded.get_or_init(decode).clone()
    }
}

fn invalid<E>(_: E) -> Failure {
    failure(HSA_STATUS_ERROR_INVALID_CODE_OBJECT)
}

/// `externals` has the addresses of the variables that the code object may leave undefined.
pub fn load(
    bytes: &[u8],
    agent: Agent,
    externals: &BTreeMap<String, u64>,
) -> Outcome<(Block, Vec<Symbol>)> {
    let gpu = agent.gpu()?;
    let target = Header::parse(bytes).map_err(invalid)?.target();
    let fits = target.is_some_and(|target| runs_on(target, gpu.target));
    ensure(fits, HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS)?;

    let elf = Elf::parse(bytes).map_err(invalid)?;
    let block = copy_segments(&elf, agent)?;
    let external = |name: &str| externals.get(name).copied();
    hip_sim_isa::relocate(bytes, block.address as u64, &block, &external).map_err(|error| {
        report::say(error);
        failure(HSA_STATUS_ERROR_INVALID_CODE_OBJECT)
    })?;
    let mut symbols = Vec::new();
    for symbol in elf.dynamic_symbols().filter(|symbol| symbol.kind() == SymbolKind::Data) {
        let Some(section) = symbol.section_index() else { continue };
        let name = symbol.name().map_err(invalid)?;
        let kernel = name
            .strip_suffix(".kd")
            .map(|name| read_descriptor(&block, symbol.address(), name, gpu.processor));
        let kind = elf.section_by_index(section).map_err(invalid)?.kind();
        symbols.push(Symbol {
            name: name.into(),
            agent,
            address: (block.address as u64).wrapping_add(symbol.address()),
            size: symbol.size(),
            is_constant: kind == SectionKind::ReadOnlyData,
            kernel: kernel.transpose()?.map(Arc::new),
        });
    }
    Ok((block, symbols))
}

/// ROCr's rule: the same processor or its family's generic one, and no contrary feature.
fn runs_on(code: Target, gpu: Target) -> bool {
    code.covers(gpu)
        && code.xnack().is_none_or(|on| Some(on) == gpu.xnack())
        && code.sramecc().is_none_or(|on| Some(on) == gpu.sramecc())
}

fn copy_segments(elf: &Elf<'_>, agent: Agent) -> Outcome<Block> {
    let segments = elf.elf_program_headers().iter();
    let segments = segments.filter(|segment| segment.p_type(LittleEndian) == PT_LOAD);
    let ends = segments
        .clone()
        .map(|segment| segment.p_vaddr(LittleEndian).saturating_add(segment.p_memsz(LittleEndian)));
    let len = ends.max().ok_or(failure(HSA_STATUS_ERROR_INVALID_CODE_OBJECT))?;
    let block = Block::allocate(agent, len as usize, Origin::Code)?;
    for segment in segments {
        let contents = segment.data(LittleEndian, elf.data()).map_err(invalid)?;
        block.region().write(segment.p_vaddr(LittleEndian) as usize, contents).map_err(invalid)?;
    }
    Ok(block)
}

fn read_descriptor(
    block: &Block,
    offset: u64,
    name: &str,
    processor: Processor,
) -> Outcome<KernelEntry> {
    let mut descriptor = [[0; 4]; 16];
    block.region().read(offset as usize, descriptor.as_flattened_mut()).map_err(invalid)?;
    let [lds_size, private_size, kernarg_size, .., properties, _] =
        descriptor.map(u32::from_le_bytes);
    Ok(KernelEntry {
        lds_size,
        private_size,
        kernarg_size,
        uses_dynamic_stack: properties & USES_DYNAMIC_STACK != 0,
        name: name.into(),
        descriptor: block.address as u64 + offset,
        processor,
        decoded: OnceLock::new(),
    })
}
