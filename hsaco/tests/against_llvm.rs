//! What is read from an object agrees with `llvm-readelf`.

mod common;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use hsaco::{Access, CodeObject, Kernel};

type Fields = BTreeMap<String, String>;

/// The `.key: value` lines of one kernel's YAML, and of each of its arguments.
#[derive(Default)]
struct ListedKernel {
    fields: Fields,
    arguments: Vec<Fields>,
}

fn listed_kernels(listing: &str) -> Vec<ListedKernel> {
    let mut kernels: Vec<ListedKernel> = Vec::new();
    for line in listing.lines().skip_while(|line| *line != "amdhsa.kernels:") {
        let (indent, entry) = line.split_at(line.find('.').unwrap_or(0));
        let Some((key, value)) = entry.split_once(':') else { continue };
        match indent {
            "  - " => kernels.push(ListedKernel::default()),
            "      - " => kernels.last_mut().unwrap().arguments.push(Fields::new()),
            _ => {}
        }
        let fields = match (indent.chars().all(|c| " -".contains(c)), indent.len()) {
            (true, 4) => &mut kernels.last_mut().unwrap().fields,
            (true, 8) => kernels.last_mut().unwrap().arguments.last_mut().unwrap(),
            _ => continue,
        };
        fields.insert(key.to_owned(), value.trim().to_owned());
    }
    kernels
}

fn compare_kernel(kernel: &Kernel, listed: &ListedKernel) {
    assert_eq!(kernel.name(), listed.fields[".name"]);
    for (key, value) in [
        (".kernarg_segment_size", kernel.kernarg_size() as u32),
        (".kernarg_segment_align", kernel.kernarg_align() as u32),
        (".group_segment_fixed_size", kernel.lds_size()),
        (".private_segment_fixed_size", kernel.scratch_size()),
        (".vgpr_count", kernel.vgpr_count()),
        (".sgpr_count", kernel.sgpr_count()),
        (".vgpr_spill_count", kernel.vgpr_spill_count()),
        (".sgpr_spill_count", kernel.sgpr_spill_count()),
        (".wavefront_size", kernel.wave_size()),
        (".max_flat_workgroup_size", kernel.max_workgroup_size()),
    ] {
        assert_eq!(value.to_string(), listed.fields[key], "{key} of {}", kernel.name());
    }
    assert_eq!(kernel.arguments().len(), listed.arguments.len());
    for (argument, listed) in kernel.arguments().iter().zip(&listed.arguments) {
        assert_eq!(argument.offset().to_string(), listed[".offset"]);
        assert_eq!(argument.size().to_string(), listed[".size"]);
        assert_eq!(argument.kind_name(), listed[".value_kind"]);
        assert_eq!(argument.is_hidden(), listed[".value_kind"].starts_with("hidden"));
        assert_eq!(argument.name(), listed.get(".name").map(|name| name.trim_matches('\'')));
        let access = argument.actual_access().map(|access| match access {
            Access::ReadOnly => "read_only",
            Access::WriteOnly => "write_only",
            _ => "read_write",
        });
        assert_eq!(access, listed.get(".actual_access").map(String::as_str));
    }
}

fn compare(readelf: &Path, file: &Path) {
    let output = Command::new(readelf).args(["-l", "-n", "--dyn-syms"]).arg(file).output().unwrap();
    let listing = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<Vec<&str>> = listing.lines().map(|l| l.split_whitespace().collect()).collect();
    let hex = |text: &str| u64::from_str_radix(text.trim_start_matches("0x"), 16).unwrap();
    let symbol = |name: &str| hex(rows.iter().find(|row| row.get(7) == Some(&name)).unwrap()[1]);

    let image = std::fs::read(file).unwrap();
    let object = CodeObject::parse(&image).unwrap();
    assert_eq!(object.bytes(), image);
    assert!(listing.contains(&format!("amdhsa--{}", object.target())));

    let listed = listed_kernels(&listing);
    assert!(!listed.is_empty());
    assert_eq!(object.kernels().len(), listed.len());
    for (kernel, listed) in object.kernels().iter().zip(&listed) {
        compare_kernel(kernel, listed);
        assert_eq!(kernel.entry_address(), symbol(kernel.name()));
        assert_eq!(kernel.descriptor_address(), symbol(&listed.fields[".symbol"]));
    }

    let loads: Vec<_> = rows.iter().filter(|row| row.first() == Some(&"LOAD")).collect();
    assert_eq!(object.segments().len(), loads.len());
    for (segment, row) in object.segments().iter().zip(loads) {
        assert_eq!((segment.address(), segment.memory_size()), (hex(row[2]), hex(row[5])));
        assert_eq!(segment.bytes(), &image[hex(row[1]) as usize..][..hex(row[4]) as usize]);
        assert_eq!(segment.is_writable(), row.contains(&"RW"));
        assert_eq!(segment.is_executable(), row.contains(&"E"));
    }
}

#[test]
fn compiled_objects_of_each_version() {
    let Some(readelf) = test_support::tool("llvm-readelf-22") else { return };
    for (target, version) in
        [("gfx803", 4), ("gfx90a:sramecc+:xnack-", 5), ("gfx1100", 5), ("gfx12-generic", 6)]
    {
        let Some(image) = common::compile(target, version) else { return };
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, image).unwrap();
        compare(&readelf, file.path());
    }
}

#[test]
fn shipped_objects() {
    let Some(readelf) = test_support::tool("llvm-readelf-22") else { return };
    let folder = tempfile::tempdir().unwrap();
    for file in test_support::shipped_objects(folder.path(), |_| true) {
        compare(&readelf, &file);
    }
}

#[test]
fn the_committed_sample_is_built_from_its_source() {
    let Some(image) = common::compile("gfx906", 4) else { return };
    let [built, committed] = [&image[..], include_bytes!("data/scale-gfx906.hsaco")]
        .map(|image| format!("{:?}", CodeObject::parse(image).unwrap().kernels()));
    assert_eq!(built, committed);
}
