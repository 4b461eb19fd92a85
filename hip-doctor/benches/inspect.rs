//! `hip-doctor inspect` must read a library of 1 GB with less than 200 MB of heap.
//!
//! The library is an ELF file whose `.hip_fatbin` repeats bundles of the shipped kernels.

use std::io::{BufWriter, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use hip_doctor::inspect::{Gpu, Request, Runtime, inspect};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const MOST_HEAP: usize = 200_000_000;
const PAGE: usize = 4096;

fn main() -> Result<()> {
    // `cargo test` runs it too, and does not pass this flag.
    let is_measuring = std::env::args().any(|argument| argument == "--bench");
    let library_len = if is_measuring { 1_usize << 30 } else { 1 << 20 };
    let bundle = bundle()?;
    let bundles = library_len.div_ceil(bundle.len());
    let file = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut writer = BufWriter::new(file.as_file());
    writer.write_all(&elf_start(bundles * bundle.len()))?;
    (0..bundles).try_for_each(|_| writer.write_all(&bundle))?;
    writer.flush()?;
    drop(bundle);

    let gpus = vec![Gpu::of_target("gfx1031".parse()?)];
    HEAP.reset_peak_usage();
    let start = Instant::now();
    let inspection =
        inspect(file.path(), &Request { gpus, runtime: Runtime::default(), all_kernels: true })?;
    let (time, heap) = (start.elapsed(), HEAP.peak_usage());

    let found = serde_json::to_value(&inspection)?;
    ensure!(found["bundles"] == bundles && found["unreadable_count"] == 0, "{found}");
    ensure!(found["targets"][0]["code_objects"] == bundles, "{found}");
    let (len, megabytes) = (file.as_file().metadata()?.len(), heap as f64 / 1e6);
    println!("{len} bytes in {bundles} bundles: {megabytes:.1} MB of heap at most, {time:.1?}");
    ensure!(heap < MOST_HEAP, "that is more than {MOST_HEAP} bytes");
    Ok(())
}

/// A plain bundle of the first shipped module, padded as a linker does.
fn bundle() -> Result<Vec<u8>> {
    let objects = hip_kernels::modules()[0].unpacked()?;
    let mut table = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &words(&[objects.len()])].concat();
    let mut contents = Vec::new();
    for object in &objects {
        let (id, image) = (format!("hipv4-amdgcn-amd-amdhsa--{}", object.target()), object.bytes());
        table.extend(words(&[PAGE + contents.len(), image.len(), id.len()]));
        table.extend(id.bytes());
        contents.extend_from_slice(image);
        contents.resize(contents.len().next_multiple_of(PAGE), 0);
    }
    table.resize(PAGE, 0);
    Ok([table, contents].concat())
}

/// The first page of an x86-64 library: its header, its sections and their names.
fn elf_start(fat_binary_len: usize) -> Vec<u8> {
    const NAMES: &[u8] = b"\0.shstrtab\0.hip_fatbin\0";
    let section = |name: usize, kind: usize, offset, len| {
        words(&[name | kind << 32, 0, 0, offset, len, 0, 1, 0])
    };
    let (shared_x86_64, header_len, three_sections) =
        (3 | 62 << 16 | 1 << 32, 64 << 32, 64 << 16 | 3 << 32 | 1 << 48);
    let mut page = [
        &b"\x7fELF\x02\x01\x01\0"[..],
        &words(&[0, shared_x86_64, 0, 0, 64, header_len, three_sections]),
        &[0; 64],
        &section(1, 3, 256, NAMES.len()),
        &section(11, 1, PAGE, fat_binary_len),
        NAMES,
    ]
    .concat();
    page.resize(PAGE, 0);
    page
}

fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u64).to_le_bytes()).collect()
}
