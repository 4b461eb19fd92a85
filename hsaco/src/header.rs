use object::LittleEndian as LE;
use object::elf::{self, FileHeader64, ProgramHeader64, SectionHeader64};
use object::pod;

use crate::bundle::Bundle;
use crate::error::{Error, ErrorKind, Result, ensure_intact};
use crate::processor::{Facts, Processor};
use crate::target::Target;

const OS_ABI_AMDGPU_HSA: u8 = 64;
const MAX_IMAGE_LEN: usize = 1 << 31;

/// What the first [`Header::LEN`] bytes of a code object say: enough to choose among several.
///
/// ```
/// let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/scale-gfx906.hsaco");
/// let header = hsaco::Header::parse(&std::fs::read(file)?)?;
/// assert_eq!(header.target(), Some("gfx906".parse()?));
/// assert_eq!(header.version(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Header {
    version: u32,
    flags: u32,
    image_len: usize,
}

impl Header {
    /// How many bytes [`Header::parse`] looks at.
    pub const LEN: usize = size_of::<FileHeader64<LE>>();

    /// Reads the header at the start of `bytes`. The rest is neither needed nor checked.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let raw = raw_header(bytes)?;
        let version = u32::from(raw.e_ident.abi_version) + 2;
        if version < 3 {
            return Err(Error::unsupported(format_args!(
                "it is version {version}, and versions from 3 on are read; \
                 build it with -mcode-object-version=4"
            )));
        }
        ensure_intact!(
            raw.e_ident.version == elf::EV_CURRENT
                && raw.e_version.get(LE) == 1
                && usize::from(raw.e_ehsize.get(LE)) == Self::LEN
                && usize::from(raw.e_phentsize.get(LE)) == size_of::<ProgramHeader64<LE>>()
                && usize::from(raw.e_shentsize.get(LE)) == size_of::<SectionHeader64<LE>>(),
            "its ELF header gives a wrong ELF version or table entry size"
        );
        Ok(Self { version, flags: raw.e_flags.get(LE).0, image_len: image_len(raw)? })
    }

    /// The target, or `None` for a processor newer than this crate.
    ///
    /// [`CodeObject::target`](crate::CodeObject::target) can name those too.
    pub fn target(&self) -> Option<Target> {
        let facts = Facts::of_machine(self.machine())?;
        let (xnack, sramecc) = match self.version {
            // One bit each, and no way to say "either mode".
            3 => (
                facts.has_xnack.then_some(self.flags & 0x100 != 0),
                facts.has_sramecc.then_some(self.flags & 0x200 != 0),
            ),
            _ => (feature_mode(self.flags >> 8), feature_mode(self.flags >> 10)),
        };
        Some(Target { processor: Processor::parse(facts.name)?, sramecc, xnack })
    }

    /// The code object version, as in clang's `-mcode-object-version`.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// How many bytes the whole image takes. HIP reads this many, whatever it was given.
    pub fn image_len(&self) -> usize {
        self.image_len
    }

    /// Which revision of its generic target the code is for, counting from 1.
    pub(crate) fn generic_version(&self) -> u8 {
        self.flags.to_le_bytes()[3]
    }

    pub(crate) fn machine(&self) -> u8 {
        self.flags.to_le_bytes()[0]
    }
}

/// Two bits: unsupported, either mode, off, on.
fn feature_mode(bits: u32) -> Option<bool> {
    (bits & 0b10 != 0).then_some(bits & 0b01 != 0)
}

/// The ELF header, once it is known to be that of a linked AMD GPU code object.
pub(crate) fn raw_header(bytes: &[u8]) -> Result<&FileHeader64<LE>> {
    let other_file = |finding: &str| {
        Error::new(ErrorKind::NotACodeObject, format!("not an AMD GPU code object: {finding}"))
    };
    if bytes.is_empty() {
        return Err(other_file("it is empty"));
    }
    if Bundle::is_bundle(bytes) {
        return Err(other_file("it is an offload bundle; build it with --no-gpu-bundle-output"));
    }
    if !bytes.starts_with(&elf::ELFMAG) {
        return Err(other_file("it is not an ELF file"));
    }
    let (raw, _) = pod::from_bytes::<FileHeader64<LE>>(bytes).map_err(|()| {
        Error::damaged(format_args!("it ends after {} bytes, within its header", bytes.len()))
    })?;
    if raw.e_ident.class != elf::ELFCLASS64
        || raw.e_ident.data != elf::ELFDATA2LSB
        || raw.e_machine.get(LE) != elf::EM_AMDGPU
    {
        return Err(other_file("it is an ELF file for another kind of processor"));
    }
    if raw.e_ident.os_abi.0 != OS_ABI_AMDGPU_HSA {
        return Err(other_file("it is for a graphics driver; build it for amdgcn-amd-amdhsa"));
    }
    if raw.e_type.get(LE) != elf::ET_DYN {
        return Err(other_file("it is not a shared object; link it with ld.lld -shared"));
    }
    Ok(raw)
}

/// The linker puts the section table last, and HIP takes its end for the image's.
fn image_len(raw: &FileHeader64<LE>) -> Result<usize> {
    let table_start = raw.e_shoff.get(LE);
    let table_len = u64::from(raw.e_shnum.get(LE)) * u64::from(raw.e_shentsize.get(LE));
    ensure_intact!(table_start >= Header::LEN as u64 && table_len > 0, "it has no section table");
    let len = table_start.saturating_add(table_len);
    usize::try_from(len).ok().filter(|&len| len <= MAX_IMAGE_LEN).ok_or_else(|| {
        Error::unsupported(format_args!("it claims {len} bytes, and the limit is {MAX_IMAGE_LEN}"))
    })
}
