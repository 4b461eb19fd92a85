//! Processor names, and what is known about each processor.

use std::fmt;

/// The part of a target before its features.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Processor {
    /// `gfx90a` is major 9, minor 0, stepping 10. `gfx1250-strict` has a variant too.
    Chip { major: u8, minor: u8, stepping: u8, variant: Variant },
    /// `gfx11-generic` or `gfx10-3-generic`.
    Generic { major: u8, minor: Option<u8> },
}

/// A word of lower-case letters and digits, padded with zeros. Most chips have none.
type Variant = [u8; 12];

impl Processor {
    /// Accepts only the canonical spelling, so that a name always survives a round trip.
    pub(crate) fn parse(name: &str) -> Option<Self> {
        let digits = name.strip_prefix("gfx")?;
        let processor = match digits.strip_suffix("-generic") {
            Some(family) => match family.split_once('-') {
                Some((major, minor)) => {
                    Self::Generic { major: major.parse().ok()?, minor: Some(minor.parse().ok()?) }
                }
                None => Self::Generic { major: family.parse().ok()?, minor: None },
            },
            None => {
                let (digits, word) = digits.split_once('-').unwrap_or((digits, ""));
                let (major, hex) = digits.split_at_checked(digits.len().checked_sub(2)?)?;
                let (major, hex) = (major.parse().ok()?, u8::from_str_radix(hex, 16).ok()?);
                Self::Chip { major, minor: hex >> 4, stepping: hex & 0xf, variant: variant(word)? }
            }
        };
        (processor.to_string() == name).then_some(processor)
    }

    pub(crate) fn major(self) -> u8 {
        let (Self::Chip { major, .. } | Self::Generic { major, .. }) = self;
        major
    }

    pub(crate) fn is_variant(self) -> bool {
        matches!(self, Self::Chip { variant: [1..=255, ..], .. })
    }

    /// Whether HIP takes code built for `self` on `gpu`.
    ///
    /// The generic family of a GPU that is newer than the table is a guess. A wrong one does no
    /// harm, since the runtime checks the family as it loads the code.
    pub(crate) fn covers(self, gpu: Self) -> bool {
        let (Self::Generic { major, minor: family }, Self::Chip { minor, .. }) = (self, gpu) else {
            return self == gpu;
        };
        // A new stepping usually joins the family of the first with its major and minor.
        let first = Self::Chip { major: gpu.major(), minor, stepping: 0, variant: [0; _] };
        match gpu.facts().or(first.facts()) {
            Some(facts) => facts.generic_family.and_then(Self::parse) == Some(self),
            None => {
                let is_named_after_it = major == gpu.major() && family.is_none_or(|m| m == minor);
                is_named_after_it && self.facts().is_none()
            }
        }
    }

    /// The name without its variant, read as a hexadecimal number: 0x90c for gfx90c. `None` for a
    /// generic target.
    pub(crate) fn number(self) -> Option<u32> {
        let Self::Chip { major, minor, stepping, .. } = self else { return None };
        u32::from_str_radix(&format!("{major}{minor:x}{stepping:x}"), 16).ok()
    }

    /// `None` for a processor newer than the table.
    pub(crate) fn facts(self) -> Option<&'static Facts> {
        let name = self.to_string();
        KNOWN.iter().find(|facts| facts.name == name)
    }
}

fn variant(word: &str) -> Option<Variant> {
    let is_word = word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    // These are modes that someone has mistyped.
    let is_variant = is_word && !matches!(word, "xnack" | "sramecc");
    let mut variant = Variant::default();
    variant.get_mut(..word.len())?.copy_from_slice(word.as_bytes());
    is_variant.then_some(variant)
}

impl fmt::Display for Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Chip { major, minor, stepping, variant } => {
                let dash = if self.is_variant() { "-" } else { "" };
                let word = String::from_utf8_lossy(&variant);
                write!(f, "gfx{major}{minor:x}{stepping:x}{dash}{}", word.trim_end_matches('\0'))
            }
            Self::Generic { major, minor: Some(minor) } => write!(f, "gfx{major}-{minor}-generic"),
            Self::Generic { major, minor: None } => write!(f, "gfx{major}-generic"),
        }
    }
}

/// One row of the processor table.
pub(crate) struct Facts {
    pub(crate) name: &'static str,
    /// The low byte of the ELF header's `e_flags`.
    pub(crate) machine: u8,
    pub(crate) has_xnack: bool,
    pub(crate) has_sramecc: bool,
    /// Whether it came after LLVM 22, and so after HIP 7.2.
    pub(crate) is_recent: bool,
    generic_family: Option<&'static str>,
}

impl Facts {
    pub(crate) fn of_machine(machine: u8) -> Option<&'static Self> {
        KNOWN.iter().find(|facts| facts.machine == machine)
    }

    const fn new(name: &'static str, machine: u8) -> Self {
        let (has_xnack, has_sramecc, is_recent) = (false, false, false);
        Self { name, machine, has_xnack, has_sramecc, is_recent, generic_family: None }
    }

    const fn recent(name: &'static str, machine: u8) -> Self {
        Self { is_recent: true, ..Self::new(name, machine) }
    }

    const fn xnack(self) -> Self {
        Self { has_xnack: true, ..self }
    }

    const fn sramecc(self) -> Self {
        Self { has_sramecc: true, ..self }
    }

    const fn within(self, generic_family: &'static str) -> Self {
        Self { generic_family: Some(generic_family), ..self }
    }
}

