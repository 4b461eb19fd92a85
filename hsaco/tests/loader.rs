//! Intact code objects that HIP or ROCr would not load.

use std::path::Path;
use std::process::Command;

use hsaco::{CodeObject, ErrorKind, HipVersion};

const SCALE: &[u8] = include_bytes!("data/scale-gfx906.hsaco");
const HIP: HipVersion = HipVersion::new(6, 4);

/// A kernel with dynamic shared memory and hidden arguments, and a pointer to a variable.
const SOURCE: &str = r#"
target triple = "amdgcn-amd-amdhsa"
@tile = external addrspace(3) global [0 x i32]
@count = LINKAGE
@address = addrspace(1) global ptr addrspace(1) @count
define amdgpu_kernel void @spread(i32 %value) {
  store volatile i32 %value, ptr addrspace(3) @tile
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
"#;
const DEFINED: &str = "addrspace(1) global i32 0";

fn linked(count: &str, linker_flags: &[&str]) -> Option<CodeObject> {
    let folder = tempfile::tempdir().unwrap();
    let run = |tool: &Path, arguments: &[&str]| {
        assert!(
            Command::new(tool).args(arguments).current_dir(&folder).status().unwrap().success()
        );
    };
    std::fs::write(folder.path().join("k.ll"), SOURCE.replace("LINKAGE", count)).unwrap();
    run(&test_support::tool("llc-22")?, &["-mcpu=gfx906", "-filetype=obj", "k.ll"]);
    run(&test_support::tool("ld.lld-22")?, &[&["-shared", "k.o"], linker_flags].concat());
    Some(CodeObject::parse(&std::fs::read(folder.path().join("a.out")).unwrap()).unwrap())
}

/// The refusal, which must also keep the code from being relabelled for a sibling.
fn refusal(object: &CodeObject, hip: HipVersion) -> String {
    let [own, sibling] = ["gfx906", "gfx908"].map(|name| format!("{name}:sramecc+:xnack+"));
    hsaco::choose(&[object.bytes()], sibling.parse().unwrap(), hip).unwrap_err();
    object.check_runs_on(own.parse().unwrap(), hip).unwrap_err().to_string()
}

#[test]
fn the_symbol_table_is_needed_and_debug_information_is_not() {
    let Some(stripped) = linked(DEFINED, &["-s"]) else { return };
    insta::assert_snapshot!(refusal(&stripped, HIP), @"HIP cannot load this code: it has been stripped of its symbol table; link it without -s, and strip it only with --strip-debug");
    for flag in ["--strip-debug", "--emit-relocs"] {
        linked(DEFINED, &[flag]).unwrap().check_runs_on("gfx906".parse().unwrap(), HIP).unwrap();
    }
}

#[test]
fn every_symbol_must_be_defined_even_a_weak_one() {
    for linkage in ["external", "extern_weak"] {
        let Some(object) = linked(&format!("{linkage} addrspace(1) global i32"), &[]) else {
            return;
        };
        assert!(refusal(&object, HIP).contains(r#"it uses "count" and does not define it"#));
    }
}

#[test]
fn a_relocation_must_be_of_a_type_that_rocr_applies() {
    let number = |at: usize| u32::from_le_bytes(*SCALE[at..].first_chunk().unwrap()) as usize;
    let relocations = (number(40)..).step_by(64).find(|section| number(section + 4) == 4).unwrap();
    let mut image = SCALE.to_vec();
    image[number(relocations + 24) + 8] = 5;
    assert!(refusal(&CodeObject::parse(&image).unwrap(), HIP).contains("relocation of type 5"));
}

#[test]
fn generic_code_needs_a_generic_version() {
    let mut image = SCALE.to_vec();
    (image[8], image[48]) = (4, 0x51);
    assert!(refusal(&CodeObject::parse(&image).unwrap(), HIP).contains("has no version"));
}

#[test]
fn version_3_is_refused_from_hip_7_2() {
    let mut image = SCALE.to_vec();
    (image[8], image[49]) = (1, 0b11);
    let object = CodeObject::parse(&image).unwrap();
    object.check_runs_on(object.target(), HipVersion::new(7, 1)).unwrap();
    insta::assert_snapshot!(refusal(&object, HipVersion::new(7, 2)), @"HIP 7.2 and later load no code object of version 3; build it with -mcode-object-version=4 --offload-arch=gfx906");
}

#[test]
fn a_hidden_size_of_shared_memory_needs_hip_6_1() {
    let Some(object) = linked(DEFINED, &[]) else { return };
    let check = |minor| object.kernels()[0].check_launchable(HipVersion::new(6, minor));
    check(1).unwrap();
    assert_eq!(check(0).unwrap_err().kind(), ErrorKind::RuntimeTooOld);
    let plain = CodeObject::parse(SCALE).unwrap();
    plain.kernels().iter().try_for_each(|k| k.check_launchable(HipVersion::new(5, 2))).unwrap();
}
