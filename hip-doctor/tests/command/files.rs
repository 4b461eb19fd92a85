//! Files to inspect, and what `inspect` says of them.

use crate::support::{Folder, Run};

pub const SCALE_GFX906: &[u8] = include_bytes!("../../../hsaco/tests/data/scale-gfx906.hsaco");
/// These two have gfx803, gfx906, gfx1030 and gfx1100.
pub const PLAIN: &[u8] = include_bytes!("../../../hsaco/tests/data/axpy.hipfb");
pub const COMPRESSED: &[u8] = include_bytes!("../../../hsaco/tests/data/axpy-compressed.hipfb");

/// On a machine with no GPU and no HIP.
pub fn inspect(contents: &[u8], options: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("file", contents);
    folder.write("root/empty", "");
    folder.run(&[&["inspect", "file", "--root", "root"], options].concat())
}

/// The lines on each GPU, for `file` in a folder whose `root` is the machine.
pub fn verdicts(
    folder: &Folder,
    file: &str,
    options: &[&str],
    variables: &[(&str, &str)],
) -> String {
    let mut command = folder.command(&[&["inspect", file, "--root", "root"], options].concat());
    let run = folder.finish(command.envs(variables.iter().copied()));
    let (_, verdicts) =
        run.stdout.split_once("\nUnder ").unwrap_or_else(|| panic!("{}", run.stderr));
    let lines = verdicts.lines().filter_map(|line| line.strip_prefix("  "));
    lines.map(|line| format!("{line}\n")).collect()
}

/// The sample with a header that says this. Nothing that is tested here reads its instructions.
pub fn labelled(name: &str, version: u8) -> Vec<u8> {
    let (mut image, target) = (SCALE_GFX906.to_vec(), name.parse::<hsaco::Target>().unwrap());
    let bits = |mode: Option<bool>| mode.map_or(0, |on| 2 + u8::from(on));
    image[8] = version - 2;
    image[48] = target.elf_machine().unwrap();
    image[49] = bits(target.xnack()) | bits(target.sramecc()) << 2;
    image[51] = target.is_generic().into();
    image
}

pub fn bundle(id: &str, image: &[u8]) -> Vec<u8> {
    bundle_of(&[(id.to_owned(), image.to_vec())])
}

/// A bundle as clang makes it for these targets.
pub fn bundle_for(targets: &[&str]) -> Vec<u8> {
    let entry = |name: &&str| {
        let version = if name.contains("generic") { 6 } else { 4 };
        (format!("hipv4-amdgcn-amd-amdhsa--{name}"), labelled(name, version))
    };
    bundle_of(&Vec::from_iter(targets.iter().map(entry)))
}

pub fn bundle_of(entries: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut table = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &words(&[entries.len()])].concat();
    let mut offset = table.len() + entries.iter().map(|(id, _)| 24 + id.len()).sum::<usize>();
    for (id, image) in entries {
        table.extend([&words(&[offset, image.len(), id.len()])[..], id.as_bytes()].concat());
        offset += image.len();
    }
    table.into_iter().chain(entries.iter().flat_map(|(_, image)| image.clone())).collect()
}

/// An x86-64 library with these sections, after the table of their names.
pub fn elf(sections: &[(&str, &[u8])]) -> Vec<u8> {
    let names = String::from_iter(sections.iter().map(|(name, _)| format!("\0{name}"))) + "\0";
    let count = 2 + sections.len();
    let (shared_x86_64, table) = (3 | 62 << 16 | 1 << 32, 64 << 16 | count << 32 | 1 << 48);
    let mut file = words(&[0x0001_0102_464c_457f, 0, shared_x86_64, 0, 0, 64, 64 << 32, table]);
    let (mut name_at, mut offset) = (1, 64 + 64 * count + names.len());
    file.extend(words(&[0; 8]));
    file.extend(words(&[3 << 32, 0, 0, 64 + 64 * count, names.len(), 0, 1, 0]));
    for (name, contents) in sections {
        file.extend(words(&[name_at | 1 << 32, 0, 0, offset, contents.len(), 0, 1, 0]));
        (name_at, offset) = (name_at + name.len() + 1, offset + contents.len());
    }
    file.extend(names.bytes().chain(sections.iter().flat_map(|(_, contents)| contents.to_vec())));
    file
}

pub fn library(bundles: &[&[u8]]) -> Vec<u8> {
    elf(&[(".hip_fatbin", &bundles.join(&[0; 100][..]))])
}

pub fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u64).to_le_bytes()).collect()
}
