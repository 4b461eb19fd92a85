//! What LLVM's bundlers put in comes out again.

use std::fs;
use std::process::Command;

use hsaco::CodeObject;

use crate::writer::{self, FORMATS, ZSTD};
use crate::{COMPRESSED, PLAIN, images};

const HOST: &str = "host-x86_64-unknown-linux-gnu-";
const GFX906: &str = "hipv4-amdgcn-amd-amdhsa--gfx906:xnack-";
const GFX1030: &str = "hip-amdgcn-amd-amdhsa--gfx1030";
const SPIRV: &str = "hip-spirv64-amd-amdhsa--amdgcnspirv";

fn bundler(llvm: u32) -> Option<Command> {
    let mut command = Command::new(test_support::tool(&format!("clang-offload-bundler-{llvm}"))?);
    command.arg("--type=o");
    Some(command)
}

fn run(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Has `bundler` bundle two images among other entries, checks them, and returns the bundle.
fn round_trip(bundler: &mut Command) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let objects = images(PLAIN);
    let (gfx906, gfx1030) = (&objects[3][..], &objects[0][..]);
    for (name, contents) in [("a", &b"host"[..]), ("b", gfx906), ("c", b"SPIR-V"), ("d", gfx1030)] {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    bundler.current_dir(&folder).arg(format!("--targets={HOST},{GFX906},{SPIRV},{GFX1030}"));
    run(bundler.args(["--inputs=a,b,c,d", "--outputs=bundle"]));
    let bundle = fs::read(folder.path().join("bundle")).unwrap();
    assert!(images(&bundle) == [gfx906, gfx1030]);
    bundle
}

#[test]
fn the_samples_hold_the_same_four_code_objects() {
    let objects: Vec<_> =
        images(PLAIN).iter().map(|image| CodeObject::parse(image).unwrap()).collect();
    let targets: Vec<_> = objects.iter().map(|object| object.target().to_string()).collect();
    assert_eq!(targets, ["gfx1030", "gfx1100", "gfx803", "gfx906"]);
    assert!(objects.iter().all(|object| object.version() == 4 && object.kernel("axpy").is_some()));
    assert!(images(COMPRESSED) == images(PLAIN));
}

#[test]
fn plain_bundles_of_each_llvm_are_read() {
    for mut bundler in [14, 19, 22].into_iter().filter_map(bundler) {
        assert!(round_trip(&mut bundler).starts_with(b"__CLANG_OFFLOAD_BUNDLE__"));
    }
}

#[test]
fn compressed_formats_2_and_3_are_read() {
    for (llvm, version) in [(19, 2), (22, 2), (22, 3)] {
        let Some(mut bundler) = bundler(llvm) else { continue };
        bundler.arg("--compress").env("COMPRESSED_BUNDLE_FORMAT_VERSION", version.to_string());
        assert_eq!(round_trip(&mut bundler)[..6], [b'C', b'C', b'O', b'B', version, 0]);
    }
}

#[test]
fn compressed_format_1_is_read() {
    let bundle = include_bytes!("../data/axpy-llvm18.hipfb");
    assert_eq!(bundle[..6], *b"CCOB\x01\0");
    assert!(images(bundle) == images(PLAIN));
}

#[test]
fn every_version_and_method_is_read_as_llvm_reads_it() {
    let folder = tempfile::tempdir().unwrap();
    for (version, method) in FORMATS {
        let bundle = writer::compressed(version, method, PLAIN);
        let ours = images(&bundle);
        let Some(mut bundler) = bundler(22) else { continue };
        fs::write(folder.path().join("bundle"), bundle).unwrap();
        bundler.current_dir(&folder).arg("--targets=hipv4-amdgcn-amd-amdhsa--gfx803");
        run(bundler.args(["--unbundle", "--input=bundle", "--output=image"]));
        let theirs = fs::read(folder.path().join("image")).unwrap();
        assert!(ours[2] == theirs, "version {version}, method {method}");
    }
}

/// Libraries keep their bundles back to back in one section.
#[test]
fn what_follows_a_bundle_is_ignored() {
    let written = FORMATS.map(|(version, method)| writer::compressed(version, method, PLAIN));
    let next = writer::compressed(3, ZSTD, b"another");
    for bundle in written.iter().map(Vec::as_slice).chain([PLAIN, COMPRESSED]) {
        assert!(images(&[bundle, &next].concat()) == images(PLAIN));
    }
}
