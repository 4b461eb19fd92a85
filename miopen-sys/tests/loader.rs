//! The loader, on small fake libraries. Each case runs in a child process with its own variables.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use miopen_sys::Api;
use test_support::Machine;

const HIP: &str = "rocm/lib/libamdhip64.so.6";
const BESIDE_HIP: &str = "rocm/lib/libMIOpen.so.1";
const USE_HIP: (&str, &str) = ("HIP_RS_LIBRARY", "~/rocm");

/// Loading it leaves a file called `loaded`.
const MIOPEN: &str = r#"#include <stdio.h>
    __attribute__((constructor)) static void mark() { fclose(fopen("loaded", "w")); }
    int miopenCreateWithStream() { return 0; }
    int miopenGetVersion(size_t *major, size_t *minor, size_t *patch) { *major = 3; return 0; }"#;

fn load(_root: &Path) -> String {
    let api = match Api::system() {
        Ok(api) => api,
        Err(error) => return format!("{:?}: {error}", error.kind()),
    };
    let [mut major, mut minor, mut patch] = [0; 3];
    // SAFETY: all three outlive the call.
    let _ = unsafe { api.miopenGetVersion(&mut major, &mut minor, &mut patch) };
    format!("MIOpen {major} from {}", api.path().unwrap().display())
}

/// Runs `parent` on a machine that has HIP 6 and no MIOpen.
fn case(child: fn(&Path) -> String, parent: fn(&Machine)) {
    Machine::case(child, |machine| {
        machine.install_hip(HIP, 6);
        let mut system = hip_sys::internal::usual_folders(&hip_sys::internal::ThisProcess);
        system.extend(["/usr/local/lib", "/usr/lib64", "/usr/lib"].map(Into::into));
        system.push("/usr/lib/x86_64-linux-gnu".into());
        match system.iter().any(|folder| folder.join("libMIOpen.so.1").exists()) {
            true => test_support::skip("a real MIOpen is installed"),
            false => parent(&machine),
        }
    });
}

fn install_miopen(machine: &Machine, file: &str, needs: &[&str]) {
    machine.compile(file, MIOPEN, &[&["-Wl,--no-as-needed"], needs].concat());
}

fn install_opencl_build(machine: &Machine, file: &str) {
    machine.compile("opencl/libOpenCL.so.1", "", &[]);
    install_miopen(machine, file, &["opencl/libOpenCL.so.1"]);
}

fn was_loaded(machine: &Machine) -> bool {
    machine.path("loaded").exists()
}

#[test]
fn none_installed_lists_the_folders_and_is_not_remembered() {
    let child = |root: &Path| {
        let before = load(root);
        fs::rename(root.join("staged/libMIOpen.so.1"), root.join(BESIDE_HIP)).unwrap();
        format!("{before}\n{}", load(root))
    };
    case(child, |machine| {
        install_miopen(machine, "staged/libMIOpen.so.1", &[HIP]);
        let outcome = machine.run(&[USE_HIP, ("ROCM_PATH", "~/other")]);
        // Which of these there are depends on the real machine.
        let parts: Vec<_> = outcome.split(", ").filter(|part| !part.starts_with("/opt/")).collect();
        assert_eq!(
            parts.join(", "),
            "NotInstalled: there is no libMIOpen.so.1 in ~/rocm/lib, ~/other/lib, /usr/local/lib, \
             /usr/lib/x86_64-linux-gnu, /usr/lib64, /usr/lib; install the MIOpen of the same ROCm \
             release as HIP, or set MIOPEN_RS_LIBRARY to its library\n\
             MIOpen 3 from ~/rocm/lib/libMIOpen.so.1"
        );
    });
}

#[test]
fn a_failure_to_load_hip_is_passed_on() {
    case(load, |machine| {
        assert_eq!(
            machine.run(&[("HIP_RS_LIBRARY", "~/typo.so")]),
            "Unusable: MIOpen needs HIP: cannot find the HIP runtime\n  \
             looked only for ~/typo.so\n\
             HIP_RS_LIBRARY is set, so nothing else was tried. Correct it, or unset it to search \
             the usual places."
        );
    });
}

