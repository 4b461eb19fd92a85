//! Which of the default targets are built, and what is said of the others.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use hip_rs::hsaco::{self, HipVersion};
use tempfile::TempDir;

use crate::{Built, assert_says, build};

const PLAIN: &str = "__global__ void scale(float* x) { x[threadIdx.x] *= 2; }\n";
const CLANG_22: (&str, &str) = ("HIP_BUILD_COMPILER", "clang-22");

/// `None` if one of the compilers is missing.
fn package(source: &str, compilers: &[&str]) -> Option<TempDir> {
    compilers.iter().try_for_each(|name| test_support::tool(name).map(drop))?;
    let package = TempDir::new().unwrap();
    fs::write(package.path().join("scale.hip"), source).unwrap();
    Some(package)
}

/// The target of the object that `Module::load` would take for each of `gpus`.
fn chosen<const N: usize>(package: &Path, built: &Built, gpus: [&str; N]) -> [String; N] {
    let files = built.index.split('"').filter(|word| word.ends_with(".hsaco"));
    let read = |file| fs::read(package.join("out/hip-build").join(file)).unwrap();
    let images = Vec::from_iter(files.map(read));
    let images = Vec::from_iter(images.iter().map(Vec::as_slice));
    gpus.map(|gpu| match hsaco::choose(&images, gpu.parse().unwrap(), HipVersion::new(7, 2)) {
        Ok(object) => object.built_for().to_string(),
        Err(_) => "none".into(),
    })
}

