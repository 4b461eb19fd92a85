//! Finds the GPU code in a file.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use hsaco::Bundle;
use hsaco::kpack::{Archive, Reference};
use memmap2::Mmap;
use object::LittleEndian as LE;
use object::elf::{self, FileHeader64};
use object::read::elf::{FileHeader, SectionHeader};
use serde::Serialize;

/// The size of an entry of `.hipFatBinSegment`, with which a library registers one bundle.
const WRAPPER_LEN: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    CodeObject,
    Bundle,
    /// A library, program or object file for the CPU, whose bundles HIP loads by itself.
    FatBinary,
    /// A library or program that has its code as data, and loads that itself.
    Program,
    KpackArchive,
}

pub fn map(path: &Path) -> Result<Mmap> {
    // Before opening, which would wait for ever on a named pipe.
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a plain file");
    ensure!(metadata.len() > 0, "it is empty");
    let file = File::open(path)?;
    // SAFETY: the mapping is only read, through parsers that check every offset. As with any tool
    // that maps its input, the file must not be rewritten meanwhile.
    Ok(unsafe { Mmap::map(&file) }?)
}

/// What kind of file this is. Any file for the CPU comes out as a [`Kind::FatBinary`].
pub fn kind(file: &[u8]) -> Result<Kind> {
    if Bundle::is_bundle(file) {
        return Ok(Kind::Bundle);
    }
    if Archive::is_archive(file) {
        return Ok(Kind::KpackArchive);
    }
    if file.starts_with(b"!<arch>\n") {
        bail!("it is a static library; unpack it with `ar x`, and inspect the object files");
    }
    ensure!(
        file.starts_with(&elf::ELFMAG),
        "it is neither a code object, nor an offload bundle, nor a Linux library or program"
    );
    Ok(if header(file)?.e_machine(LE) == elf::EM_AMDGPU {
        Kind::CodeObject
    } else {
        Kind::FatBinary
    })
}

fn header(file: &[u8]) -> Result<&FileHeader64<LE>> {
    let header = FileHeader64::<LE>::parse(file).ok().filter(|header| header.is_little_endian());
    header.context("it is cut short, or is not a 64-bit little-endian ELF file")
}

/// The parts of a file for the CPU that bear on its GPU code.
pub struct Host<'a> {
    /// The section `.hip_fatbin`.
    pub bundles: Option<&'a [u8]>,
    /// Where its bundles were moved to. Whatever is left of them is then not used.
    pub reference: Option<Reference>,
    /// The numbers of its bundles in those archives.
    pub bundle_numbers: Vec<u32>,
    /// Whether it is started, and not loaded into another program.
    pub is_program: bool,
    /// The rest of the file, before and after `.hip_fatbin`.
    pub rest: [&'a [u8]; 2],
}

impl<'a> Host<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        const DAMAGED: &str = "it is cut short or damaged";
        let header = header(file)?;
        let sections = header.sections(LE, file).context(DAMAGED)?;
        let section = |name: &[u8]| sections.section_by_name(LE, name).map(|(_, section)| section);
        let data =
            |name: &[u8]| section(name).map(|s| s.data(LE, file)).transpose().context(DAMAGED);

        let bundles = data(b".hip_fatbin")?;
        let range = section(b".hip_fatbin").and_then(|section| section.file_range(LE));
        let (start, len) = range.filter(|&(_, len)| len > 0).unwrap_or((0, 0));
        let reference = data(b".rocm_kpack_ref")?.filter(|section| !section.is_empty());
        let wrappers = data(b".hipFatBinSegment")?.unwrap_or_default().as_chunks::<WRAPPER_LEN>().0;
        let number =
            |wrapper: &[u8; WRAPPER_LEN]| Some(u32::from_le_bytes(*wrapper[16..].first_chunk()?));
        let mut numbers = BTreeSet::from_iter(wrappers.iter().filter_map(number));
        if numbers.is_empty() {
            numbers.insert(0);
        }
        Ok(Self {
            bundles,
            reference: reference.map(Reference::parse).transpose()?,
            bundle_numbers: numbers.into_iter().collect(),
            is_program: section(b".interp").is_some(),
            rest: [&file[..start as usize], &file[(start + len) as usize..]],
        })
    }
}
