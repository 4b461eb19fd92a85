use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result};
use crate::portability::{self, Portability};
use crate::processor::{Processor, register_file};

/// A processor and its modes, such as `gfx1030`, `gfx906:sramecc+:xnack-` or `gfx11-generic`.
///
/// Any well-formed name parses, including those of GPUs newer than this crate. So does one that
/// follows a triple, as in `amdgcn-amd-amdhsa--gfx1030` or `amdgpu10.30-amd-amdhsa-unknown-gfx1030`.
///
/// ```
/// let target: hsaco::Target = "gfx90a:xnack-".parse()?;
/// assert_eq!((target.major(), target.minor(), target.stepping()), (9, 0, 10));
/// assert_eq!(target.processor(), "gfx90a");
/// assert_eq!((target.xnack(), target.sramecc()), (Some(false), None));
/// # Ok::<(), hsaco::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Target {
    pub(crate) processor: Processor,
    pub(crate) sramecc: Option<bool>,
    pub(crate) xnack: Option<bool>,
}

impl Target {
    /// The name without features, such as `gfx906`.
    pub fn processor(&self) -> String {
        self.processor.to_string()
    }

    /// The generation: 10 for `gfx1031`.
    pub fn major(&self) -> u32 {
        self.processor.major().into()
    }

    /// The family within the generation: 3 for `gfx1031`, and 0 if a generic target names none.
    pub fn minor(&self) -> u32 {
        match self.processor {
            Processor::Chip { minor, .. } => minor.into(),
            Processor::Generic { minor, .. } => minor.unwrap_or(0).into(),
        }
    }

    /// The chip within the family: 1 for `gfx1031`, and 0 for a generic target.
    pub fn stepping(&self) -> u32 {
        match self.processor {
            Processor::Chip { stepping, .. } => stepping.into(),
            Processor::Generic { .. } => 0,
        }
    }

    /// Whether this names a family of processors, as `gfx10-3-generic` does.
    pub fn is_generic(&self) -> bool {
        matches!(self.processor, Processor::Generic { .. })
    }

    /// Whether faulting memory accesses are retried. `None` means either mode, or no such feature.
    pub fn xnack(&self) -> Option<bool> {
        self.xnack
    }

    /// Whether on-chip memory is error-corrected. `None` means either mode, or no such feature.
    pub fn sramecc(&self) -> Option<bool> {
        self.sramecc
    }

