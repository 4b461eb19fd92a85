//! The tables of processors agree with the installed LLVM.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use super::*;
use crate::processor::register_file;

type Features = BTreeSet<String>;

/// Every processor and generic target of LLVM, or `None` if its headers are not installed.
static LLVM: LazyLock<Option<BTreeMap<Processor, Features>>> = LazyLock::new(|| {
    let output = |command: &mut Command| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let config = test_support::tool("llvm-config-22")?;
    let headers = output(Command::new(&config).arg("--includedir"));
    if !Path::new(headers.trim()).join("llvm/MC").exists() {
        test_support::skip("llvm-22-dev is not installed");
        return None;
    }
    let flags = output(Command::new(config).args(["--cxxflags", "--ldflags", "--libs"]));
    let folder = tempfile::tempdir().unwrap();
    let lister = folder.path().join("list_features");
    let mut compiler = Command::new(test_support::tool("clang++-22")?);
    compiler.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/list_features.cpp"));
    output(compiler.args(flags.split_whitespace()).arg("-o").arg(&lister));

    let listing = output(&mut Command::new(lister));
    // The other names, such as fiji, are aliases.
    let rows = listing.lines().filter(|line| line.starts_with("gfx")).map(|line| {
        let mut words = line.split(' ');
        (Processor::parse(words.next().unwrap()).unwrap(), words.map(str::to_owned).collect())
    });
    let processors = BTreeMap::from_iter(rows);
    assert!(processors.len() >= 53, "{listing}");
    Some(processors)
});

fn chips() -> Option<BTreeMap<u32, &'static Features>> {
    let all = LLVM.as_ref()?.iter();
    Some(all.filter_map(|(processor, features)| Some((processor.number()?, features))).collect())
}

fn family_of(number: u32) -> &'static Family {
    let family = FAMILIES.iter().find(|family| family.members.contains(&number));
    family.unwrap_or_else(|| panic!("gfx{number:x} is in no family"))
}

#[test]
fn the_table_has_each_feature_that_differs_within_a_family_and_no_other() {
    let Some(chips) = chips() else { return };
    for (&number, own) in &chips {
        let family = family_of(number);
        let relatives = family.members.iter().filter_map(|member| chips.get(member));
        let is_shared = |feature: &str| relatives.clone().all(|other| other.contains(feature));
        let distinctive = own.iter().map(String::as_str).filter(|feature| !is_shared(feature));

        let rows = family.differences.iter().filter(|(.., holders)| holders.contains(&number));
        let listed = rows.flat_map(|(_, features, _)| features.iter().copied());
        assert_eq!(BTreeSet::from_iter(listed), distinctive.collect(), "gfx{number:x}");
    }
}

/// Each generation encodes its instructions anew. Within one, the split into families must rest on
/// something that the features show.
#[test]
fn code_that_is_refused_as_foreign_has_instructions_that_the_gpu_lacks() {
    let Some(chips) = chips() else { return };
    for (&code, code_has) in &chips {
        for (&gpu, gpu_has) in chips.iter().filter(|(gpu, _)| *gpu >> 8 == code >> 8) {
            let mut lacking = code_has.difference(gpu_has);
            assert!(
                family_of(code).members.contains(&gpu) || lacking.any(|f| f.ends_with("-insts")),
                "gfx{code:x} on gfx{gpu:x}"
            );
        }
    }
}

/// LLVM promises that generic code runs on its whole family, so our roles must allow that.
#[test]
fn the_roles_let_each_generic_target_run_on_its_members() {
    let Some(llvm) = LLVM.as_ref() else { return };
    let mut pairs = 0;
    for (generic, code_has) in llvm.iter().filter(|(each, _)| each.number().is_none()) {
        for (gpu, gpu_has) in
            llvm.iter().filter(|(gpu, _)| *gpu != generic && generic.covers(**gpu))
        {
            pairs += 1;
            for (role, features, _) in family_of(gpu.number().unwrap()).differences {
                // Code for gfx9-generic leaves the mode out, and LLVM counts it as fit for gfx906.
                for &feature in features.iter().filter(|&&feature| feature != "sramecc-support") {
                    let sides = (*role, code_has.contains(feature), gpu_has.contains(feature));
                    let is_harmful = sides == (Role::Instructions, true, false)
                        || sides == (Role::Workaround, false, true);
                    assert!(!is_harmful, "{generic} on {gpu}: {feature}");
                }
            }
        }
    }
    assert_eq!(pairs, 29);
}

/// A feature's name is a second opinion on its role.
#[test]
fn no_instruction_or_fault_is_called_harmless_without_a_reason_here() {
    let excused = ["mfma-inline-literal-bug"];
    for (role, features, _) in FAMILIES.iter().flat_map(|family| family.differences) {
        for feature in features.iter().filter(|feature| !excused.contains(feature)) {
            let expected = match feature.rsplit('-').next().unwrap() {
                "inst" | "insts" | "encoding" => Role::Instructions,
                "bug" | "hazard" | "fixup" => Role::Workaround,
                _ => continue,
            };
            assert!(*role == expected, "{feature}");
        }
    }
}

/// The sizes are those of `getTotalNumVGPRs` and `getVGPRAllocGranule` in `AMDGPUBaseInfo.cpp`.
#[test]
fn the_register_files_are_those_of_llvm() {
    let Some(llvm) = LLVM.as_ref() else { return };
    for (&processor, has) in llvm.iter().filter(|(each, _)| each.number().is_some()) {
        let expected = match () {
            _ if has.contains("gfx90a-insts") => (512, 8),
            _ if has.contains("allocate1_5xvgprs") => (1536, 24),
            _ if has.contains("gfx10-3-insts") => (1024, 16),
            _ if has.contains("gfx10-insts") => (1024, 8),
            _ => (256, 4),
        };
        let found = register_file(processor).map(|file| (file.registers, file.step));
        assert_eq!(found, Some(expected), "{processor}");
    }
}
