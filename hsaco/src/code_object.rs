use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use crate::compatibility::{self, HipVersion, LAST_VERSION};
use crate::elf::Elf;
use crate::error::{Error, ErrorKind, Result, ensure_intact};
use crate::header::Header;
use crate::kernel::Kernel;
use crate::metadata::Metadata;
use crate::registers::check_registers;
use crate::segment::Segment;
use crate::target::Target;

/// That of code object versions 5 and 6.
const LAST_METADATA_VERSION: (u32, u32) = (1, 2);

/// A code object (`.hsaco`): the ELF file that holds kernels' machine code for one target. It has
/// been checked, and owns a copy of the file's bytes.
#[derive(Clone)]
pub struct CodeObject {
    image: Arc<[u8]>,
    target: Target,
    built_for: Target,
    version: u32,
    /// Why no HIP loads it, and what to do.
    obstacle: Option<String>,
    segments: Vec<Segment>,
    kernels: Vec<Kernel>,
}

impl CodeObject {
    /// Checks and reads the code object at the start of `bytes`.
    ///
    /// Every table, symbol, relocation, kernel descriptor and argument must lie within the image
    /// and agree with the rest. A changed instruction or constant cannot be noticed.
    ///
    /// # Errors
    /// [`NotACodeObject`](crate::ErrorKind::NotACodeObject) if `bytes` are another kind of file,
    /// [`Damaged`](crate::ErrorKind::Damaged) if they are cut short or contradict themselves, and
    /// [`Unsupported`](crate::ErrorKind::Unsupported) for a version that is not read or a size past
    /// a [limit](crate#limits).
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let header = Header::parse(bytes)?;
        let len = header.image_len();
        ensure_intact!(bytes.len() >= len, "it ends after {} of its {len} bytes", bytes.len());
        let image: Arc<[u8]> = bytes[..len].into();

        let elf = Elf::parse(&image)?;
        let (named, kernels) =
            read_metadata(&elf).map_err(|cause| match novelty(&header, &elf) {
                Some(newer) if cause.kind() == ErrorKind::Damaged => newer,
                _ => cause,
            })?;
        // The header has the last word, since relabelling an object changes only that. A processor
        // that is in the table has another number, so the metadata cannot be right about that one.
        let named = named.filter(|target| target.elf_machine().is_none());
        let target = header.target().or(named).ok_or_else(|| unknown_processor(&header))?;