#[test]
fn the_one_beside_hip_wins() {
    case(load, |machine| {
        let variables = [USE_HIP, ("ROCM_PATH", "~/other")];
        for file in ["other/lib/libMIOpen.so.1", "rocm/lib/libMIOpen.so", BESIDE_HIP] {
            install_miopen(machine, file, &[HIP]);
            assert_eq!(machine.run(&variables), format!("MIOpen 3 from ~/{file}"));
        }
        assert!(was_loaded(machine));
    });
}

#[test]
fn it_is_found_beside_a_link_to_hip_or_beside_its_target() {
    case(load, |machine| {
        symlink(machine.path(HIP), machine.path("links/libamdhip64.so.6")).unwrap();
        for file in ["links/libMIOpen.so.1", BESIDE_HIP] {
            install_miopen(machine, file, &[HIP]);
            let outcome = machine.run(&[("HIP_RS_LIBRARY", "~/links")]);
            assert_eq!(outcome, format!("MIOpen 3 from ~/{file}"));
        }
    });
}

#[test]
fn the_variable_chooses_by_file_or_folder() {
    case(load, |machine| {
        for file in [BESIDE_HIP, "mine/lib/libMIOpen.so.1", "renamed.so"] {
            install_miopen(machine, file, &[HIP]);
        }
        let choose = |choice| machine.run(&[USE_HIP, ("MIOPEN_RS_LIBRARY", choice)]);
        for choice in ["~/mine/lib/libMIOpen.so.1", "~/mine/lib", "~/mine"] {
            assert_eq!(choose(choice), "MIOpen 3 from ~/mine/lib/libMIOpen.so.1");
        }
        assert_eq!(choose("renamed.so"), "MIOpen 3 from renamed.so");
        assert_eq!(choose(""), "MIOpen 3 from ~/rocm/lib/libMIOpen.so.1");
    });
}

#[test]
fn a_wrong_variable_is_blamed_and_nothing_else_is_tried() {
    case(load, |machine| {
        install_miopen(machine, BESIDE_HIP, &[HIP]);
        install_opencl_build(machine, "mine/libMIOpen.so.1");
        fs::create_dir(machine.path("empty")).unwrap();
        for (choice, reason) in [
            ("~/typo.so", "~/typo.so does not exist"),
            ("~/empty", "there is no libMIOpen.so.1 in ~/empty, ~/empty/lib"),
            (
                "~/mine",
                "~/mine/libMIOpen.so.1 is the OpenCL build of MIOpen; install the HIP build \
                 (miopen-hip)",
            ),
        ] {
            assert_eq!(
                machine.run(&[USE_HIP, ("MIOPEN_RS_LIBRARY", choice)]),
                format!(
                    "Unusable: {reason}\n\
                     MIOPEN_RS_LIBRARY is set, so nothing else was tried. Correct it, or unset it \
                     to search the usual places."
                )
            );
        }
    });
}

#[test]
fn the_opencl_build_is_refused_without_being_loaded() {
    case(load, |machine| {
        install_opencl_build(machine, BESIDE_HIP);
        assert_eq!(
            machine.run(&[USE_HIP, ("LD_LIBRARY_PATH", "~/opencl")]),
            "Unusable: ~/rocm/lib/libMIOpen.so.1 is the OpenCL build of MIOpen; install the HIP \
             build (miopen-hip)"
        );
        assert!(!was_loaded(machine));
    });
}

#[test]
fn one_for_another_hip_is_refused_without_being_loaded() {
    case(load, |machine| {
        machine.install_hip("new/libamdhip64.so.7", 7);
        install_miopen(machine, "new/libMIOpen.so.1", &["new/libamdhip64.so.7"]);
        let search_path = ("LD_LIBRARY_PATH", "~/new");
        assert_eq!(
            machine.run(&[USE_HIP, search_path]),
            "OtherRuntime: ~/new/libMIOpen.so.1 needs libamdhip64.so.7, but the HIP in use is \
             libamdhip64.so.6 (~/rocm/lib/libamdhip64.so.6); install both from one ROCm release, \
             or set HIP_RS_LIBRARY to the HIP that it needs"
        );
        assert!(!was_loaded(machine));

        // The remedy works, and the constructor would have shown a load.
        let outcome = machine.run(&[("HIP_RS_LIBRARY", "~/new"), search_path]);
        assert_eq!(outcome, "MIOpen 3 from ~/new/libMIOpen.so.1");
        assert!(was_loaded(machine));
    });
}

