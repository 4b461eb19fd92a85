//! `inspect` on libraries whose code was moved to `.kpack` archives.

use hsaco::kpack::{Archive, Reference};
use insta::assert_snapshot;
use rocm_probe::Linkage;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::files::{elf, labelled, verdicts, words};
use crate::machine::{STRIX_HALO, install};
use crate::support::Folder;

const LIBRARY: &str = "sdk/lib/libblas.so.5";
const NAME: &str = "stage/lib/libblas.so.5";
const PATTERN: &str = "../.kpack/blas_lib_@GFXARCH@.kpack";

fn library(paths: &[&str], bundles: usize) -> Vec<u8> {
    let reference = json!({ "kpack_search_paths": paths, "kernel_name": NAME });
    let wrappers = Vec::from_iter((0..bundles).flat_map(|n| words(&[0x1_4b50_4948, 0, n])));
    let reference = rmp_serde::to_vec(&reference).unwrap();
    elf(&[(".hip_fatbin", b""), (".hipFatBinSegment", &wrappers), (".rocm_kpack_ref", &reference)])
}

/// An archive with the library's first `bundles` for `target`, after `edit` has had its table.
fn edited_archive(target: &str, bundles: usize, edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let image = labelled(target, if target.contains("generic") { 6 } else { 4 });
    let frame = compress_to_vec(&image[..], CompressionLevel::Fastest);
    let framed = [&(frame.len() as u32).to_le_bytes()[..], &frame].concat();
    let blob = [&(bundles as u32).to_le_bytes()[..], &framed.repeat(bundles)].concat();
    let entry =
        |n| json!({ target: { "type": "hsaco", "ordinal": n, "original_size": image.len() } });
    let mut table = json!({
        "gfx_arches": [target],
        "toc": Value::from_iter((0..bundles).map(|n| (format!("{NAME}#{n}"), entry(n)))),
        "compression_scheme": "zstd-per-kernel",
        "zstd_offset": 16,
        "zstd_size": blob.len(),
    });
    edit(&mut table);
    let table = rmp_serde::to_vec(&table).unwrap();
    [b"KPAK\x01\0\0\0", &words(&[16 + blob.len()])[..], &blob, &table].concat()
}

fn archive(target: &str, bundles: usize) -> Vec<u8> {
    edited_archive(target, bundles, |_| ())
}

/// A gfx1151 under a HIP that reads archives, and a library of two bundles with these archives.
fn sdk(archives: &[(&str, Vec<u8>)]) -> Folder {
    let folder = Folder::new();
    install(&folder, &[STRIX_HALO], "7.15.0");
    let mut linkage = Linkage::default();
    folder.write("root/usr/lib/librocm_kpack.so.0", linkage.to_elf());
    (linkage.name, linkage.needs) =
        (Some("libamdhip64.so.7".into()), vec!["librocm_kpack.so.0".into()]);
    folder.write("root/opt/rocm/lib/libamdhip64.so.7.15.0", linkage.to_elf());
    folder.write(LIBRARY, library(&[PATTERN], 2));
    for (target, contents) in archives {
        folder.write(&format!("sdk/.kpack/blas_lib_{target}.kpack"), contents);
    }
    folder
}

fn verdict(archives: &[(&str, Vec<u8>)]) -> String {
    verdicts(&sdk(archives), LIBRARY, &[], &[])
}

#[test]
fn n18_the_missing_archive_is_named() {
    let folder = sdk(&[("gfx1201", archive("gfx1201", 2))]);
    // The path starts from the library itself, wherever a link to it lies.
    std::os::unix::fs::symlink(LIBRARY, folder.path().join("link.so")).unwrap();
    let run = folder.run(&["inspect", "link.so", "--root", "root"]);
    assert_eq!(run.code, 0);
    assert_snapshot!(run.stdout + &verdict(&[]));

    let json = folder.run(&["inspect", LIBRARY, "--root", "root", "--json"]).json();
    assert_eq!(json["archives"], json!(["~/sdk/.kpack/blas_lib_gfx1201.kpack"]));
    assert_eq!((&json["kind"], &json["gpus"][0]["runs"]), (&json!("fat-binary"), &json!(false)));
}

