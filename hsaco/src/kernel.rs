use crate::argument::{Argument, ValueKind};
use crate::elf::Elf;
use crate::error::{Error, Result, ensure_intact};
use crate::metadata::KernelMetadata;

const DESCRIPTOR_LEN: usize = 64;
const ENTRY_ALIGN: u64 = 256;
const MAX_KERNARG_SIZE: u32 = 1 << 20;

/// One kernel of a code object: its arguments and the resources that it needs.
#[derive(Debug, Clone)]
pub struct Kernel {
    /// Its arguments have moved to the next field.
    metadata: KernelMetadata,
    arguments: Vec<Argument>,
    descriptor_address: u64,
    descriptor: [u8; DESCRIPTOR_LEN],
}

impl Kernel {
    /// The name that `hipModuleGetFunction` takes.
    pub fn name(&self) -> &str {
        &self.metadata.name
    }

    /// Every argument in order of offset, including the hidden ones that the runtime fills in.
    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }

    /// The bytes that the arguments take, including the hidden ones.
    pub fn kernarg_size(&self) -> usize {
        self.metadata.kernarg_size as usize
    }

    /// The alignment that the arguments need, a power of two.
    pub fn kernarg_align(&self) -> usize {
        self.metadata.kernarg_align as usize
    }

    /// The bytes of LDS that each workgroup takes, before any that a launch adds. LDS is the memory
    /// that a workgroup (a block, in HIP's words) shares.
    pub fn lds_size(&self) -> u32 {
        self.metadata.lds_size
    }

    /// The bytes of scratch (private memory) that each work-item (thread) takes.
    pub fn scratch_size(&self) -> u32 {
        self.metadata.scratch_size
    }

    /// Whether the kernel may need more scratch than [`Kernel::scratch_size`], as recursion does.
    pub fn uses_dynamic_stack(&self) -> bool {
        self.metadata.uses_dynamic_stack
    }

    /// How many vector registers each work-item takes.
    pub fn vgpr_count(&self) -> u32 {
        self.metadata.vgpr_count
    }

    /// How many scalar registers each wave takes.
    pub fn sgpr_count(&self) -> u32 {
        self.metadata.sgpr_count
    }

    /// How many vector registers the compiler had to spill.
    pub fn vgpr_spill_count(&self) -> u32 {
        self.metadata.vgpr_spill_count
    }

    /// How many scalar registers the compiler had to spill.
    pub fn sgpr_spill_count(&self) -> u32 {
        self.metadata.sgpr_spill_count
    }

    /// How many work-items execute together as one wave: 32 or 64.
    pub fn wave_size(&self) -> u32 {
        self.metadata.wave_size
    }

    /// The most work-items that a workgroup may have.
    pub fn max_workgroup_size(&self) -> u32 {
        self.metadata.max_workgroup_size
    }

    /// The only workgroup shape that the kernel may be launched with, if it was compiled for one.
    pub fn required_workgroup_size(&self) -> Option<[u32; 3]> {
        self.metadata.required_workgroup_size.filter(|&size| size != [0; 3])
    }

    /// Where its descriptor is, relative to the address that the code object is loaded at.
    #[doc(hidden)]
    pub fn descriptor_address(&self) -> u64 {
        self.descriptor_address
    }

    /// The kernel descriptor, which tells the GPU how to start it.
    #[doc(hidden)]
    pub fn descriptor(&self) -> &[u8; 64] {
        &self.descriptor
    }

    /// Where its first instruction is, relative to the address that the code object is loaded at.
    #[doc(hidden)]
    pub fn entry_address(&self) -> u64 {
        let offset = i64::from_le_bytes(self.descriptor_field(16));
        self.descriptor_address.wrapping_add_signed(offset)
    }

    pub(crate) fn new(mut metadata: KernelMetadata, elf: &Elf) -> Result<Self> {
        let missing =
            || Error::damaged(format_args!("kernel {:?} has no descriptor", metadata.name));
        let descriptor_address =
            *elf.symbols.get(metadata.symbol.as_bytes()).ok_or_else(missing)?;
        let descriptor = *elf
            .segments
            .iter()
            .find_map(|segment| segment.bytes_at(descriptor_address, DESCRIPTOR_LEN as u64))
            .and_then(<[u8]>::first_chunk)
            .ok_or_else(missing)?;
        let arguments = std::mem::take(&mut metadata.arguments);
        let arguments = arguments.into_iter().map(Argument::new).collect::<Result<_>>()?;
        let kernel = Self { metadata, arguments, descriptor_address, descriptor };
        kernel.check_descriptor(elf)?;
        kernel.check_limits()?;
        kernel.check_arguments()?;
        Ok(kernel)
    }

    /// The descriptor's `COMPUTE_PGM_RSRC1`.
    pub(crate) fn resources(&self) -> u32 {
        u32::from_le_bytes(self.descriptor_field(48))
    }

    fn descriptor_field<const N: usize>(&self, offset: usize) -> [u8; N] {
        std::array::from_fn(|index| self.descriptor[offset + index])
    }

    fn check_descriptor(&self, elf: &Elf) -> Result<()> {
        let name = self.name();
        let entry = self.entry_address();
        let mut code = elf.segments.iter().filter(|segment| segment.is_executable());
        ensure_intact!(
            self.descriptor_address.is_multiple_of(DESCRIPTOR_LEN as u64)
                && entry.is_multiple_of(ENTRY_ALIGN)
                && code.any(|segment| segment.bytes_at(entry, 4).is_some()),
            "the descriptor of kernel {name:?} does not lead to its code"
        );
        ensure_intact!(
            u32::from_le_bytes(self.descriptor_field(0)) == self.lds_size()
                && u32::from_le_bytes(self.descriptor_field(4)) == self.scratch_size(),
            "the descriptor and the metadata of kernel {name:?} disagree on its memory"
        );
        Ok(())
    }

    fn check_limits(&self) -> Result<()> {
        let name = self.name();
        ensure_intact!(
            matches!(self.wave_size(), 32 | 64),
            "kernel {name:?} has waves of {}",
            self.wave_size()
        );
        ensure_intact!(self.max_workgroup_size() > 0, "kernel {name:?} allows no work-items");
        if self.metadata.kernarg_size > MAX_KERNARG_SIZE {
            return Err(Error::unsupported(format_args!(
                "kernel {name:?} takes {} bytes of arguments, and the limit is {MAX_KERNARG_SIZE}",
                self.kernarg_size()
            )));
        }
        Ok(())
    }

    fn check_arguments(&self) -> Result<()> {
        let name = self.name();
        ensure_intact!(
            self.kernarg_align().is_power_of_two(),
            "kernel {name:?} aligns its arguments to {} bytes",
            self.kernarg_align()
        );
        let mut end = 0;
        for (index, argument) in self.arguments.iter().enumerate() {
            ensure_intact!(
                argument.offset() >= end,
                "argument {index} of kernel {name:?} overlaps the one before it"
            );
            end = argument.offset().saturating_add(argument.size());
            ensure_intact!(
                end <= self.kernarg_size(),
                "argument {index} of kernel {name:?} lies outside the argument buffer"
            );
            ensure_intact!(
                argument.kind() != ValueKind::GlobalBuffer || argument.size() == 8,
                "argument {index} of kernel {name:?} is a pointer of {} bytes",
                argument.size()
            );
        }
        Ok(())
    }
}
