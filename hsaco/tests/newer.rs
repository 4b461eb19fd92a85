//! Processors, triples and formats that came after LLVM 22 are used, or else named as newer.

use hsaco::{Bundle, CodeObject, ErrorKind, HipVersion, Target, choose};

const SCALE: &[u8] = include_bytes!("data/scale-gfx906.hsaco");
const COMPRESSED: &[u8] = include_bytes!("data/axpy-compressed.hipfb");
const HIP_7: HipVersion = HipVersion::new(7, 15);
const HIP_8: HipVersion = HipVersion::new(8, 0);
const NO_SUCH_MACHINE: u8 = 0xf0;

fn target(name: &str) -> Target {
    name.parse().unwrap()
}

fn replaced(image: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = image.windows(old.len()).position(|window| window == old).unwrap();
    [&image[..at], new, &image[at + old.len()..]].concat()
}

/// The sample with a processor's number in its header, and `isa` as its metadata's target.
fn built_for(machine: u8, isa: &str) -> Vec<u8> {
    // The note must keep its length, so three optional keys give up their bytes.
    const OLD: &[u8] = b"\xb9amdgcn-amd-amdhsa--gfx906";
    let mut image = replaced(SCALE, OLD, &[&[0xd9, isa.len() as u8], isa.as_bytes()].concat());
    for _ in 0..3 {
        let excess = (image.len() - SCALE.len()).min(16);
        let shorter = [&[0xb1 - excess as u8], &b".sgpr_spill_count"[excess..]].concat();
        image = replaced(&image, b"\xb1.sgpr_spill_count", &shorter);
    }
    assert_eq!(image.len(), SCALE.len());
    image[48..52].copy_from_slice(&[machine, 0, 0, isa.ends_with("generic").into()]);
    image
}

fn bundle(id: &str, image: &[u8]) -> Vec<u8> {
    let table = [1, 56 + id.len(), image.len(), id.len()].map(|n| (n as u64).to_le_bytes());
    [b"__CLANG_OFFLOAD_BUNDLE__", table.as_flattened(), id.as_bytes(), image].concat()
}

fn version_7() -> Vec<u8> {
    [&SCALE[..8], &[5], &SCALE[9..]].concat()
}

#[test]
fn n24_each_spelling_of_a_target_is_read() {
    for (text, name) in [
        ("amdgpu10.30-amd-amdhsa-unknown-gfx1030", "gfx1030"),
        ("amdgpu9.08-amd-amdhsa--gfx908:sramecc+:xnack-", "gfx908:sramecc+:xnack-"),
        ("amdgpu9.4-amd-amdhsa--gfx942", "gfx942"),
        ("amdgpu9.0c-amd-amdhsa--", "gfx90c"),
        ("amdgpu9.50", "gfx950"),
        ("amdgpu11-amd-amdhsa", "gfx11-generic"),
        ("amdgpu12.5-amd-amdhsa-unknown-gfx12-5-generic", "gfx12-5-generic"),
        ("amdgpu-amd-amdhsa-llvm-gfx1170", "gfx1170"),
        ("amdgcn-amd-amdhsa--gfx1250-strict:xnack+", "gfx1250-strict:xnack+"),
        ("gfx1420-b0", "gfx1420-b0"),
    ] {
        assert_eq!(target(text).to_string(), name);
    }
    let strict = target("gfx1250-strict");
    assert_eq!((strict.major(), strict.minor(), strict.stepping()), (12, 5, 0));
    assert_eq!(Target::parse_leniently("gfx1400:novel+:xnack-").unwrap(), target("gfx1400:xnack-"));
}

#[test]
fn n24_a_later_processor_gets_its_code_from_a_bundle_with_the_new_triple() {
    for (machine, version, name) in [
        (0x36, "10.30", "gfx1030"),
        (0x57, "11.54", "gfx1154"),
        (0x5d, "11.70", "gfx1170"),
        (0xeb, "12", "gfx1250-strict"),
        (NO_SUCH_MACHINE, "14.00", "gfx1400"),
        (NO_SUCH_MACHINE, "14", "gfx1400-lite"),
    ] {
        let isa = format!("amdgpu{version}-amd-amdhsa-unknown-{name}");
        let file = bundle(&format!("hipv4-{isa}"), &built_for(machine, &isa));
        assert_eq!(Bundle::parse(&file).unwrap().images().count(), 1);
        assert_eq!(choose(&[SCALE, &file], target(name), HIP_7).unwrap().target(), target(name));
    }
}

#[test]
fn n24_a_variant_and_its_base_do_not_share_code() {
    let [base, strict] = [(0x49, "gfx1250"), (0xeb, "gfx1250-strict")]
        .map(|(machine, name)| built_for(machine, &format!("amdgcn-amd-amdhsa--{name}")));
    choose(&[&base], target("gfx1250-strict"), HIP_7).unwrap_err();
    choose(&[&strict], target("gfx1250"), HIP_7).unwrap_err();
}

