use insta::assert_snapshot;

use crate::files::{COMPRESSED, PLAIN, SCALE_GFX906, bundle, elf, inspect, library};
use crate::formats::{INSPECTION_1, assert_readable_as};
use crate::machine::{RX_580, RX_6700_XT, install};
use crate::support::Folder;

const MANY_KERNELS: &[u8] = include_bytes!("../../probes/vector.hipfb");

#[test]
fn a_code_object_on_a_machine_with_no_gpu() {
    let run = inspect(SCALE_GFX906, &[]);
    assert_eq!(run.code, 0);
    assert_snapshot!(run.stdout);
}

#[test]
fn a_bundle_runs_on_its_targets_and_is_relabelled_for_a_sibling() {
    assert_snapshot!(inspect(COMPRESSED, &["--target", "gfx803,gfx1031,gfx1010"]).stdout);
}

#[test]
fn a_library_needs_a_match_in_every_bundle() {
    let only_gfx906 = bundle("hipv4-amdgcn-amd-amdhsa--gfx906", SCALE_GFX906);
    let file = library(&[PLAIN, &only_gfx906, COMPRESSED]);
    assert_snapshot!(inspect(&file, &["--target", "gfx906:xnack-,gfx1030"]).stdout);
    let json = inspect(&file, &["--target", "gfx906:xnack-,gfx1031", "--json"]);
    assert_snapshot!(json.stdout);
    assert_readable_as(INSPECTION_1, &json.json());
}

#[test]
fn the_gpus_and_the_runtime_of_the_machine_decide() {
    let folder = Folder::new();
    install(&folder, &[RX_580, RX_6700_XT], "5.7.31921");
    folder.write("plain.so", library(&[PLAIN]));
    folder.write("compressed.hipfb", COMPRESSED);
    let verdicts = |file, variables: &[(&str, &str)]| {
        let mut command = folder.command(&["inspect", file, "--root", "root"]);
        let stdout = folder.finish(command.envs(variables.iter().copied())).stdout;
        stdout[stdout.find("Under").unwrap()..].to_owned()
    };
    assert_snapshot!(
        [
            verdicts("plain.so", &[]),
            verdicts("plain.so", &[("HSA_OVERRIDE_GFX_VERSION", "10.3.0")]),
            verdicts("compressed.hipfb", &[]),
        ]
        .join("\n")
    );
}

#[test]
fn a_mode_must_match_unless_it_is_left_open() {
    let mut xnack_off = SCALE_GFX906.to_vec();
    // Bits 8 and 9 of the header's flags.
    xnack_off[49] = xnack_off[49] & !0b11 | 0b10;
    let report =
        inspect(&xnack_off, &["--target", "gfx906,gfx906:xnack-,gfx906:xnack+", "--json"]).json();
    assert_eq!([0, 1, 2].map(|gpu| report["gpus"][gpu]["runs"] == true), [true, true, false]);
    assert!(report["gpus"][2]["reason"].as_str().unwrap().contains("xnack mode differs"));
}

#[test]
fn a_long_list_of_kernels_is_cut_unless_it_is_asked_for() {
    let (short, long) = (inspect(MANY_KERNELS, &[]), inspect(MANY_KERNELS, &["--kernels"]));
    assert!(short.stdout.lines().count() < 30 && short.stdout.contains("--kernels lists them all"));
    assert!(long.stdout.lines().count() > 100 && long.stdout.contains("\n  u64_subtract\n"));
    let listed = inspect(MANY_KERNELS, &["--kernels", "--json"]).json();
    assert_eq!(listed["kernel_count"], listed["kernels"].as_array().unwrap().len());
}

#[test]
fn a_damaged_or_foreign_entry_is_named_and_the_rest_is_read() {
    let cut = bundle("hipv4-amdgcn-amd-amdhsa--gfx906", &SCALE_GFX906[..500]);
    let spirv = bundle("hip-spirv64-amd-amdhsa--amdgcnspirv", b"\x03\x02\x23\x07");
    assert_snapshot!(inspect(&library(&[PLAIN, &cut, &spirv]), &["--target", "gfx906"]).stdout);
}

#[test]
fn names_from_the_file_are_escaped() {
    let mut object = SCALE_GFX906.to_vec();
    // The kernel's name, as a MessagePack string of five bytes.
    let at = object.windows(6).position(|window| window == b"\xa5scale").unwrap();
    object[at + 1..at + 6].copy_from_slice(b"\x1b[2J\n");
    let file = library(&[&bundle("hipv4-amdgcn-", &object), &bundle("\u{9b}\u{202e}", b"x")]);
    let (text, json) = (inspect(&file, &[]), inspect(&file, &["--json"]));
    for output in [&text.stdout, &json.stdout] {
        assert!(output.chars().all(|c| c == '\n' || (' '..='~').contains(&c)), "{output}");
    }
    assert!(text.stdout.contains(r"\u{1b}[2J\n"), "{}", text.stdout);
    assert_eq!(json.json()["kernels"][0], "\x1b[2J\n");
}

#[test]
fn other_and_damaged_files_are_errors() {
    let whole = library(&[PLAIN]);
    let files: [&[u8]; 10] = [
        b"",
        b"some text",
        b"!<arch>\n",
        b"\x7fELF",
        &elf(&[(".debug_info", b"data")]),
        &library(&[]),
        &whole[..whole.len() / 2],
        &library(&[PLAIN, &PLAIN[..200]]),
        &COMPRESSED[..200],
        &SCALE_GFX906[..200],
    ];
    let folder = Folder::new();
    let mut runs = Vec::from(files.map(|contents| inspect(contents, &[])));
    runs.extend(["missing\x1b", "."].map(|name| folder.run(&["inspect", name])));
    assert!(runs.iter().all(|run| run.code == 2 && run.stdout.is_empty()));
    assert_snapshot!(runs.into_iter().map(|run| run.stderr).collect::<String>());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    folder.write("file", MANY_KERNELS);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = folder.finish(folder.command(&["inspect", "file"]).stdout(writer));
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}
