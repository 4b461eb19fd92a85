use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use crate::compatibility::{self, HipVersion};
use crate::elf::Elf;
use crate::error::{Error, Result, ensure_intact};
use crate::header::Header;
use crate::kernel::Kernel;
use crate::metadata::Metadata;
use crate::segment::Segment;
use crate::siblings;
use crate::target::Target;

/// A checked code object, with its own copy of the image.
#[derive(Clone)]
pub struct CodeObject {
    image: Arc<[u8]>,
    target: Target,
    built_for: Target,
    version: u32,
    segments: Vec<Segment>,
    kernels: Vec<Kernel>,
}

impl CodeObject {
    /// Checks and reads the code object at the start of `bytes`.
    ///
    /// Every table, symbol, relocation, kernel descriptor and argument must lie within the image
    /// and agree with the rest. A changed instruction or constant cannot be noticed.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let header = Header::parse(bytes)?;
        let len = header.image_len();
        ensure_intact!(bytes.len() >= len, "it ends after {} of its {len} bytes", bytes.len());
        let image: Arc<[u8]> = bytes[..len].into();

        let elf = Elf::parse(&image)?;
        let mut target = header.target();
        let mut kernels = Vec::new();
        for note in &elf.metadata {
            let metadata = Metadata::parse(note)?;
            let (major, minor) = metadata.version;
            ensure_intact!(major == 1, "its metadata claims version {major}.{minor}");
            // The header has the last word, since relabelling an object changes only that.
            target = target.or_else(|| named_target(metadata.target.as_deref()?));
            for kernel in metadata.kernels {
                kernels.push(Kernel::new(kernel, &elf)?);
            }
        }
        let target = target.ok_or_else(|| {
            Error::damaged(format_args!("it is for an unknown processor ({:#x})", header.machine()))
        })?;
        let mut names = HashSet::new();
        for kernel in &kernels {
            ensure_intact!(names.insert(kernel.name()), "it has two kernels {:?}", kernel.name());
        }
        let segments = elf.segments;
        Ok(Self { image, target, built_for: target, version: header.version(), segments, kernels })
    }

    /// The image to hand to HIP. Its address stays the same while this value or a clone lives.
    pub fn bytes(&self) -> &[u8] {
        &self.image
    }

    /// The target that its header names.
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

    /// Its kernels.
    pub fn kernels(&self) -> &[Kernel] {
        &self.kernels
    }

    /// The kernel called `name`.
    pub fn kernel(&self, name: &str) -> Option<&Kernel> {
        self.kernels.iter().find(|kernel| kernel.name() == name)
    }

    /// Checks that version `hip` of the runtime can load this on a GPU whose target is `gpu`.
    ///
    /// The error says what differs and how to mend it.
    pub fn check_runs_on(&self, gpu: Target, hip: HipVersion) -> Result<()> {
        compatibility::check(self.target, self.version, gpu, hip)
    }

    /// This code object as version `hip` of the runtime can load it on `gpu`: unchanged if it
    /// [runs there](Self::check_runs_on), or relabelled if it is for a sibling of that processor.
    ///
    /// A sibling's code must be [portable](Target::is_portable_to), and the largest workgroup of each
    /// kernel must fit the GPU's registers. Only the processor's number in the ELF header changes.
    #[doc(hidden)]
    pub fn fit(&self, gpu: Target, hip: HipVersion) -> Result<Self> {
        let code = self.built_for;
        if code.processor.covers(gpu.processor) || !code.is_portable_to(gpu) {
            compatibility::check(code, self.version, gpu, hip)?;
        } else {
            compatibility::check_modes(code, gpu)?;
            compatibility::check_runtime(code, self.version, gpu, hip)?;
            let check_registers = |kernel| siblings::check_registers(kernel, code, gpu);
            self.kernels.iter().try_for_each(check_registers)?;
        }
        Ok(self.labelled_as(gpu))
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

/// The target in the metadata, for a header whose processor number is not in the table.
///
/// A processor that is in the table has another number, so the header must be damaged.
fn named_target(triple: &str) -> Option<Target> {
    let (_, name) = triple.split_once("--")?;
    name.parse().ok().filter(|target: &Target| target.elf_machine().is_none())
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