        let Elf { segments, mut obstacle, .. } = elf;
        if target.is_generic() && header.generic_version() == 0 {
            obstacle = Some("its generic target has no version; build it again".to_owned());
        }
        let version = header.version();
        Ok(Self { image, target, built_for: target, version, obstacle, segments, kernels })
    }

    /// The image to hand to HIP. Its address stays the same while this value or a clone lives.
    pub fn bytes(&self) -> &[u8] {
        &self.image
    }

    /// The target that the code object's header names.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The same, unless [`fit`](Self::fit) relabelled it: then the target that it had before.
    #[doc(hidden)]
    pub fn built_for(&self) -> Target {
        self.built_for
    }

    /// The code object version, as in clang's `-mcode-object-version`.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The parts that are placed in GPU memory, in order of address. They do not overlap.
    #[doc(hidden)]
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Every kernel in the code object.
    pub fn kernels(&self) -> &[Kernel] {
        &self.kernels
    }

    /// The kernel called `name`, if the code object has one.
    pub fn kernel(&self, name: &str) -> Option<&Kernel> {
        self.kernels.iter().find(|kernel| kernel.name() == name)
    }

    /// Checks that version `hip` of the runtime can load this code object, as it is, on a GPU whose
    /// target is `gpu`.
    ///
    /// # Errors
    /// [`WrongTarget`](crate::ErrorKind::WrongTarget) if it is for another processor or other
    /// modes, [`RuntimeTooOld`](crate::ErrorKind::RuntimeTooOld) if it needs a later HIP, and
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if no HIP would load it. The message says how
    /// to mend that.
    pub fn check_runs_on(&self, gpu: Target, hip: HipVersion) -> Result<()> {
        compatibility::check(self.target, self.version, gpu, hip)?;
        self.check_loadable()
    }

    fn check_loadable(&self) -> Result<()> {
        let Some(obstacle) = &self.obstacle else { return Ok(()) };
        Err(Error::new(ErrorKind::Unsupported, format!("HIP cannot load this code: {obstacle}")))
    }

    /// Whether its version is newer than this crate, so that only HIP can tell whether it loads.
    #[doc(hidden)]
    pub fn has_newer_version(&self) -> bool {
        self.version > LAST_VERSION
    }

    /// This code object as version `hip` of the runtime can load it on `gpu`: unchanged if it
    /// [runs there](Self::check_runs_on), or relabelled if it is for a sibling of that processor.
    ///
    /// A sibling's code must be [portable](Target::is_portable_to), and the largest workgroup of each
    /// kernel must fit the GPU's registers. Only the processor's number in the ELF header changes.
    #[doc(hidden)]
    pub fn fit(&self, gpu: Target, hip: HipVersion) -> Result<Self> {
        let code = self.built_for;
        // A newer version may name its processor in more places than the one that is changed.
        if code.processor.covers(gpu.processor)
            || !code.is_portable_to(gpu)
            || self.has_newer_version()
        {
            compatibility::check(code, self.version, gpu, hip)?;
        } else {
            compatibility::check_modes(code, gpu)?;
            compatibility::check_runtime(code, self.version, gpu, hip)?;
            self.check_registers(gpu)?;
        }
        self.check_loadable()?;
        Ok(self.labelled_as(gpu))
    }

    /// Checks that the largest workgroup of each kernel fits the registers of the sibling `gpu`.
    #[doc(hidden)]
    pub fn check_registers(&self, gpu: Target) -> Result<()> {
        self.kernels.iter().try_for_each(|kernel| check_registers(kernel, self.built_for, gpu))
    }

    /// With `gpu`'s processor in its header, and no check. Generic code keeps its label.
    #[doc(hidden)]
    pub fn labelled_as(&self, gpu: Target) -> Self {
        const PROCESSOR_AT: usize = 48;
        let needs_label = !self.target.is_generic() && self.target.processor != gpu.processor;
        let Some(machine) = gpu.elf_machine().filter(|_| needs_label) else { return self.clone() };
        let mut image = self.image.to_vec();
        image[PROCESSOR_AT] = machine;
        Self { image: image.into(), target: gpu.in_modes_of(self.target), ..self.clone() }
    }
}

/// The target that the metadata names, and the kernels.
fn read_metadata(elf: &Elf) -> Result<(Option<Target>, Vec<Kernel>)> {
    let (mut target, mut kernels) = (None, Vec::new());
    for note in &elf.metadata {
        let metadata = Metadata::parse(note)?;
        let (major, minor) = metadata.version;
        ensure_intact!(major == 1, "its metadata claims version {major}.{minor}");
        target = target.or_else(|| Target::parse_leniently(metadata.target.as_deref()?).ok());
        for kernel in metadata.kernels {
            kernels.push(Kernel::new(kernel, elf)?);
        }
    }
    let mut names = HashSet::new();
    for kernel in &kernels {
        ensure_intact!(names.insert(kernel.name()), "it has two kernels {:?}", kernel.name());
    }
    Ok((target, kernels))
}

/// What is new about a code object, which may be why its kernels make no sense to this crate.
fn novelty(header: &Header, elf: &Elf) -> Option<Error> {
    const FIX: &str = "update hip-rs, or build it with -mcode-object-version=4";
    let version = header.version();
    let metadata = elf.metadata.iter().filter_map(|note| Metadata::version(note)).max();
    if version > LAST_VERSION {
        Some(Error::newer(format_args!("the code object is version {version}"), FIX))
    } else if let Some((major, minor)) = metadata.filter(|&found| found > LAST_METADATA_VERSION) {
        Some(Error::newer(format_args!("its metadata is version {major}.{minor}"), FIX))
    } else {
        header.target().is_none().then(|| unknown_processor(header))
    }
}

fn unknown_processor(header: &Header) -> Error {
    let finding = format_args!("the code object is for processor number {:#x}", header.machine());
    Error::newer(finding, "update hip-rs")
}

impl fmt::Debug for CodeObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CodeObject")
            .field("target", &self.target)
            .field("version", &self.version)
            .field("kernels", &self.kernels.iter().map(Kernel::name).collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