#[test]
fn n18_an_archive_for_the_card_or_its_family_or_its_mode_is_followed() {
    assert!(verdict(&[("gfx1151", archive("gfx1151", 2))]).ends_with("can run it.\n"));
    assert!(verdict(&[("gfx11-generic", archive("gfx11-generic", 2))]).ends_with("can run it.\n"));
    let folder = sdk(&[("gfx942:xnack+", archive("gfx942:xnack+", 2))]);
    assert_snapshot!(verdicts(&folder, LIBRARY, &["--target", "gfx942,gfx942:xnack-"], &[]), @"
    A gfx942 can run it, but only with xnack on.
    A gfx942:xnack- cannot run it: its code for gfx942 belongs in ~/sdk/.kpack/blas_lib_gfx942.kpack, which is missing; install the gfx942 package of the release that this file came with (for AMD's wheels, such a name as rocm-sdk-device-gfx942).
    ");
}

#[test]
fn n18_an_archive_that_does_not_serve_is_named_with_its_flaw() {
    let whole = archive("gfx1151", 2);
    let newer = [b"KPAK\x02", &whole[5..]].concat();
    let lz4 = edited_archive("gfx1151", 2, |table| table["compression_scheme"] = json!("lz4"));
    let generic = ("gfx11-generic", archive("gfx11-generic", 2));
    assert_snapshot!(
        [
            verdict(&[("gfx1151", archive("gfx1151", 1))]),
            verdict(&[("gfx1151", archive("gfx1151", 1)), generic]),
            verdict(&[("gfx1151", whole[..whole.len() / 2].to_vec())]),
            verdict(&[("gfx1151", newer)]),
            verdict(&[("gfx1151", lz4)]),
            verdict(&[("gfx1151", archive("gfx1201", 2))]),
            verdict(&[("gfx1201", whole)]),
            verdict(&[("gfx1100", archive("gfx1100", 2))]),
        ]
        .concat(),
        @r#"
    The gfx1151 at 0000:01:00.0 can run only 1 of its 2 bundles. Bundle 2 fails: ~/sdk/.kpack/blas_lib_gfx1151.kpack has no stage/lib/libblas.so.5#1, so the two come from different builds; install both from one release.
    The gfx1151 at 0000:01:00.0 may or may not run it: some releases of HIP look no further than ~/sdk/.kpack/blas_lib_gfx1151.kpack, which lacks stage/lib/libblas.so.5#1.
    The gfx1151 at 0000:01:00.0 cannot run it: ~/sdk/.kpack/blas_lib_gfx1151.kpack: the archive is damaged: it is cut short, or its header is wrong; install it again.
    The gfx1151 at 0000:01:00.0 may or may not run it: ~/sdk/.kpack/blas_lib_gfx1151.kpack: the archive is in format 2, which is newer than this release of hip-rs; update hip-doctor.
    The gfx1151 at 0000:01:00.0 may or may not run it: ~/sdk/.kpack/blas_lib_gfx1151.kpack: the archive is compressed with "lz4", which is newer than this release of hip-rs; update hip-doctor.
    The gfx1151 at 0000:01:00.0 cannot run it: none of its archives has code for gfx1151; install the gfx1151 package of the release that this file came with (for AMD's wheels, such a name as rocm-sdk-device-gfx1151).
    The gfx1151 at 0000:01:00.0 cannot run it: its code for gfx1151 belongs in ~/sdk/.kpack/blas_lib_gfx1151.kpack, which is missing; install the gfx1151 package of the release that this file came with (for AMD's wheels, such a name as rocm-sdk-device-gfx1151).
    The gfx1151 at 0000:01:00.0 cannot run it: its code for gfx1151 belongs in ~/sdk/.kpack/blas_lib_gfx1151.kpack, which is missing; install the gfx1151 package of the release that this file came with (for AMD's wheels, such a name as rocm-sdk-device-gfx1151).
    "#
    );
}

#[test]
fn n18_the_runtime_and_its_variables_decide_too() {
    let folder = sdk(&[("gfx1151", archive("gfx1151", 2))]);
    folder.write("other.kpack", archive("gfx1201", 2));
    let with = |name, value| {
        verdicts(&folder, LIBRARY, &["--target", "gfx1151,gfx1201"], &[(name, value)])
    };
    let under = |hip| {
        std::fs::remove_dir_all(folder.path().join("root")).unwrap();
        install(&folder, &[STRIX_HALO], hip);
        verdicts(&folder, LIBRARY, &[], &[])
    };
    assert_snapshot!(
        [
            with("ROCM_KPACK_PATH_PREFIX", "other.kpack"),
            with("ROCM_KPACK_PATH", "other.kpack"),
            with("ROCM_KPACK_DISABLE", "1"),
            under("7.2.4"),
            under("7.15.0"),
        ]
        .concat(),
        @"
    A gfx1151 can run it.
    A gfx1201 can run it.
    A gfx1151 cannot run it: ROCM_KPACK_PATH replaces its own archives, and names none with its code for gfx1151; unset that variable.
    A gfx1201 can run it.
    A gfx1151 cannot run it: ROCM_KPACK_DISABLE keeps HIP from its archives; unset that variable.
    A gfx1201 cannot run it: its code for gfx1201 belongs in ~/sdk/.kpack/blas_lib_gfx1201.kpack, which is missing; install the gfx1201 package of the release that this file came with (for AMD's wheels, such a name as rocm-sdk-device-gfx1201).
    The gfx1151 at 0000:01:00.0 cannot run it: HIP 7.2 does not read .kpack archives; use the HIP of the release that this file came with.
    The gfx1151 at 0000:01:00.0 may or may not run it: this HIP does not link librocm_kpack, and so may not read .kpack archives; use the HIP of the release that this file came with.
    "
    );
}

#[test]
fn an_archive_is_read_by_itself_and_uncompressed() {
    let image = labelled("gfx1151", 4);
    let table = json!({
        "gfx_arches": ["gfx1151"],
        "toc": { "a#0": { "gfx1151": { "ordinal": 0 } } },
        "compression_scheme": "none",
        "blobs": [{ "offset": 16, "size": image.len() }],
    });
    let table = rmp_serde::to_vec(&table).unwrap();
    let file = [b"KPAK\x01\0\0\0", &words(&[16 + image.len()])[..], &image, &table].concat();
    let folder = sdk(&[("gfx1151", file)]);
    let run = folder.run(&["inspect", "sdk/.kpack/blas_lib_gfx1151.kpack", "--root", "root"]);
    assert_snapshot!(run.stdout, @"
    sdk/.kpack/blas_lib_gfx1151.kpack: a .kpack archive with the code of 1 offload bundle

    Target   Version  Code objects  Kernels        Size
    gfx1151        4             1        3    6.67 KiB

    3 kernels:
      hidden_arguments
      scale
      scratch

    Under HIP 7.15:
      The gfx1151 at 0000:01:00.0 can run it.
    ");
}

#[test]
fn lies_and_bombs_are_refused_in_little_memory() {
    let refusal = |edit: &dyn Fn(&mut Value)| {
        let file = edited_archive("gfx1151", 1, edit);
        let images = |archive: Archive<'_>| {
            archive.images(&format!("{NAME}#0")).try_for_each(|(_, image)| image.map(drop))
        };
        Archive::parse(&file).and_then(images).unwrap_err().to_string() + "\n"
    };
    let entry = |key: &'static str, value: u64| {
        move |table: &mut Value| table["toc"][format!("{NAME}#0")]["gfx1151"][key] = json!(value)
    };
    test_support::with_memory_cap(100, || {
        assert_snapshot!(
            [
                refusal(&entry("ordinal", 1)),
                refusal(&entry("original_size", 100)),
                refusal(&entry("original_size", 1 << 40)),
                refusal(&|table| table["zstd_size"] = json!(u64::MAX)),
                refusal(&|table| table["zstd_offset"] = json!(17)),
                refusal(&|table| table["padding"] = json!("x".repeat(4 << 20))),
            ]
            .concat(),
            @"
        the archive is damaged: it lists a code object that it lacks; install it again
        the archive is damaged: a code object does not decompress to the size that it claims; install it again
        cannot read this archive: it claims 1099511627776 bytes of code in a file of 2685, which is past the limit
        the archive is damaged: its code objects lie outside the file; install it again
        the archive is damaged: its code objects lie outside the file; install it again
        cannot read this archive: it claims a table of 4194476 bytes, which is past the limit
        "
        );
    });
}

#[test]
fn no_changed_byte_of_a_table_or_a_reference_causes_a_panic() {
    let reference = json!({ "kpack_search_paths": [PATTERN], "kernel_name": NAME });
    let reference = rmp_serde::to_vec(&reference).unwrap();
    let mut readable = 0;
    for file in [archive("gfx1151", 1), reference] {
        let table = file.len().saturating_sub(200)..file.len();
        for (at, byte) in (0..28).chain(table).flat_map(|at| [0, 0x7f, 0xdd, 0xff].map(|b| (at, b)))
        {
            let file = [&file[..at], &[byte], &file[at + 1..]].concat();
            readable += usize::from(Reference::parse(&file).is_ok());
            if let Ok(archive) = Archive::parse(&file) {
                readable += archive.names().flat_map(|name| archive.images(name)).count();
            }
        }
    }
    assert!(readable > 100, "{readable}");
}

#[test]
fn a_reference_with_no_path_or_too_many_is_an_error() {
    let folder = sdk(&[]);
    let error = |paths: &[&str]| {
        folder.write(LIBRARY, library(paths, 1));
        folder.run(&["inspect", LIBRARY, "--root", "root"]).stderr
    };
    assert_snapshot!(error(&[]) + &error(&["a"; 257]), @"
    error: cannot inspect sdk/lib/libblas.so.5: its reference to .kpack archives is unreadable (it names none)
    error: cannot inspect sdk/lib/libblas.so.5: it names more than 256 .kpack archives
    ");
}
