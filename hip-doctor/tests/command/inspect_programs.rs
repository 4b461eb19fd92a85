//! `inspect` on programs that embed their kernels as data, as those built with hip-rs do.

use insta::assert_snapshot;

use crate::files::*;
use crate::machine::{RX_9070, STRIX_HALO, install};
use crate::support::Folder;

/// What hip-rs's loading leaves in a program, with the magic numbers that it compares files with.
const HIP_RS: &[u8] = b"HIP_RS_FORCE_COMPILECCOB__CLANG_OFFLOAD_BUNDLE__\x7fELF and other texts";
const SOURCE: &[u8] = b"extern \"C\" __global__ void scale() {}";
const AXPY_GFX803: &[u8] = include_bytes!("../../../hip-rs/tests/kernels/hsaco/gfx803/axpy.hsaco");
const AXPY_GFX1030: &[u8] =
    include_bytes!("../../../hip-rs/tests/kernels/hsaco/gfx1030/axpy.hsaco");

/// It has no symbols, and nothing in it is aligned.
fn program(constants: &[&[u8]]) -> Vec<u8> {
    elf(&[(".rodata", &constants.join(&b"odd"[..]))])
}

fn for_targets(constants: &[&[u8]], targets: &str) -> String {
    let stdout = inspect(&program(constants), &["--target", targets]).stdout;
    let lines = stdout.lines().filter(|line| line.starts_with("file:") || line.starts_with("  A "));
    lines.map(|line| format!("{line}\n")).collect()
}

#[test]
fn plain_images_and_bundles_are_found_side_by_side() {
    let scale = ["gfx803", "gfx1100", "gfx1201"].map(|name| labelled(name, 4));
    let file = program(&[HIP_RS, &scale[0], COMPRESSED, &scale[1], &scale[2], PLAIN]);
    assert_snapshot!(inspect(&file, &["--target", "gfx803,gfx1151,gfx1030,gfx1200"]).stdout);
    let json = inspect(&file, &["--target", "gfx1151", "--json"]).json();
    assert_eq!((json["kind"].as_str(), json["modules"].as_u64()), (Some("program"), Some(3)));
    assert_eq!(json["gpus"][0]["relabelled_from"], "gfx1100");
}

#[test]
fn each_module_needs_a_build_of_its_own() {
    let scale = |name| labelled(name, 4);
    let (gfx803, gfx1030) = (&scale("gfx803"), &scale("gfx1030"));
    assert_snapshot!(
        [
            for_targets(&[HIP_RS, gfx803, AXPY_GFX803, AXPY_GFX1030, gfx1030], "gfx1030"),
            for_targets(&[HIP_RS, gfx803, AXPY_GFX1030], "gfx1030"),
            // Two modules whose kernels have the same names.
            for_targets(&[HIP_RS, gfx803, gfx1030, gfx803], "gfx1030"),
            for_targets(&[HIP_RS, &bundle_for(&["gfx803"]), gfx1030], "gfx803,gfx1030"),
        ]
        .concat(),
        @r#"
    file: a library or program that embeds 2 modules
      A gfx1030 can run it.
    file: a library or program that embeds 2 modules
      A gfx1030 can run only a part of it: kernel "hidden_arguments" has no code for gfx1030; if hip-build compiles it, add "gfx1030" to `Build::targets`.
    file: a library or program that embeds 2 modules
      A gfx1030 can run only a part of it: kernel "hidden_arguments" has no code for gfx1030; if hip-build compiles it, add "gfx1030" to `Build::targets`.
    file: a library or program that embeds 1 module
      A gfx803 can run it.
      A gfx1030 can run it.
    "#
    );
}