    /// Whether this is `gpu`'s processor, or the generic target of its family. Modes are not compared.
    ///
    /// ```
    /// let covers = |code: &str, gpu: &str| {
    ///     Ok::<_, hsaco::Error>(code.parse::<hsaco::Target>()?.covers(gpu.parse()?))
    /// };
    /// assert!(covers("gfx9-generic", "gfx906")? && covers("gfx9-4-generic", "gfx942")?);
    /// assert!(!covers("gfx9-generic", "gfx90a")? && !covers("gfx9-4-generic", "gfx908")?);
    /// # Ok::<(), hsaco::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn covers(&self, gpu: Target) -> bool {
        self.processor.covers(gpu.processor)
    }

    /// Whether machine code for this processor is also right for `gpu`'s, given enough registers.
    /// Modes are not compared.
    ///
    /// ```
    /// let is_portable = |code: &str, gpu: &str| {
    ///     Ok::<_, hsaco::Error>(code.parse::<hsaco::Target>()?.is_portable_to(gpu.parse()?))
    /// };
    /// assert!(is_portable("gfx1030", "gfx1031")?);
    /// assert!(!is_portable("gfx1030", "gfx1010")?);
    /// # Ok::<(), hsaco::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn is_portable_to(&self, gpu: Target) -> bool {
        self.portability_to(gpu) == Portability::Sound
    }

    /// As [`is_portable_to`](Self::is_portable_to), with the reason if it is not.
    #[doc(hidden)]
    pub fn portability_to(&self, gpu: Target) -> Portability {
        portability::judge(self.processor, gpu.processor)
    }

    /// The target to choose code for, when HIP reports this one and the kernel driver `actual`.
    ///
    /// HIP runs kernels of its own for the target that it reports. The error is the
    /// [harm](Portability::Harmful) in that. Where none can be shown, HIP is believed.
    #[doc(hidden)]
    pub fn seen_through(&self, actual: Target) -> std::result::Result<Target, String> {
        match self.portability_to(actual) {
            Portability::Sound => Ok(actual.in_modes_of(*self)),
            Portability::Unknown => Ok(*self),
            Portability::Harmful(harm) => Err(harm),
        }
    }

    /// Whether the processor came after LLVM 22 and HIP 7.2, or is not known at all.
    #[doc(hidden)]
    pub fn is_recent(&self) -> bool {
        self.processor.facts().is_none_or(|facts| facts.is_recent)
    }

    /// This processor in each combination of the modes that it has and leaves open.
    #[doc(hidden)]
    pub fn in_each_mode(&self) -> Vec<Target> {
        let (has_sramecc, has_xnack) = self
            .processor
            .facts()
            .map_or((true, true), |facts| (facts.has_sramecc, facts.has_xnack));
        let choices = |mode: Option<bool>, exists| match mode {
            None if exists => vec![Some(false), Some(true)],
            _ => vec![mode],
        };
        let with_sramecc = |sramecc| {
            let each = choices(self.xnack, has_xnack).into_iter();
            each.map(move |xnack| Self { sramecc, xnack, ..*self })
        };
        choices(self.sramecc, has_sramecc).into_iter().flat_map(with_sramecc).collect()
    }

    /// This target with its `xnack` mode left open.
    #[doc(hidden)]
    pub fn with_open_xnack(&self) -> Target {
        Self { xnack: None, ..*self }
    }

    /// The vector registers that the waves of one SIMD share, for each lane, if this crate knows.
    #[doc(hidden)]
    pub fn vector_registers_per_simd(&self) -> Option<u32> {
        register_file(self.processor).map(|file| file.registers)
    }

    /// This processor, with the `xnack` and `sramecc` modes of `other`.
    #[doc(hidden)]
    pub fn in_modes_of(&self, other: Target) -> Target {
        Self { processor: self.processor, ..other }
    }

    /// The processor's number in the low byte of an ELF header's `e_flags`, if this crate knows it.
    #[doc(hidden)]
    pub fn elf_machine(&self) -> Option<u8> {
        self.processor.facts().map(|facts| facts.machine)
    }

    /// Parses a name that HIP or a compiler gave, and passes over modes newer than this crate.
    /// Code that leaves a mode open runs in either.
    #[doc(hidden)]
    pub fn parse_leniently(text: &str) -> Result<Self> {
        Self::parse(text, |feature| feature.len() > 1 && feature.ends_with(['+', '-']))
    }

    fn parse(text: &str, may_skip: fn(&str) -> bool) -> Result<Self> {
        let invalid = |reason: &str| {
            Error::new(ErrorKind::InvalidTarget, format!("{text:?} is not a GPU target: {reason}"))
        };
        let mut parts = text.split(':');
        let processor = parts.next().and_then(named_processor).ok_or_else(|| {
            invalid("expected a name such as gfx803, gfx90a, gfx1030 or gfx11-generic")
        })?;
        let mut target = Self { processor, sramecc: None, xnack: None };
        for feature in parts {
            let (mode, on) = match feature {
                "sramecc+" => (&mut target.sramecc, true),
                "sramecc-" => (&mut target.sramecc, false),
                "xnack+" => (&mut target.xnack, true),
                "xnack-" => (&mut target.xnack, false),
                _ if may_skip(feature) => continue,
                _ => return Err(invalid("a feature is sramecc+, sramecc-, xnack+ or xnack-")),
            };
            if mode.replace(on).is_some() {
                return Err(invalid("it gives a feature twice"));
            }
        }
        Ok(target)
    }
}

/// After LLVM 22, `amdgcn` became `amdgpu` and a version, such as `amdgpu10.30`.
pub(crate) fn has_amd_gpu_triple(text: &str) -> bool {
    text.starts_with("amdgcn-") || text.starts_with("amdgpu")
}

/// The processor of a bare name, of a name after a triple, or of a triple's version alone.
fn named_processor(text: &str) -> Option<Processor> {
    if !has_amd_gpu_triple(text) {
        return Processor::parse(text);
    }
    if let Some(dash) = text.find("-gfx") {
        return Processor::parse(&text[dash + 1..]);
    }
    let version = text.strip_prefix("amdgpu")?.split('-').next()?;
    Processor::parse(&match version.split_once('.') {
        None => format!("gfx{version}-generic"),
        Some((major, minor)) if minor.len() == 1 => format!("gfx{major}-{minor}-generic"),
        Some((major, rest)) if rest.len() == 2 => format!("gfx{major}{rest}"),
        Some(_) => return None,
    })
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, |_| false)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = self.processor();
        for (feature, mode) in [(":sramecc", self.sramecc), (":xnack", self.xnack)] {
            if let Some(on) = mode {
                name.push_str(feature);
                name.push(if on { '+' } else { '-' });
            }
        }
        f.pad(&name)
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