/// The kernel takes all the registers that it may, which on gfx1100 is more than gfx1150 has.
#[test]
fn each_card_on_sale_gets_a_build() {
    let source = "__global__ void greedy(volatile float* x) {
        float held[150];
        _Pragma(\"unroll\") for (float& each : held) each = x[threadIdx.x];
        _Pragma(\"unroll\") for (float each : held) x[threadIdx.x] = each;
    }";
    let Some(package) = package(source, &["clang-19"]) else { return };
    let built = build(package.path(), "", &[("HIP_BUILD_COMPILER", "clang-19")]).unwrap();
    assert!(!built.printed.contains("warning") && !built.printed.contains("=PATH"), "{built:?}");
    let instinct = ["gfx908:sramecc+:xnack-", "gfx90a:sramecc+:xnack+", "gfx942:sramecc+:xnack-"];
    assert_eq!(chosen(package.path(), &built, instinct), ["gfx906", "gfx90a", "gfx942"]);
    let ryzen = ["gfx1150", "gfx1151", "gfx1152", "gfx1153"];
    assert_eq!(chosen(package.path(), &built, ryzen), ["gfx1150"; 4]);
    assert_eq!(chosen(package.path(), &built, ["gfx1200", "gfx1201"]), ["gfx1200"; 2]);

    let rdna_3 = fs::read(package.path().join("out/hip-build/scale/gfx1100.hsaco")).unwrap();
    hsaco::choose(&[&rdna_3], "gfx1150".parse().unwrap(), HipVersion::new(7, 2)).unwrap_err();
}

#[test]
fn an_old_compiler_quietly_builds_what_it_can_until_a_newer_one_comes() {
    let Some(package) = package(PLAIN, &["clang-14", "clang-22"]) else { return };
    let (path, old) = (package.path(), [("HIP_BUILD_COMPILER", "clang-14")]);
    let gpus = ["gfx1030", "gfx90a:sramecc+:xnack-", "gfx1100", "gfx1201"];
    // The second build reads the first's record.
    for built in [(); 2].map(|()| build(path, "", &old).unwrap()) {
        assert_eq!(chosen(path, &built, gpus), ["gfx1030", "gfx90a", "none", "none"]);
        assert!(!built.printed.contains("warning"), "{}", built.printed);
        assert_says(&built.printed, "rerun-if-env-changed=PATH");
        for target in ["gfx1100", "gfx942", "gfx1150", "gfx1200"] {
            assert_says(&built.index, &format!("({target:?}, \"Debian clang version 14"));
        }
        assert_says(&built.index, "does not know that target. Install a newer clang or ROCm");
    }
    assert_says(&build(path, "gfx1200", &old).unwrap_err(), "does not know gfx1200: it is too old");
    assert_says(&build(path, "first-list", &old).unwrap_err(), "does not know gfx1100: it is too");

    let built = build(path, "", &[CLANG_22]).unwrap();
    assert_eq!(chosen(path, &built, gpus), ["gfx1030", "gfx90a", "gfx1100", "gfx1200"]);
}

#[test]
fn a_source_that_fails_only_on_newer_targets_still_builds() {
    let source = r#"
        #ifdef __gfx942__
        #include "instinct.h"
        #elif defined(__gfx1150__)
        static_assert(warpSize == 64, "not RDNA 3, so it must be GCN");
        #endif
        __global__ void wait() { __builtin_amdgcn_s_dcache_inv(); asm volatile("s_barrier"); }"#;
    let Some(package) = package(source, &["clang-22"]) else { return };
    let path = package.path();
    fs::write(path.join("instinct.h"), "#error unsupported\n").unwrap();
    let built = build(path, "", &[CLANG_22]).unwrap();
    let gpus = ["gfx1151", "gfx90a:sramecc+:xnack-", "gfx942:sramecc+:xnack-", "gfx1201"];
    assert_eq!(chosen(path, &built, gpus), ["gfx1100", "gfx90a", "none", "none"]);
    for (target, error) in
        [("gfx942", "error: unsupported"), ("gfx1150", "must be GCN"), ("gfx1200", "not supported")]
    {
        let start =
            format!("cargo::warning={target} is left out: scale.hip does not compile for it");
        let warning = built.printed.lines().find(|line| line.starts_with(&start));
        assert_says(warning.expect(&built.printed), error);
        assert_says(&built.index, error);
    }
    assert_says(&built.printed, "rerun-if-changed=instinct.h");

    let refusal = build(path, "gfx942", &[CLANG_22]).unwrap_err();
    assert_says(&refusal, "cannot compile scale.hip:\nFor gfx942 only:");
    fs::write(path.join("scale.hip"), "#ifdef __gfx904__\n#error unsupported\n#endif\n").unwrap();
    assert_says(&build(path, "", &[CLANG_22]).unwrap_err(), "For gfx904 only:");
}

#[test]
fn targets_are_added_to_the_defaults_and_take_precedence() {
    let Some(package) = package(PLAIN, &["clang-22"]) else { return };
    let path = package.path();
    let gpus = ["gfx950:sramecc+:xnack-", "gfx90a:sramecc+:xnack+", "gfx90a:sramecc+:xnack-"];
    let built = build(path, "gfx950 gfx90a:xnack+", &[CLANG_22]).unwrap();
    assert_eq!(chosen(path, &built, gpus), ["gfx950", "gfx90a:xnack+", "gfx90a"]);
    // These two have the same line of settings in their records.
    for (settings, for_rdna_4) in [("first-list", "none"), ("", "gfx1200")] {
        let built = build(path, settings, &[CLANG_22]).unwrap();
        assert_eq!(chosen(path, &built, ["gfx1201"]), [for_rdna_4]);
    }
}

/// Each stand-in is clang 22, which claims not to know one target and names the kernel after itself.
#[test]
fn only_the_first_seven_targets_decide_which_compiler_is_taken() {
    let Some(clang) = test_support::tool("clang-22") else { return };
    let package = package("__global__ void NAME() {}", &[]).unwrap();
    let (path, programs) = (package.path(), package.path().join("bin"));
    fs::create_dir(&programs).unwrap();
    for (version, unknown) in [(103, "gfx1100"), (102, "gfx1200"), (101, "none")] {
        let script = format!(
            "#!/bin/sh\ncase \"$*\" in *arch={unknown}*) echo invalid target ID; exit 1; esac\n\
             exec {clang:?} -DNAME=by_{version} \"$@\"\n"
        );
        let program = programs.join(format!("clang-{version}"));
        fs::write(&program, script).unwrap();
        fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let programs = programs.to_str().unwrap();
    build(path, "", &[("HIP_BUILD_COMPILER", ""), ("PATH", programs), ("ROCM_PATH", programs)])
        .unwrap();
    let object = fs::read(path.join("out/hip-build/scale/gfx803.hsaco")).unwrap();
    assert_says(&String::from_utf8_lossy(&object), "by_102");
}
