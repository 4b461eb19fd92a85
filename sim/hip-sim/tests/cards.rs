//! Each simulated card has only its own instructions and registers, and hip-rs keeps within them.

use std::process::Command;

use hip_rs::{CodeObjects, ErrorKind, LaunchConfig, Module};
use hsaco::CodeObject;

/// A kernel for blocks of 1024 that runs one statement of assembly. `None` if clang is missing.
fn compile(target: &str, assembly: &str) -> Option<CodeObject> {
    let folder = tempfile::tempdir().unwrap();
    let (source, object) = (folder.path().join("k.hip"), folder.path().join("k.hsaco"));
    let text =
        format!("extern \"C\" __attribute__((global)) void k() {{ asm volatile({assembly}); }}");
    std::fs::write(&source, text).unwrap();
    let mut clang = Command::new(test_support::tool("clang-22")?);
    clang.args(["-xhip", "--offload-device-only", "--no-gpu-bundle-output", "-O2", "-nogpulib"]);
    clang.args(["-nogpuinc", "-mcode-object-version=4", &format!("--offload-arch={target}")]);
    assert!(clang.arg(source).arg("-o").arg(&object).status().unwrap().success());
    Some(CodeObject::parse(&std::fs::read(object).unwrap()).unwrap())
}

fn run(card: &str, object: &CodeObject) -> hip_rs::Result<()> {
    let stream = hip_sim::device(card).unwrap().create_stream()?;
    let images = CodeObjects::from_owned([object.bytes().to_vec()]);
    // SAFETY: the kernel is this test's, and touches no memory.
    unsafe {
        let kernel = Module::load(stream.device(), &images)?.function("k")?;
        stream.launch(&kernel, LaunchConfig::new([1; 3], [1024, 1, 1])).enqueue()?;
        stream.synchronize()
    }
}

/// What the override would do: another label, with no check.
fn forced(card: &str, object: &CodeObject) -> hip_rs::Result<()> {
    run(card, &object.labelled_as(card.parse().unwrap()))
}

#[test]
fn an_instruction_that_the_card_lacks_faults() {
    for (has, lacks, instruction) in [
        ("gfx906", "gfx900", "v_fmac_f32 v1, v0, v0"),
        ("gfx906", "gfx904", "v_dot2_f32_f16 v1, v0, v0, v0"),
        ("gfx1012", "gfx1010", "v_dot2_f32_f16 v1, v0, v0, v0"),
        ("gfx1030", "gfx1013", "v_dot2_f32_f16 v1, v0, v0, v0"),
        ("gfx1010", "gfx1031", "v_mac_f32 v1, v0, v0"),
    ] {
        let assembly = format!("\"v_mov_b32 v1, 0\\n{instruction}\" ::: \"v1\"");
        let Some(object) = compile(has, &assembly) else { return };
        run(has, &object).unwrap();
        assert_eq!(run(lacks, &object).unwrap_err().kind(), ErrorKind::NoCodeObject);
        let fault = forced(lacks, &object).unwrap_err();
        assert_eq!(fault.kind(), ErrorKind::DeviceLost, "{instruction} on {lacks}: {fault}");
    }
}

#[test]
fn m8_a_kernel_that_needs_the_large_register_file_is_kept_from_the_small_one() {
    let Some(fits) = compile("gfx1100", "\"\" ::: \"v127\"") else { return };
    let hungry = compile("gfx1100", "\"\" ::: \"v128\"").unwrap();
    for card in ["gfx1100", "gfx1101"] {
        run(card, &hungry).unwrap();
    }
    for card in ["gfx1102", "gfx1103"] {
        run(card, &fits).unwrap();
        assert_eq!(run(card, &hungry).unwrap_err().kind(), ErrorKind::NoCodeObject);
        assert!(forced(card, &hungry).unwrap_err().to_string().contains("129 vector registers"));
    }
    let refusal = run("gfx1103", &hungry).unwrap_err().to_string();
    insta::assert_snapshot!(refusal.split_once("): ").unwrap().1, @r#"
    no code object can run on a gfx1103. On offer:
      gfx1100: kernel "k", built for gfx1100, takes 129 vector registers for each of up to 1024 threads, and the smaller register file of gfx1103 holds 896 such threads; build it with --offload-arch=gfx1103
    Build the kernels with --offload-arch=gfx1103 -mcode-object-version=4 and add the result, or choose another device.
    "#);
}

#[test]
fn modes_can_be_chosen_where_the_card_has_them() {
    let target = |name| hip_sim::device(name).map(|device| device.target().to_string());
    assert_eq!(target("gfx90c").unwrap(), "gfx90c:xnack-");
    assert_eq!(target("gfx906:xnack+").unwrap(), "gfx906:sramecc+:xnack+");
    insta::assert_snapshot!(
        target("gfx1031:xnack+").unwrap_err(),
        @r#"cannot simulate "gfx1031:xnack+": it has no xnack mode"#
    );
}
