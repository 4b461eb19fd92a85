//! Relabelling code for a sibling, and choosing among builds.

mod common;

use hsaco::{CodeObject, ErrorKind, HipVersion, Target, choose};

const SCALE: &[u8] = include_bytes!("data/scale-gfx906.hsaco");
const HIP: HipVersion = HipVersion::new(6, 4);

fn target(name: &str) -> Target {
    name.parse().unwrap()
}

/// An image whose header says this. Selection never looks at the instructions.
fn labelled(name: &str, version: u8) -> Vec<u8> {
    let (mut image, target) = (SCALE.to_vec(), target(name));
    image[8] = version - 2;
    image[48] = target.elf_machine().unwrap();
    image[49] = target.xnack().map_or(1, |on| 2 + u8::from(on));
    image[51] = target.is_generic().into();
    image
}

fn chosen(offer: &[&str], gpu: &str) -> Result<String, hsaco::Error> {
    let version = |name: &str| if name.ends_with("generic") { 6 } else { 4 };
    let images: Vec<_> = offer.iter().map(|name| labelled(name, version(name))).collect();
    let object = choose(&Vec::from_iter(images.iter().map(Vec::as_slice)), target(gpu), HIP)?;
    // HIP sees only the bytes.
    CodeObject::parse(object.bytes())?.check_runs_on(target(gpu), HIP)?;
    Ok(object.built_for().to_string())
}

#[test]
fn each_family_takes_its_own_build_and_no_other() {
    let offer = ["gfx803", "gfx900", "gfx904", "gfx906", "gfx1010", "gfx1030", "gfx1100"];
    for (build, gpus) in [
        ("gfx900", "gfx900:xnack- gfx902:xnack+ gfx909:xnack- gfx90c:xnack+ gfx90c"),
        ("gfx904", "gfx904:xnack-"),
        ("gfx1010", "gfx1010:xnack- gfx1011:xnack- gfx1012:xnack- gfx1013:xnack+"),
        ("gfx1030", "gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036"),
        ("gfx906", "gfx906:sramecc+:xnack- gfx908:sramecc+:xnack-"),
        ("gfx1100", "gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx1154"),
    ] {
        let others: Vec<_> = offer.into_iter().filter(|&other| other != build).collect();
        for gpu in gpus.split(' ') {
            assert_eq!(chosen(&offer, gpu).unwrap(), build);
            assert_eq!(chosen(&others, gpu).unwrap_err().kind(), ErrorKind::WrongTarget, "{gpu}");
        }
    }
    for gpu in ["gfx801", "gfx802", "gfx90a", "gfx1155", "gfx1170", "gfx1200", "gfx1300"] {
        assert!(chosen(&offer, gpu).is_err(), "{gpu}");
    }
}

#[test]
fn code_that_lacks_a_workaround_or_has_more_instructions_goes_one_way_only() {
    for (from, to) in [
        ("gfx802", "gfx803"),
        ("gfx906", "gfx908"),
        ("gfx1010", "gfx1012"),
        ("gfx1100", "gfx1101"),
        ("gfx1102", "gfx1103"),
        ("gfx1103", "gfx1150"),
    ] {
        assert!(chosen(&[from], to).is_ok() && chosen(&[to], from).is_err(), "{from} and {to}");
    }
}

#[test]
fn processors_that_differ_in_nothing_that_matters_share_their_code() {
    for (one, other) in [("gfx1011", "gfx1012"), ("gfx1150", "gfx1151"), ("gfx1200", "gfx1201")] {
        assert!(
            chosen(&[one], other).is_ok() && chosen(&[other], one).is_ok(),
            "{one} and {other}"
        );
    }
}

#[test]
fn the_nearest_sibling_is_taken() {
    assert_eq!(chosen(&["gfx1100", "gfx1150", "gfx1103"], "gfx1151").unwrap(), "gfx1150");
}