#[test]
fn n24_generic_code_goes_to_the_family_that_a_later_processor_is_likely_in() {
    for (machine, family, members, others) in [
        (0x54, "gfx11-generic", ["gfx1154", "gfx1155"], ["gfx1170", "gfx1173", "gfx1180"]),
        (0x62, "gfx11-7-generic", ["gfx1170", "gfx1173"], ["gfx1100", "gfx1180", "gfx1270"]),
        (
            NO_SUCH_MACHINE,
            "gfx14-generic",
            ["gfx1400", "gfx1411"],
            ["gfx1310", "gfx1500", "gfx906"],
        ),
    ] {
        let image = built_for(machine, &format!("amdgcn-amd-amdhsa--{family}"));
        let suits = |gpu| choose(&[&image], target(gpu), HIP_7).is_ok();
        assert_eq!((members.map(suits), others.map(suits)), ([true; 2], [false; 3]), "{family}");
    }
}

#[test]
fn n24_a_later_processors_own_code_comes_before_generic_code() {
    let generic = built_for(0x54, "amdgcn-amd-amdhsa--gfx11-generic");
    let own = built_for(NO_SUCH_MACHINE, "amdgcn-amd-amdhsa--gfx1155");
    let chosen = choose(&[&generic, &own], target("gfx1155"), HIP_7).unwrap();
    assert_eq!(chosen.target(), target("gfx1155"));
}

#[test]
fn a_later_version_is_handed_only_to_a_later_hip_and_only_if_there_is_no_other() {
    let (new, gpu) = (version_7(), target("gfx906"));
    assert_eq!(choose(&[&new], gpu, HIP_8).unwrap().version(), 7);
    assert_eq!(choose(&[&new, SCALE], gpu, HIP_8).unwrap().version(), 4);
    choose(&[&new], target("gfx908"), HIP_8).unwrap_err();
    insta::assert_snapshot!(CodeObject::parse(&new).unwrap().check_runs_on(gpu, HIP_7).unwrap_err(), @"the code object is version 7, which is newer than HIP 7.15; update ROCm, or build it with -mcode-object-version=4 --offload-arch=gfx906");
}

#[test]
fn n24_what_cannot_be_used_is_named_as_newer_and_not_as_damaged() {
    let new_argument = |image: &[u8]| replaced(image, b"by_value", b"by_magic");
    let files = [
        built_for(NO_SUCH_MACHINE, "amdgcn-amd-amdhsa--gfx906"),
        built_for(NO_SUCH_MACHINE, "radeon-amd-amdhsa--navi99"),
        new_argument(&built_for(NO_SUCH_MACHINE, "amdgcn-amd-amdhsa--gfx1400")),
        new_argument(&version_7()),
        new_argument(&replaced(SCALE, b"version\x92\x01\x01", b"version\x92\x01\x03")),
        replaced(SCALE, b"version\x92\x01\x01", b"version\x92\x02\x00"),
        replaced(COMPRESSED, b"CCOB\x03", b"CCOB\x04"),
    ];
    let refusal =
        choose(&files.each_ref().map(Vec::as_slice), target("gfx906"), HIP_8).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::WrongTarget);
    insta::assert_snapshot!(refusal, @"
    no code object can run on a gfx906. On offer:
      image 6: the offload bundle's compression format is version 4, which is newer than this release of hip-rs; update hip-rs, or build it with --no-offload-compress
      gfx906: its metadata is version 1.3, which is newer than this release of hip-rs; update hip-rs, or build it with -mcode-object-version=4
      gfx906: its metadata is version 2.0, which is newer than this release of hip-rs; update hip-rs, or build it with -mcode-object-version=4
      image 0: the code object is for processor number 0xf0, which is newer than this release of hip-rs; update hip-rs
      image 1: the code object is for processor number 0xf0, which is newer than this release of hip-rs; update hip-rs
      image 2: the code object is for processor number 0xf0, which is newer than this release of hip-rs; update hip-rs
      gfx906: the code object is version 7, which is newer than this release of hip-rs; update hip-rs, or build it with -mcode-object-version=4
    Build the kernels with --offload-arch=gfx906 -mcode-object-version=4 and add the result, or choose another device.
    ");
    insta::assert_snapshot!(choose(&[SCALE], target("gfx1400"), HIP_8).unwrap_err(), @"
    no code object can run on a gfx1400. On offer:
      gfx906: built for another processor
    The gfx1400 is newer than this release of hip-rs, which therefore gives it no other processor's code.
    Build the kernels with --offload-arch=gfx1400 -mcode-object-version=4 and add the result, or choose another device.
    ");
}

#[test]
fn a_newer_file_that_is_cut_short_is_still_damaged() {
    assert_eq!(CodeObject::parse(&version_7()[..500]).unwrap_err().kind(), ErrorKind::Damaged);
}
