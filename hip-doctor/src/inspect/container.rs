//! Finds the GPU code in a file.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use hsaco::Bundle;
use memmap2::Mmap;
use object::LittleEndian as LE;
use object::elf::{self, FileHeader64};
use object::read::elf::{FileHeader, SectionHeader};
use serde::Serialize;

const FAT_BINARY_SECTION: &[u8] = b".hip_fatbin";

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    CodeObject,
    Bundle,
    /// A library, program or object file for the CPU, with bundles in it.
    FatBinary,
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

/// What kind of file this is, and its code object or its bundles.
pub fn gpu_code(file: &[u8]) -> Result<(Kind, &[u8])> {
    if Bundle::is_bundle(file) {
        return Ok((Kind::Bundle, file));
    }
    if file.starts_with(b"!<arch>\n") {
        bail!("it is a static library; unpack it with `ar x`, and inspect the object files");
    }
    ensure!(
        file.starts_with(&elf::ELFMAG),
        "it is neither a code object, nor an offload bundle, nor a Linux library or program"
    );
    let header = FileHeader64::<LE>::parse(file)
        .ok()
        .filter(|header| header.is_little_endian())
        .context("it is cut short, or is not a 64-bit little-endian ELF file")?;
    if header.e_machine(LE) == elf::EM_AMDGPU {
        return Ok((Kind::CodeObject, file));
    }
    Ok((Kind::FatBinary, fat_binary(header, file)?))
}

fn fat_binary<'a>(header: &FileHeader64<LE>, file: &'a [u8]) -> Result<&'a [u8]> {
    const DAMAGED: &str = "it is cut short or damaged";
    let sections = header.sections(LE, file).context(DAMAGED)?;
    let Some((_, section)) = sections.section_by_name(LE, FAT_BINARY_SECTION) else {
        bail!(
            "it holds no AMD GPU code (it has no .hip_fatbin section); if it uses a GPU, inspect \
             the libraries or .hsaco files that it loads"
        );
    };
    let bundles = section.data(LE, file).context(DAMAGED)?;
    ensure!(
        !bundles.is_empty(),
        "its .hip_fatbin section is empty: this is a file of debug symbols, or its GPU code was \
         moved to separate packages"
    );
    Ok(bundles)
}