#[test]
fn a_missing_dependency_is_named() {
    case(load, |machine| {
        machine.compile("blas/librocblas.so.4", "", &[]);
        install_miopen(machine, BESIDE_HIP, &[HIP, "blas/librocblas.so.4"]);
        assert_eq!(
            machine.run(&[USE_HIP]),
            "Unusable: ~/rocm/lib/libMIOpen.so.1 does not load: librocblas.so.4: cannot open \
             shared object file: No such file or directory; install librocblas.so.4 from the same \
             ROCm release, or add the folder that has it to LD_LIBRARY_PATH"
        );
        let outcome = machine.run(&[USE_HIP, ("LD_LIBRARY_PATH", "~/blas")]);
        assert_eq!(outcome, "MIOpen 3 from ~/rocm/lib/libMIOpen.so.1");
    });
}

#[test]
fn a_file_that_is_no_miopen_is_explained() {
    case(load, |machine| {
        let file = machine.path(BESIDE_HIP);
        let assert_refused = |reason: &str| {
            let expected = format!("Unusable: ~/{BESIDE_HIP} {reason}; reinstall MIOpen");
            assert_eq!(machine.run(&[USE_HIP]), expected);
        };
        machine.compile(BESIDE_HIP, "int miopenGetVersion() { return 0; }", &[]);
        assert_refused("lacks miopenCreateWithStream");

        // The system's loader would die of SIGBUS on this one.
        fs::write(&file, &fs::read(&file).unwrap()[..2000]).unwrap();
        assert_refused("cannot be read: it is no library: file too short");

        fs::write(&file, "text".repeat(100)).unwrap();
        assert_refused("cannot be read: it is no library: invalid ELF header");

        fs::remove_file(&file).unwrap();
        symlink("libMIOpen.so.1.0", &file).unwrap();
        assert_refused("is a link to libMIOpen.so.1.0, which does not exist");
    });
}

#[test]
fn one_that_calls_another_hip_or_none_is_refused() {
    case(load, |machine| {
        machine.install_hip("private/libvendored.so", 6);
        for (needs, calls) in [
            (&["private/libvendored.so"][..], "the HIP in ~/private/libvendored.so"),
            (&[], "no HIP"),
        ] {
            install_miopen(machine, BESIDE_HIP, needs);
            assert_eq!(
                machine.run(&[USE_HIP, ("LD_LIBRARY_PATH", "~/private")]),
                format!(
                    "OtherRuntime: ~/rocm/lib/libMIOpen.so.1 calls {calls}, but the HIP in use is \
                     ~/rocm/lib/libamdhip64.so.6; install both from one ROCm release"
                )
            );
        }
    });
}

#[test]
fn each_refusal_is_told_once_and_none_hides_a_good_one() {
    case(load, |machine| {
        install_opencl_build(machine, BESIDE_HIP);
        symlink("libMIOpen.so.1", machine.path("rocm/lib/libMIOpen.so")).unwrap();
        // This one is loaded before it is refused, and has the good one's soname.
        machine.compile("second/libMIOpen.so.1", "int miopenGetVersion() { return 0; }", &[]);
        let variables = [USE_HIP, ("LD_LIBRARY_PATH", "~/second:~/third")];
        assert_eq!(
            machine.run(&variables),
            "Unusable: ~/rocm/lib/libMIOpen.so.1 is the OpenCL build of MIOpen; install the HIP \
             build (miopen-hip)\n\
             ~/second/libMIOpen.so.1 lacks miopenCreateWithStream; reinstall MIOpen"
        );
        for file in ["third/libMIOpen.so.1", "second/libMIOpen.so"] {
            install_miopen(machine, file, &[HIP]);
            assert_eq!(machine.run(&variables), format!("MIOpen 3 from ~/{file}"));
        }
    });
}

