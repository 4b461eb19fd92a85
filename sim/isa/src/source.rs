//! Finds the source lines of an instruction in a code object's debug information.

use std::fmt;

use addr2line::Context;
use addr2line::gimli::{self, Dwarf, EndianSlice, SectionId};
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection};

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The file's path, as the compiler recorded it.
    pub file: String,
    /// From 1.
    pub line: u32,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A code object's DWARF sections, which are parsed only when a kernel faults.
#[derive(Default)]
pub(crate) struct DebugInformation(Vec<(String, Vec<u8>)>);

impl DebugInformation {
    pub fn of(file: &ElfFile64<'_, LittleEndian>) -> Self {
        let sections = file.sections().filter_map(|section| {
            let name = section.name().ok().filter(|name| name.starts_with(".debug_"))?;
            Some((name.to_owned(), section.data().ok()?.to_vec()))
        });
        Self(sections.collect())
    }

    /// The lines of `trace`, which is calls and then an instruction, with those of inlined calls.
    ///
    /// The first is in the kernel itself. Where the information is missing or damaged there are none.
    pub fn lines(&self, trace: impl Iterator<Item = u64>) -> Vec<SourceLine> {
        let section = |id: SectionId| {
            let found = self.0.iter().find(|(name, _)| name == id.name());
            let bytes = found.map_or(&[][..], |(_, bytes)| bytes);
            Ok::<_, gimli::Error>(EndianSlice::new(bytes, gimli::LittleEndian))
        };
        let Ok(context) = Dwarf::load(section).and_then(Context::from_dwarf) else {
            return Vec::new();
        };
        let mut lines = Vec::new();
        for address in trace {
            let Ok(mut frames) = context.find_frames(address).skip_all_loads() else { continue };
            let outer = lines.len();
            while let Ok(Some(frame)) = frames.next() {
                let found = frame.location.and_then(|at| Some((at.file?.to_owned(), at.line?)));
                lines.extend(found.map(|(file, line)| SourceLine { file, line }));
            }
            lines[outer..].reverse();
        }
        // Recursion repeats a line.
        lines.dedup();
        lines
    }
}
