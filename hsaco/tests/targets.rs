//! Target names, and which GPUs and runtimes accept which objects.

mod common;

use std::process::{Command, Stdio};

use hsaco::{CodeObject, ErrorKind, Header, HipVersion, Target};

const NEW_HIP: HipVersion = HipVersion::new(7, 2);

fn target(name: &str) -> Target {
    name.parse().unwrap()
}

fn compiled(target: &str, version: u32) -> Option<CodeObject> {
    Some(CodeObject::parse(&common::compile(target, version)?).unwrap())
}

#[test]
fn names_give_their_numbers_and_print_as_they_were_written() {
    for (name, numbers) in [
        ("gfx803", (8, 0, 3)),
        ("gfx90c", (9, 0, 12)),
        ("gfx1151", (11, 5, 1)),
        ("gfx14af", (14, 10, 15)),
        ("gfx906:sramecc+:xnack-", (9, 0, 6)),
        ("gfx11-generic", (11, 0, 0)),
        ("gfx10-1-generic:xnack+", (10, 1, 0)),
    ] {
        let target = target(name);
        assert_eq!((target.major(), target.minor(), target.stepping()), numbers);
        assert_eq!(target.is_generic(), name.contains("generic"));
        assert_eq!(target.to_string(), name);
    }
    assert_eq!(target("gfx906:xnack-:sramecc+"), target("gfx906:sramecc+:xnack-"));
}

#[test]
fn malformed_names_are_refused_and_quoted() {
    let names = "|gfx|gfx90|1030|GFX1030|gfx90A|gfx0803|gfx+803|gfx8+3|gfx803 |gfx9é|gfxé9|gfx99999\
                 |gfx-generic|gfx9--generic|gfx906:|gfx906:xnack|gfx906:xnack+:xnack-|gfx906:ecc+\
                 |gfx906-|gfx906-xnack|gfx906-xnack-|gfx1250-STRICT|gfx1250-averyveryverylongword\
                 |amdgcn-amd-amdhsa--|amdgpu-amd-amdhsa|amdgpu10.300|nvptx64-nvidia-cuda--sm_80";
    for name in names.split('|') {
        let error = name.parse::<Target>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidTarget);
        assert!(error.to_string().contains(&format!("{name:?}")), "{error}");
    }
}

#[test]
fn every_processor_of_llvm_is_read_from_its_header() {
    let Some(assembler) = test_support::tool("llvm-mc-22") else { return };
    let run = |arguments: &[&str]| {
        let mut command = Command::new(&assembler);
        command.arg("-triple=amdgcn-amd-amdhsa").args(arguments);
        command.stdin(Stdio::null()).output().unwrap()
    };
    let help = String::from_utf8(run(&["-mcpu=help"]).stderr).unwrap();
    let processors = help.lines().filter(|line| line.contains("Select the gfx"));
    let names: Vec<_> = processors.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.len() >= 53, "{names:?}");
    for name in names {
        let mut object = run(&[&format!("-mcpu={name}"), "-filetype=obj"]).stdout;
        // Dress the header as a linked object's.
        (object[16], object[54]) = (3, 56);
        assert_eq!(Header::parse(&object).unwrap().target(), Some(target(name)));
        assert_eq!(target(name).elf_machine(), Some(object[48]));

        // Version 3 has no "either mode": a clear bit means off, where the feature exists.
        let features = std::mem::take(&mut object[49]);
        object[8] = 1;
        let old = Header::parse(&object).unwrap().target().unwrap();
        assert_eq!(old.xnack(), (features & 0b0011 != 0).then_some(false), "{name}");
        assert_eq!(old.sramecc(), (features & 0b1100 != 0).then_some(false), "{name}");
    }
}

#[test]
fn processors_and_modes_must_match() {
    let cases: [(&str, &[&str], &[&str]); 6] = [
        ("gfx1030", &["gfx1030"], &["gfx1031", "gfx803", "gfx1300"]),
        ("gfx906", &["gfx906:sramecc+:xnack-", "gfx906:sramecc-:xnack+"], &["gfx900:xnack-"]),
        ("gfx906:xnack+", &["gfx906:sramecc-:xnack+"], &["gfx906:sramecc+:xnack-", "gfx906"]),
        ("gfx906:sramecc-", &["gfx906:sramecc-:xnack+"], &["gfx906:sramecc+:xnack-"]),
        ("gfx9-generic", &["gfx900:xnack-", "gfx90c"], &["gfx908", "gfx90a", "gfx942"]),
        ("gfx11-generic", &["gfx1100", "gfx1151"], &["gfx1030", "gfx1200"]),
    ];
    for (built_for, accepted, refused) in cases {
        let Some(object) = compiled(built_for, 6) else { return };
        assert_eq!(object.target(), target(built_for));
        for gpu in accepted {
            object.check_runs_on(target(gpu), NEW_HIP).unwrap();
        }
        for gpu in refused {
            let error = object.check_runs_on(target(gpu), NEW_HIP).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::WrongTarget);
            let fix = format!("--offload-arch={}", target(gpu).processor());
            for part in [built_for, gpu, &fix] {
                assert!(error.to_string().contains(part), "{error}");
            }
        }
    }
}

#[test]
fn newer_formats_need_newer_runtimes() {
    for (built_for, version, too_old, enough) in [
        ("gfx1030", 4, (4, 0), (4, 1)),
        ("gfx1030", 5, (5, 2), (5, 3)),
        ("gfx1030", 6, (6, 2), (6, 3)),
        ("gfx10-3-generic", 6, (6, 3), (6, 4)),
    ] {
        let Some(object) = compiled(built_for, version) else { return };
        assert_eq!(object.version(), version);
        let [too_old, enough] = [too_old, enough].map(|(a, b)| HipVersion::new(a, b));
        object.check_runs_on(target("gfx1030"), enough).unwrap();
        let error = object.check_runs_on(target("gfx1030"), too_old).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::RuntimeTooOld);
        for hip in [too_old, enough] {
            assert!(error.to_string().contains(&format!("HIP {hip}")), "{error}");
        }
    }
}
