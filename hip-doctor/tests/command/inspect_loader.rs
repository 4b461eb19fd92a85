//! `inspect` says that a file runs only if it meets each condition of HIP's and ROCr's loaders.

use insta::assert_snapshot;

use crate::files::*;
use crate::machine::*;
use crate::support::Folder;

const OVERRIDE: &str = "HSA_OVERRIDE_GFX_VERSION";

fn machine(cards: &[Card], hip: &str, file: &[u8]) -> Folder {
    let folder = Folder::new();
    install(&folder, cards, hip);
    folder.write("file", file);
    folder
}

fn on(cards: &[Card], hip: &str, file: &[u8]) -> String {
    verdicts(&machine(cards, hip, file), "file", &[], &[])
}

fn as_target(target: &str, hip: &str, file: &[u8]) -> String {
    verdicts(&machine(&[], hip, file), "file", &["--target", target], &[])
}

fn replaced(image: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = image.windows(old.len()).position(|window| window == old).unwrap();
    [&image[..at], new, &image[at + old.len()..]].concat()
}

/// `image` with its first value argument of another `kind`. An optional key gives up the room.
fn with_argument(image: &[u8], kind: &str) -> Vec<u8> {
    let text = |text: &str| [&[0xa0 + text.len() as u8], text.as_bytes()].concat();
    let image = replaced(image, &text("by_value"), &text(kind));
    replaced(&image, &text(".sgpr_spill_count"), &text(&".sgpr_spill_count"[kind.len() - 8..]))
}

#[test]
fn n19_code_for_one_xnack_mode_is_no_plain_success_where_the_mode_is_not_known() {
    let renoir = |file: &[u8], noretry: &str, variables: &[(&str, &str)]| {
        let folder = machine(&[RENOIR], "6.4.3", file);
        folder.write("root/sys/module/amdgpu/parameters/noretry", noretry);
        let json = folder.finish(
            folder
                .command(&["inspect", "file", "--root", "root", "--json"])
                .envs(variables.to_vec()),
        );
        let gpu = &json.json()["gpus"][0];
        format!("{} {}: {}", gpu["runs"], gpu["verdict"], verdicts(&folder, "file", &[], variables))
    };
    let (off, on) = (labelled("gfx90c:xnack-", 4), labelled("gfx90c:xnack+", 4));
    let both = bundle_for(&["gfx90c:xnack-", "gfx90c:xnack+"]);
    assert_snapshot!(
        [
            renoir(&off, "-1\n", &[]),
            renoir(&on, "-1\n", &[("HSA_XNACK", "1")]),
            renoir(&labelled("gfx900:xnack-", 4), "-1\n", &[(OVERRIDE, "9.0.0")]),
            renoir(&off, "-1\n", &[("HSA_XNACK", "0")]),
            renoir(&off, "1\n", &[]),
            renoir(&off, "0\n", &[]),
            renoir(&labelled("gfx90c", 4), "-1\n", &[]),
            renoir(&both, "-1\n", &[]),
            // One bundle wants each, and a process has one mode.
            renoir(&library(&[&bundle_for(&["gfx90c:xnack-"]), &bundle_for(&["gfx90c:xnack+"])]), "-1\n", &[]),
        ]
        .concat(),
        @r#"
    false "unknown": The gfx90c at 0000:01:00.0 may or may not run it: it needs xnack off, and files do not tell which mode the driver gives this GPU; to be sure, set HSA_XNACK=0, or build it with --offload-arch=gfx90c, which suits either.
    false "unknown": The gfx90c at 0000:01:00.0 may or may not run it: it needs xnack on, and files do not tell which mode the driver gives this GPU; to be sure, build it with --offload-arch=gfx90c, which suits either.
    false "unknown": The gfx90c at 0000:01:00.0, posing as a gfx900, may or may not run it: it needs xnack off, and files do not tell which mode the driver gives this GPU; to be sure, set HSA_XNACK=0, or build it with --offload-arch=gfx900, which suits either.
    true "runs": The gfx90c at 0000:01:00.0 can run it.
    true "runs": The gfx90c at 0000:01:00.0 can run it.
    false "fails": The gfx90c at 0000:01:00.0 cannot run it: the code object is built for gfx90c:xnack-, but the GPU is gfx90c:xnack+, whose xnack mode differs; build it with --offload-arch=gfx90c.
    true "runs": The gfx90c at 0000:01:00.0 can run it.
    true "runs": The gfx90c at 0000:01:00.0 can run it.
    false "fails": The gfx90c at 0000:01:00.0 can run only 1 of its 2 bundles. Bundle 2 fails: the code object is built for gfx90c:xnack+, but the GPU is gfx90c:xnack-, whose xnack mode differs; build it with --offload-arch=gfx90c.
    "#
    );
}

