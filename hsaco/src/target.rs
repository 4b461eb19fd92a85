use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result};
use crate::processor::Processor;
use crate::siblings;

/// A processor and its modes, such as `gfx1030`, `gfx906:sramecc+:xnack-` or `gfx11-generic`.
///
/// Any well-formed name parses, including those of GPUs newer than this crate.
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
        let (Processor::Chip { major, .. } | Processor::Generic { major, .. }) = self.processor;
        major.into()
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
        siblings::is_portable(self.processor, gpu.processor)
    }

    /// The vector registers that the waves of one SIMD share, for each lane, if this crate knows.
    #[doc(hidden)]
    pub fn vector_registers_per_simd(&self) -> Option<u32> {
        siblings::register_file(self.processor).map(|file| file.registers)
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
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let invalid = |reason: &str| {
            Error::new(ErrorKind::InvalidTarget, format!("{text:?} is not a GPU target: {reason}"))
        };
        let mut parts = text.split(':');
        let processor = parts.next().and_then(Processor::parse).ok_or_else(|| {
            invalid("expected a name such as gfx803, gfx90a, gfx1030 or gfx11-generic")
        })?;
        let mut target = Self { processor, sramecc: None, xnack: None };
        for feature in parts {
            let (mode, on) = match feature {
                "sramecc+" => (&mut target.sramecc, true),
                "sramecc-" => (&mut target.sramecc, false),
                "xnack+" => (&mut target.xnack, true),
                "xnack-" => (&mut target.xnack, false),
                _ => return Err(invalid("a feature is sramecc+, sramecc-, xnack+ or xnack-")),
            };
            if mode.replace(on).is_some() {
                return Err(invalid("it gives a feature twice"));
            }
        }
        Ok(target)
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