#[test]
fn a_kernel_must_fit_a_smaller_register_file() {
    let mut image = labelled("gfx1151", 4);
    let kernel = CodeObject::parse(&image).unwrap().kernel("scratch").unwrap().clone();
    assert_eq!((kernel.max_workgroup_size(), kernel.wave_size()), (1024, 64));
    // 96 registers for each lane of 64, in WGP mode.
    let resources = kernel.descriptor_address() as usize + 48;
    image[resources] = image[resources] & 0xc0 | (96 / 4 - 1);
    image[resources + 3] |= 0x20;
    choose(&[&image], target("gfx1150"), HIP).unwrap();
    image[resources] = image[resources] & 0xc0 | (132 / 4 - 1);
    let refusal = CodeObject::parse(&image).unwrap().fit(target("gfx1150"), HIP).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::TooManyRegisters);
}

#[test]
fn the_own_build_beats_a_generic_one_which_beats_a_siblings() {
    let offer = ["gfx1030", "gfx10-3-generic", "gfx1031"];
    for count in 1..=3 {
        assert_eq!(chosen(&offer[..count], "gfx1031").unwrap(), offer[count - 1]);
    }
}

#[test]
fn m4_a_sibling_must_have_the_gpus_xnack_mode_too() {
    let offer = ["gfx90c:xnack-", "gfx900:xnack-", "gfx900:xnack+"];
    assert_eq!(chosen(&offer, "gfx90c:xnack+").unwrap(), "gfx900:xnack+");
    insta::assert_snapshot!(chosen(&offer[..2], "gfx90c:xnack+").unwrap_err(), @"
    no code object can run on a gfx90c:xnack+. On offer:
      gfx90c:xnack-: the code object is built for gfx90c:xnack-, but the GPU is gfx90c:xnack+, whose xnack mode differs; build it with --offload-arch=gfx90c
      gfx900:xnack-: the code object is built for gfx900:xnack-, but the GPU is gfx90c:xnack+, whose xnack mode differs; build it with --offload-arch=gfx90c
    Build the kernels with --offload-arch=gfx90c -mcode-object-version=4 and add the result, or choose another device.
    ");
}

#[test]
fn m5_an_own_build_that_is_too_new_gives_way_to_a_siblings() {
    let (new, old) = (labelled("gfx1031", 6), labelled("gfx1030", 4));
    let under_5_7 = |files| choose(files, target("gfx1031"), HipVersion::new(5, 7));
    let (both, only_new): ([&[u8]; 2], [&[u8]; 1]) = ([&new, &old], [&new]);
    assert_eq!(under_5_7(&both).unwrap().built_for(), target("gfx1030"));
    insta::assert_snapshot!(under_5_7(&only_new).unwrap_err(), @"
    no code object can run on a gfx1031. On offer:
      gfx1031: a version 6 code object for gfx1031 needs HIP 6.3 or later, but the runtime is HIP 5.7; update ROCm, or build it with -mcode-object-version=4 --offload-arch=gfx1031
    Build the kernels with --offload-arch=gfx1031 -mcode-object-version=4 and add the result, or choose another device.
    ");
}

#[test]
fn relabelling_gives_the_code_and_flags_that_llvm_builds_for_the_sibling() {
    let code = |object: &CodeObject| {
        let segment = object.segments().iter().find(|segment| segment.is_executable()).unwrap();
        let descriptors = object.kernels().iter().map(|kernel| *kernel.descriptor());
        (segment.bytes().to_vec(), descriptors.collect::<Vec<_>>(), object.bytes()[48..52].to_vec())
    };
    for (from, to) in [
        ("gfx900", "gfx90c"),
        ("gfx1030", "gfx1036"),
        ("gfx1100", "gfx1102"),
        ("gfx1200", "gfx1201"),
    ] {
        let Some(built) = common::compile(from, 4) else { return };
        let relabelled = CodeObject::parse(&built).unwrap().fit(target(to), HIP).unwrap();
        let own = CodeObject::parse(&common::compile(to, 4).unwrap()).unwrap();
        assert!(code(&relabelled) == code(&own), "{from} as {to}");
    }
}
