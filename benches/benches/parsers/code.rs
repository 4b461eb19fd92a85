//! Code objects and bundles.

use std::io::Write;

use anyhow::{Result, ensure};
use flate2::{Compression, write::ZlibEncoder};
use hsaco::{Bundle, CodeObject};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::{Case, Parse};

/// A plain bundle is only copied, so both of its sizes must outgrow the processor's caches.
const LARGE: usize = 4 << 20;
const SMALL: usize = 64 << 10;

pub const CASES: &[Case] = &[
    ("code object: kernels", 200, code_object),
    ("plain bundle: images of 4 MiB", 16, |count| bundle(plain(count, LARGE)?, count)),
    ("zlib bundle: images of 64 KiB", 16, |count| {
        bundle(compressed(0, &plain(count, SMALL)?)?, count)
    }),
    ("zstd bundle: images of 64 KiB", 16, |count| {
        bundle(compressed(1, &plain(count, SMALL)?)?, count)
    }),
];

/// Its kernels have eight arguments each, and share one descriptor and one instruction.
fn code_object(count: usize) -> Result<Parse> {
    const DESCRIPTOR: usize = 256;
    const CODE: usize = 512;
    let argument = |n| json!({".offset": 8 * n, ".size": 8, ".value_kind": "global_buffer"});
    let kernel = |n| {
        json!({
            ".name": format!("kernel_{n}"), ".symbol": format!("kernel_{n}.kd"),
            ".args": Vec::from_iter((0..8).map(argument)),
            ".kernarg_segment_size": 64, ".kernarg_segment_align": 8,
            ".group_segment_fixed_size": 0, ".private_segment_fixed_size": 0,
            ".vgpr_count": 8, ".sgpr_count": 8,
            ".wavefront_size": 64, ".max_flat_workgroup_size": 256,
        })
    };
    let kernels = Vec::from_iter((0..count).map(kernel));
    let metadata =
        rmp_serde::to_vec(&json!({"amdhsa.version": [1, 1], "amdhsa.kernels": kernels}))?;
    let note_header = [7, u32::try_from(metadata.len())?, 32].map(u32::to_le_bytes);
    let note = [note_header.as_flattened(), b"AMDGPU\0\0", &metadata].concat();
    let (mut names, mut symbols) = (vec![0], vec![0; 24]);
    for n in 0..count {
        let absolute_global = 0xfff1 << 48 | 0x11 << 32;
        symbols.extend(words(&[absolute_global | names.len(), DESCRIPTOR, 64]));
        names.extend(format!("kernel_{n}.kd\0").bytes());
    }

    let mut image = vec![0; CODE + 8];
    image[DESCRIPTOR + 16..][..8].copy_from_slice(&words(&[CODE - DESCRIPTOR]));
    let mut sections = vec![0; 64];
    for (kind, contents) in [(7, &note), (3, &names), (11, &symbols)] {
        sections.extend(words(&[kind << 32, 0, 0, image.len(), contents.len(), 2, 4, 24]));
        image.extend(contents);
        image.resize(image.len().next_multiple_of(8), 0);
    }
    let (shared_amdgpu, gfx906) = (3 | 224 << 16 | 1 << 32, 0x52f | 64 << 32 | 56 << 48);
    let two_segments_four_sections = 2 | 64 << 16 | 4 << 32 | 2 << 48;
    let headers = [
        &b"\x7fELF\x02\x01\x01\x40"[..],
        &words(&[2, shared_amdgpu, 0, 64, image.len(), gfx906, two_segments_four_sections]),
        &words(&[1 | 5 << 32, 0, 0, 0, CODE + 8, CODE + 8, 256]),
        &words(&[4, CODE + 8, 0, 0, note.len(), 0, 4]),
    ]
    .concat();
    image[..headers.len()].copy_from_slice(&headers);
    image.extend(sections);
    Ok(Box::new(move || {
        ensure!(CodeObject::parse(&image)?.kernels().len() == count);
        Ok(())
    }))
}

fn bundle(bytes: Vec<u8>, count: usize) -> Result<Parse> {
    Ok(Box::new(move || {
        ensure!(Bundle::parse(&bytes)?.images().count() == count);
        Ok(())
    }))
}

/// The images are equal slices of the shipped kernels, so that the size follows the count.
fn plain(count: usize, image_len: usize) -> Result<Vec<u8>> {
    const ID: &[u8] = b"hipv4-amdgcn-amd-amdhsa--gfx906";
    let mut bundle = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &words(&[count])].concat();
    for n in 1..=count {
        bundle.extend([&words(&[n * image_len, image_len, ID.len()]), ID].concat());
    }
    bundle.resize(image_len, 0);
    let mut code = Vec::new();
    for module in hip_kernels::modules() {
        let objects = module.unpacked()?;
        let for_gfx906 = objects.iter().filter(|object| object.target().processor() == "gfx906");
        code.extend(for_gfx906.flat_map(|object| object.bytes()));
    }
    bundle.extend(code.iter().cycle().take(count * image_len));
    Ok(bundle)
}

fn compressed(method: u8, plain: &[u8]) -> Result<Vec<u8>> {
    let stream = if method == 0 {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(plain)?;
        encoder.finish()?
    } else {
        compress_to_vec(plain, CompressionLevel::Fastest)
    };
    let lengths = words(&[32 + stream.len(), plain.len()]);
    Ok([&b"CCOB\x03\0"[..], &[method, 0], &lengths, &md5::compute(plain)[..8], &stream].concat())
}

fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u64).to_le_bytes()).collect()
}