#[test]
fn n19_a_target_that_leaves_a_mode_open_is_told_which_it_needs() {
    let needs = |code| as_target("gfx906", "6.4.3", &labelled(code, 4));
    assert_snapshot!(["gfx906:xnack-", "gfx906:sramecc+", "gfx906:sramecc-:xnack+"].map(needs).concat(), @"
    A gfx906 can run it, but only with xnack off.
    A gfx906 can run it, but only with sramecc on.
    A gfx906 can run it, but only with the modes of gfx906:sramecc-:xnack+.
    ");
}

#[test]
fn n24_an_entry_with_the_new_triple_is_read_and_judged_by_the_release() {
    let file = bundle("hipv4-amdgpu10.30-amd-amdhsa-unknown-gfx1030", &labelled("gfx1030", 4));
    assert_eq!(inspect(&file, &["--json"]).json()["targets"][0]["target"], "gfx1030");
    let target = "amdgpu10.30-amd-amdhsa-unknown-gfx1030";
    assert_snapshot!(["7.2.4", "7.16.0"].map(|hip| as_target(target, hip, &file)).concat(), @"
    A gfx1030 cannot run it: the name of its entry hipv4-amdgpu10.30-amd-amdhsa-unknown-gfx1030 has a newer triple than the hipv4-amdgcn-amd-amdhsa-- that HIP 7.2 looks for; build it with the compiler of the installed ROCm.
      hip-rs can load it, since it unpacks bundles by itself.
    A gfx1030 may or may not run it: the name of its entry hipv4-amdgpu10.30-amd-amdhsa-unknown-gfx1030 has a newer triple than the hipv4-amdgcn-amd-amdhsa-- that every HIP finds; to be sure, build it with the compiler of the installed ROCm.
      hip-rs can load it, since it unpacks bundles by itself.
    ");
}

#[test]
fn n24_later_processors_and_versions_are_listed_and_never_called_damaged() {
    let mut unknown = SCALE_GFX906.to_vec();
    unknown[48] = 0xf0;
    let known = ["gfx1154", "gfx1170", "gfx1250-strict"];
    let mut entries = known.map(|name| (name, labelled(name, 4))).to_vec();
    entries.extend([("gfx1400", unknown), ("gfx1100", labelled("gfx1100", 7))]);
    let entry = |(name, image)| (format!("hipv4-amdgcn-amd-amdhsa--{name}"), image);
    let file = bundle_of(&Vec::from_iter(entries.into_iter().map(entry)));
    let targets = "gfx1100,gfx1154,gfx1170,gfx1250,gfx1250-strict,gfx1400";
    assert_snapshot!(
        inspect(&file, &["--target", targets]).stdout
            + &as_target("gfx1100,gfx1170", "7.2.4", &file)
            + &as_target("gfx1170", "7.16.0", &file)
    );
}

#[test]
fn hip_goes_by_an_entrys_name_and_takes_the_first() {
    let (right, wrong) = (labelled("gfx1100", 4), labelled("gfx906", 4));
    let usual = "hipv4-amdgcn-amd-amdhsa--gfx1100";
    let many = (0..80).map(|n| (format!("hipv4-amdgcn-amd-amdhsa--gfx{}00", 20 + n), vec![]));
    let files = [
        bundle("hipv4-amdgcn-amd-amdhsa--gfx1030", &right),
        bundle(usual, &wrong),
        bundle_of(&[(usual.into(), wrong), (usual.into(), right.clone())]),
        bundle("openmp-amdgcn-amd-amdhsa--gfx1100", &right),
        bundle("hip-amdgcn-amd-amdhsa--gfx1100", &right),
        bundle_of(&Vec::from_iter(many.chain([(usual.into(), right.clone())]))),
    ];
    assert_snapshot!(files.map(|file| on(&[RX_7900_XTX], "6.4.3", &library(&[&file]))).concat(), @"
    The gfx1100 at 0000:01:00.0 cannot run it: its code for this GPU is filed under another name, and HIP goes by the name; build it again.
    The gfx1100 at 0000:01:00.0 cannot run it: the code object is built for gfx906, but the GPU is gfx1100; build it with --offload-arch=gfx1100.
    The gfx1100 at 0000:01:00.0 cannot run it: the code object is built for gfx906, but the GPU is gfx1100; build it with --offload-arch=gfx1100.
    The gfx1100 at 0000:01:00.0 cannot run it: the name of its entry openmp-amdgcn-amd-amdhsa--gfx1100 is not spelled as the hipv4-amdgcn-amd-amdhsa-- that HIP 6.4 looks for; build it with the compiler of the installed ROCm.
    The gfx1100 at 0000:01:00.0 can run it.
    The gfx1100 at 0000:01:00.0 may or may not run it: its table of entries is longer than the 4096 bytes that HIP may stop at; build it for fewer targets, or with --offload-compress.
    ");

    // Before HIP 6, it went by the code itself for the older kinds of entry.
    let old = library(&[&bundle("hip-amdgcn-amd-amdhsa-gfx1100", &right)]);
    assert!(on(&[RX_7900_XTX], "5.7.1", &old).ends_with("can run it.\n"));
    assert!(on(&[RX_7900_XTX], "6.3.3", &old).contains("cannot run it"));
}

#[test]
fn what_only_the_runtime_can_tell_is_unknown() {
    let spirv = bundle("hip-spirv64-amd-amdhsa--amdgcnspirv", b"\x03\x02\x23\x07");
    let format_1 = [b"CCOB\x01\0\x01\0", &COMPRESSED[16..20], &COMPRESSED[24..]].concat();
    let generic = library(&[&bundle_for(&["gfx11-generic"])]);
    assert_snapshot!(
        [
            as_target("gfx1100", "6.3.3", &spirv),
            as_target("gfx1100", "6.4.3", &spirv),
            as_target("gfx1100", "6.4.3", &library(&[&format_1])),
            as_target("gfx1151,gfx1152", "6.4.3", &generic),
            as_target("gfx1152,gfx1155", "7.15.0", &generic),
        ]
        .concat(),
        @"
    A gfx1100 cannot run it: it has no code for gfx1100; build it with --offload-arch=gfx1100.
    A gfx1100 may or may not run it: it has no code for gfx1100, so HIP compiles its SPIR-V, if its comgr was built to; to be sure, build it with --offload-arch=gfx1100.
    A gfx1100 may or may not run it: it is compressed in format 1, whose length HIP misreads, so that it loads only by chance; build it with LLVM 19 or later, or with --no-offload-compress.
    A gfx1151 can run it.
    A gfx1152 may or may not run it: its code is for gfx11-generic, and not every HIP counts the gfx1152 in that family; to be sure, build it with --offload-arch=gfx1152.
    A gfx1152 can run it.
    A gfx1155 may or may not run it: its code is for gfx11-generic, and not every HIP counts the gfx1155 in that family; to be sure, build it with --offload-arch=gfx1155.
    "
    );
}

#[test]
fn the_release_must_know_the_gpu_the_version_and_each_hidden_argument() {
    let gfx803 = labelled("gfx803", 4);
    let dynamic = with_argument(&labelled("gfx803", 5), "hidden_dynamic_lds_size");
    assert_snapshot!(
        [
            on(&[RX_580], "7.2.4", &gfx803),
            as_target("gfx803", "7.2.4", &gfx803),
            as_target("gfx1201", "5.7.1", &labelled("gfx1201", 4)),
            as_target("gfx1100", "7.2.4", &labelled("gfx1100", 3)),
            as_target("gfx1100", "6.4.3", &labelled("gfx1100", 3)),
            on(&[RX_580], "5.7.1", &dynamic),
            on(&[RX_580], "6.1.2", &dynamic),
        ]
        .concat(),
        @r#"
    The gfx803 at 0000:01:00.0 cannot run it: the GPU cannot be used (HIP 7.2 does not support it); run hip-doctor for the fix.
    A gfx803 cannot run it: HIP 7.2 does not support the gfx803; install a ROCm release that does.
    A gfx1201 cannot run it: HIP 5.7 does not support the gfx1201; install a ROCm release that does.
    A gfx1100 cannot run it: HIP 7.2 and later load no code object of version 3; build it with -mcode-object-version=4 --offload-arch=gfx1100.
    A gfx1100 can run it.
    The gfx803 at 0000:01:00.0 cannot run it: kernel "scale" has a hidden argument for the size of its dynamic shared memory, on which HIP 5.7 crashes; update to HIP 6.1 or later, or build it with -mcode-object-version=4.
    The gfx803 at 0000:01:00.0 can run it.
    "#
    );
    assert!(inspect(&labelled("gfx803", 3), &["--target", "gfx803"]).stdout.contains("can run it"));
}

#[test]
fn a_kernel_that_calls_the_host_needs_pcie_atomics() {
    let folder =
        machine(&[RADEON_VII], "6.4.3", &with_argument(SCALE_GFX906, "hidden_hostcall_buffer"));
    let with_link = |flags| {
        folder.write("root/sys/class/kfd/kfd/topology/nodes/1/io_links/0/properties", flags);
        verdicts(&folder, "file", &[], &[])
    };
    assert_snapshot!(["flags 1\n", "flags 13\n"].map(with_link).concat(), @r#"
    The gfx906 at 0000:01:00.0 can run it.
    The gfx906 at 0000:01:00.0 cannot run it: kernel "scale" asks for the buffer that printf and assert use, which needs PCIe atomics; build it optimised and without those, or move the card to a slot that is wired to the CPU.
    "#);
}

#[test]
fn a_gpu_with_no_code_in_a_library_can_fail_the_others() {
    let gfx1100 = bundle_for(&["gfx1100"]);
    let (shared, program) =
        (library(&[&gfx1100]), elf(&[(".hip_fatbin", &gfx1100), (".interp", b"/lib/ld.so\0")]));
    let (before, after) = ([RAPHAEL, RX_7900_XTX], [RX_7900_XTX, RAPHAEL]);
    let hidden = [("HIP_VISIBLE_DEVICES", "1")];
    let reports = [
        on(&before, "6.4.3", &program),
        on(&after, "5.7.1", &program),
        on(&after, "6.4.3", &shared),
        on(&before, "7.16.0", &program),
        on(&after, "6.4.3", &program),
        on(&before, "6.4.3", &gfx1100),
        on(&before, "6.4.3", &library(&[&bundle_for(&["gfx1100", "gfx1036"])])),
        verdicts(&machine(&before, "6.4.3", &shared), "file", &[], &hidden),
    ];
    let card =
        reports.iter().flat_map(|text| text.lines()).filter(|l| l.starts_with("The gfx1100"));
    assert_snapshot!(Vec::from_iter(card).join("\n"), @"
    The gfx1100 at 0000:02:00.0 cannot run it: it has no code for the gfx1036 at 0000:01:00.0, and HIP then gives this GPU none either; hide that GPU with HIP_VISIBLE_DEVICES.
    The gfx1100 at 0000:01:00.0 cannot run it: it has no code for the gfx1036 at 0000:02:00.0, and HIP then gives this GPU none either; hide that GPU with HIP_VISIBLE_DEVICES.
    The gfx1100 at 0000:01:00.0 may or may not run it: it has no code for the gfx1036 at 0000:02:00.0, and HIP may then give this GPU none either, by its release and by when the file is loaded; to be sure, hide that GPU with HIP_VISIBLE_DEVICES.
    The gfx1100 at 0000:02:00.0 may or may not run it: it has no code for the gfx1036 at 0000:01:00.0, and HIP may then give this GPU none either, by its release and by when the file is loaded; to be sure, hide that GPU with HIP_VISIBLE_DEVICES.
    The gfx1100 at 0000:01:00.0 can run it.
    The gfx1100 at 0000:02:00.0 can run it.
    The gfx1100 at 0000:02:00.0 can run it.
    The gfx1100 at 0000:02:00.0 can run it.
    ");
}

#[test]
fn n9_a_library_runs_under_a_sound_override_if_its_kernels_fit() {
    let mut hungry = labelled("gfx1100", 4);
    let object = hsaco::CodeObject::parse(&hungry).unwrap();
    let resources = object.kernel("scratch").unwrap().descriptor_address() as usize + 48;
    // 132 registers for each of 1,024 threads, in WGP mode.
    (hungry[resources], hungry[resources + 3]) = (132 / 4 - 1, 0x20);
    let posing = |card, file: &[u8]| {
        verdicts(&machine(&[card], "6.4.3", file), "file", &[], &[(OVERRIDE, "11.0.0")])
    };
    let pytorch = library(&[&bundle("hipv4-amdgcn-amd-amdhsa--gfx1100", &hungry)]);
    assert_snapshot!(
        [
            posing(STRIX_HALO, &pytorch),
            posing(RADEON_890M, &pytorch),
            posing(STRIX_HALO, &labelled("gfx1151", 4)),
        ]
        .concat(),
        @"
    The gfx1151 at 0000:01:00.0, posing as a gfx1100, can run it.
    The gfx1150 at 0000:01:00.0, posing as a gfx1100, cannot run it: HSA_OVERRIDE_GFX_VERSION makes HIP load its gfx1100 code, which has a kernel that can take more registers than a gfx1150 has; unset that variable, after which this and every other program needs code for gfx1150.
    The gfx1151 at 0000:01:00.0, posing as a gfx1100, cannot run it: it has no code for gfx1100; build it with --offload-arch=gfx1100.
    "
    );
}