#[test]
fn the_verdict_is_that_of_hip_rs_and_not_of_hip_alone() {
    let on = |card, hip, constants: &[&[u8]], variables: &[(&str, &str)]| {
        let folder = Folder::new();
        install(&folder, &[card], hip);
        folder.write("file", program(constants));
        verdicts(&folder, "file", &[], variables)
    };
    let posing = [("HSA_OVERRIDE_GFX_VERSION", "11.0.0")];
    assert_snapshot!(
        [
            // This HIP does not read the bundle's format.
            on(STRIX_HALO, "6.1.2", &[HIP_RS, COMPRESSED], &[]),
            on(STRIX_HALO, "6.4.3", &[HIP_RS, &labelled("gfx1151", 4)], &posing),
            on(RX_9070, "6.4.3", &[HIP_RS, COMPRESSED], &posing),
            on(RX_9070, "6.4.3", &[HIP_RS, COMPRESSED], &[]),
            on(RX_9070, "6.4.3", &[HIP_RS, COMPRESSED, SOURCE], &[]),
            // From HIP 7 on, hipRTC is a library of its own, which this machine lacks.
            on(RX_9070, "7.2.4", &[HIP_RS, COMPRESSED, SOURCE], &[]),
            on(STRIX_HALO, "6.4.3", &[COMPRESSED], &[]),
        ]
        .concat(),
        @r#"
    The gfx1151 at 0000:01:00.0 can run it, with its gfx1100 code.
    The gfx1151 at 0000:01:00.0, posing as a gfx1100, can run it.
    The gfx1201 at 0000:01:00.0, posing as a gfx1100, cannot run it: HSA_OVERRIDE_GFX_VERSION names a target whose code is wrong for this GPU; run hip-doctor for the fix.
    The gfx1201 at 0000:01:00.0 cannot run it: kernel "axpy" has no code for gfx1201; if hip-build compiles it, add "gfx1201" to `Build::targets`.
    The gfx1201 at 0000:01:00.0 may or may not run it: kernel "axpy" has no code for gfx1201; if hip-build compiles it, add "gfx1201" to `Build::targets`. That is needless if it comes with its source, as hip-nn's kernels do: hipRTC then compiles it at first use.
    The gfx1201 at 0000:01:00.0 cannot run it: kernel "axpy" has no code for gfx1201; if hip-build compiles it, add "gfx1201" to `Build::targets`. Or install hipRTC, which compiles kernels that come with their source, as hip-nn's do.
    The gfx1151 at 0000:01:00.0 may or may not run it: its gfx1100 code suits this GPU, but it is not built with hip-rs, so how it chooses and loads its code is not known.
    "#
    );
}

#[test]
fn a_damaged_image_fails_its_gpu_and_a_newer_one_gives_way_to_source() {
    let mut damaged = labelled("gfx1030", 4);
    damaged[56] = 1;
    let newer = [b"CCOB\x04", &COMPRESSED[5..]].concat();
    assert_snapshot!(
        for_targets(&[HIP_RS, SOURCE, &labelled("gfx803", 4), &damaged], "gfx803,gfx1030")
            + &for_targets(&[HIP_RS, SOURCE, &newer], "gfx803"),
        @"
    file: a library or program that embeds 1 module
      A gfx803 can run it.
      A gfx1030 cannot run it: the code object is damaged: it has no loadable segment; copy or build it again.
    file: a library or program that embeds 1 module
      A gfx803 may or may not run it: the offload bundle's compression format is version 4, which is newer than this release of hip-rs; update hip-rs, or build it with --no-offload-compress. That is needless if it comes with its source, as hip-nn's kernels do: hipRTC then compiles it at first use.
    "
    );
    let many = [&[HIP_RS], &[&damaged[..]; 65][..]].concat();
    assert!(inspect(&program(&many), &[]).stderr.contains("more than 64"));
}

#[test]
fn a_program_with_both_kinds_of_code_needs_both() {
    let constants = [HIP_RS, &labelled("gfx803", 4)].concat();
    let file = elf(&[(".hip_fatbin", PLAIN), (".rodata", &constants)]);
    let json = inspect(&file, &["--target", "gfx803,gfx1030", "--json"]).json();
    assert_eq!([&json["bundles"], &json["modules"]], [1, 1]);
    assert_eq!([&json["gpus"][0]["runs"], &json["gpus"][1]["runs"]], [true, false]);
}

/// hip-doctor is itself a program with hip-nn's kernels and their source.
#[test]
fn a_real_program_is_read_even_when_stripped() {
    let Some(strip) = test_support::tool("llvm-strip-22") else { return };
    let folder = Folder::new();
    let mut command = std::process::Command::new(strip);
    command.args(["--strip-sections", env!("CARGO_BIN_EXE_hip-doctor"), "-o", "stripped"]);
    assert!(command.current_dir(folder.path()).status().unwrap().success());
    folder.write("root/empty", "");
    let options = ["--root", "root", "--json", "--target", "gfx1151,gfx950"];
    let json = folder.run(&[&["inspect", "stripped"][..], &options].concat()).json();

    // The self-test has two modules of its own.
    assert_eq!(json["modules"], hip_kernels::modules().len() + 2);
    assert_eq!(json["unreadable_count"], 0);
    assert_eq!([&json["gpus"][0]["verdict"], &json["gpus"][1]["verdict"]], ["runs", "unknown"]);
}