/// Every processor of LLVM 22; gfx940 and gfx941, which it has dropped; and those added by
/// September 2026.
const KNOWN: &[Facts] = &[
    Facts::new("gfx600", 0x20),
    Facts::new("gfx601", 0x21),
    Facts::new("gfx602", 0x3a),
    Facts::new("gfx700", 0x22),
    Facts::new("gfx701", 0x23),
    Facts::new("gfx702", 0x24),
    Facts::new("gfx703", 0x25),
    Facts::new("gfx704", 0x26),
    Facts::new("gfx705", 0x3b),
    Facts::new("gfx801", 0x28).xnack(),
    Facts::new("gfx802", 0x29),
    Facts::new("gfx803", 0x2a),
    Facts::new("gfx805", 0x3c),
    Facts::new("gfx810", 0x2b).xnack(),
    Facts::new("gfx900", 0x2c).xnack().within("gfx9-generic"),
    Facts::new("gfx902", 0x2d).xnack().within("gfx9-generic"),
    Facts::new("gfx904", 0x2e).xnack().within("gfx9-generic"),
    Facts::new("gfx906", 0x2f).xnack().sramecc().within("gfx9-generic"),
    Facts::new("gfx908", 0x30).xnack().sramecc(),
    Facts::new("gfx909", 0x31).xnack().within("gfx9-generic"),
    Facts::new("gfx90a", 0x3f).xnack().sramecc(),
    Facts::new("gfx90c", 0x32).xnack().within("gfx9-generic"),
    Facts::new("gfx940", 0x40).xnack().sramecc(),
    Facts::new("gfx941", 0x4b).xnack().sramecc(),
    Facts::new("gfx942", 0x4c).xnack().sramecc().within("gfx9-4-generic"),
    Facts::new("gfx950", 0x4f).xnack().sramecc().within("gfx9-4-generic"),
    Facts::new("gfx1010", 0x33).xnack().within("gfx10-1-generic"),
    Facts::new("gfx1011", 0x34).xnack().within("gfx10-1-generic"),
    Facts::new("gfx1012", 0x35).xnack().within("gfx10-1-generic"),
    Facts::new("gfx1013", 0x42).xnack().within("gfx10-1-generic"),
    Facts::new("gfx1030", 0x36).within("gfx10-3-generic"),
    Facts::new("gfx1031", 0x37).within("gfx10-3-generic"),
    Facts::new("gfx1032", 0x38).within("gfx10-3-generic"),
    Facts::new("gfx1033", 0x39).within("gfx10-3-generic"),
    Facts::new("gfx1034", 0x3e).within("gfx10-3-generic"),
    Facts::new("gfx1035", 0x3d).within("gfx10-3-generic"),
    Facts::new("gfx1036", 0x45).within("gfx10-3-generic"),
    Facts::new("gfx1100", 0x41).within("gfx11-generic"),
    Facts::new("gfx1101", 0x46).within("gfx11-generic"),
    Facts::new("gfx1102", 0x47).within("gfx11-generic"),
    Facts::new("gfx1103", 0x44).within("gfx11-generic"),
    Facts::new("gfx1150", 0x43).within("gfx11-generic"),
    Facts::new("gfx1151", 0x4a).within("gfx11-generic"),
    Facts::new("gfx1152", 0x55).within("gfx11-generic"),
    Facts::new("gfx1153", 0x58).within("gfx11-generic"),
    Facts::new("gfx1200", 0x48).within("gfx12-generic"),
    Facts::new("gfx1201", 0x4e).within("gfx12-generic"),
    Facts::new("gfx1250", 0x49).xnack().sramecc().within("gfx12-5-generic"),
    Facts::new("gfx1251", 0x5a).xnack().sramecc().within("gfx12-5-generic"),
    Facts::new("gfx9-generic", 0x51).xnack(),
    Facts::new("gfx9-4-generic", 0x5f).xnack().sramecc(),
    Facts::new("gfx10-1-generic", 0x52).xnack(),
    Facts::new("gfx10-3-generic", 0x53),
    Facts::new("gfx11-generic", 0x54),
    Facts::new("gfx12-generic", 0x59),
    Facts::recent("gfx1154", 0x57).within("gfx11-generic"),
    Facts::recent("gfx1170", 0x5d).within("gfx11-7-generic"),
    Facts::recent("gfx1171", 0x5e).within("gfx11-7-generic"),
    Facts::recent("gfx1172", 0x5c).within("gfx11-7-generic"),
    Facts::recent("gfx1250-strict", 0xeb).xnack().sramecc().within("gfx12-5-generic"),
    Facts::recent("gfx1310", 0x50).within("gfx13-generic"),
    Facts::recent("gfx11-7-generic", 0x62),
    Facts::recent("gfx12-5-generic", 0x5b).xnack().sramecc(),
    Facts::recent("gfx13-generic", 0x63),
];

/// The vector registers of one SIMD, counted for one lane of the waves that HIP uses.
#[derive(Clone, Copy)]
pub(crate) struct RegisterFile {
    pub(crate) registers: u32,
    /// A wave is given a multiple of this many.
    pub(crate) step: u32,
}

pub(crate) fn register_file(processor: Processor) -> Option<RegisterFile> {
    let (registers, step) = match processor.facts().and(processor.number())? {
        0x600..=0x909 | 0x90c => (256, 4),
        0x90a | 0x940..=0x950 => (512, 8),
        0x1010..=0x1013 => (1024, 8),
        0x1030..=0x1036 | 0x1102 | 0x1103 | 0x1150 | 0x1152..=0x1154 | 0x1250 | 0x1251 => {
            (1024, 16)
        }
        0x1100 | 0x1101 | 0x1151 | 0x1200 | 0x1201 => (1536, 24),
        _ => return None,
    };
    Some(RegisterFile { registers, step })
}