#[test]
fn n10_the_wheel_for_the_gpus_family_is_found_beside_hips() {
    let child = |_: &Path| {
        let api = Api::system_for("gfx1151");
        api.map_or_else(|error| error.to_string(), |api| api.path().unwrap().display().to_string())
    };
    case(child, |machine| {
        let packages = "venv/lib/python3.12/site-packages";
        let hip = format!("{packages}/_rocm_sdk_core/lib/libamdhip64.so.6");
        machine.install_hip(&hip, 6);
        for family in ["gfx110X_dgpu", "gfx1151"] {
            let miopen = format!("{packages}/_rocm_sdk_libraries_{family}/lib/libMIOpen.so.1");
            install_miopen(machine, &miopen, &[&hip]);
            assert_eq!(machine.run(&[("HIP_RS_LIBRARY", "~/venv")]), format!("~/{miopen}"));
        }
        let outcome = machine.run(&[USE_HIP, ("VIRTUAL_ENV", "~/venv")]);
        assert!(
            outcome.ends_with(&format!("HIP_RS_LIBRARY=~/{packages}` to use both")),
            "{outcome}"
        );
    });
}

#[test]
fn n10_pytorchs_renamed_copies_load() {
    case(load, |machine| {
        let (hip, miopen) = ("torch/lib/libamdhip64.so", "torch/lib/libMIOpen.so");
        machine.install_hip(hip, 6);
        install_miopen(machine, miopen, &[hip, "-Wl,-rpath,$ORIGIN"]);
        // The file keeps the name libamdhip64.so.6 inside.
        fs::copy(machine.path(HIP), machine.path(hip)).unwrap();
        let outcome = machine.run(&[("HIP_RS_LIBRARY", "~/torch")]);
        assert_eq!(outcome, format!("MIOpen 3 from ~/{miopen}"));
    });
}

#[test]
fn a_dependency_that_is_cut_short_is_never_mapped() {
    case(load, |machine| {
        let rocblas = "rocm/lib/librocblas.so.4";
        machine.compile(rocblas, "", &[]);
        install_miopen(machine, BESIDE_HIP, &[HIP, rocblas, "-Wl,-rpath,$ORIGIN"]);
        fs::write(machine.path(rocblas), &fs::read(machine.path(rocblas)).unwrap()[..2000])
            .unwrap();
        let outcome = machine.run(&[USE_HIP]);
        let expected = format!("file too short; reinstall the package that ~/{rocblas} came from");
        assert!(outcome.contains(&expected), "{outcome}");
    });
}

#[test]
#[cfg(target_arch = "x86_64")]
fn n20_rocblas_is_asked_whose_files_it_takes() {
    const SELECTS: &str = "int current; int hipGetDevice(int *d) { *d = current; return 0; }
        int hipSetDevice(int d) { return d > 1 ? 101 : (current = d, 0); }";
    const ROCBLAS: &str = r#"extern int current; int rocblas_create_handle() { return 0; }
        struct string { char *text; long len; char own[16]; };
        void *_Z30rocblas_internal_get_arch_nameB5cxx11v(struct string *s) {
            s->text = __builtin_strcpy(s->own, current ? "gfx1030" : "gfx1100");
            return s->len = 7, s;
        }"#;
    let child = |_: &Path| {
        Api::system().unwrap();
        let (names, mut current) = ([0, 1, 2].map(Api::rocblas_processor), -1);
        // SAFETY: `current` outlives the call.
        let _ = unsafe { hip_sys::Api::system().unwrap().hipGetDevice(&mut current) };
        format!("{names:?} {current} {}", Api::rocblas_path().unwrap().display())
    };
    case(child, |machine| {
        machine.compile(HIP, &format!("{}{SELECTS}", test_support::FAKE_HIP), &["-DMAJOR=6"]);
        machine.compile("store/librocblas.so.4", ROCBLAS, &[HIP]);
        symlink("../store/librocblas.so.4", machine.path("links/librocblas.so.4")).unwrap();
        install_miopen(machine, BESIDE_HIP, &[HIP, "store/librocblas.so.4"]);
        assert_eq!(
            machine.run(&[USE_HIP, ("LD_LIBRARY_PATH", "~/links")]),
            r#"[Some("gfx1100"), Some("gfx1030"), None] 0 ~/links/librocblas.so.4"#
        );
    });
}
