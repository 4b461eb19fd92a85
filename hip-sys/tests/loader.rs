//! The loader, on small fake libraries. Each case runs in a child process with its own variables.

#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;

use hip_sys::{Api, RtcApi};
use test_support::{FAKE_HIP, Machine};

const RTC: &str = "int hiprtcCreateProgram() { return 0; }
    int hiprtcCompileProgram() { return 0; }
    int hiprtcGetCode() { return 0; }";

fn load_hip(_root: &Path) -> String {
    let api = match Api::system() {
        Ok(api) => api,
        Err(error) => return format!("{:?}\n{error}", error.kind()),
    };
    let mut version = 0;
    // SAFETY: `version` outlives the call.
    let _ = unsafe { api.hipRuntimeGetVersion(&mut version) };
    format!("HIP {} from {}", version / 10_000_000, api.path().unwrap().display())
}

fn load_rtc(_root: &Path) -> String {
    RtcApi::system().map_or_else(|e| e.to_string(), |api| api.path().unwrap().display().to_string())
}

#[test]
fn each_name_is_found_and_the_newest_wins() {
    Machine::case(load_hip, |machine| {
        for (name, major) in [(".so", 6), (".so.5", 5), (".so.6", 6), (".so.7", 7)] {
            machine.install_hip(&format!("rocm/lib/libamdhip64{name}"), major);
            let expected = format!("HIP {major} from ~/rocm/lib/libamdhip64{name}");
            assert_eq!(machine.run(&[("ROCM_PATH", "~/rocm")]), expected);
        }
    });
}

#[test]
fn the_variable_chooses_by_file_folder_or_name() {
    Machine::case(load_hip, |machine| {
        machine.install_hip("new/lib/libamdhip64.so.7", 7);
        machine.install_hip("old/lib/libamdhip64.so.5", 5);
        let choose = |choice| {
            machine.run(&[("LD_LIBRARY_PATH", "~/new/lib:~/old/lib"), ("HIP_RS_LIBRARY", choice)])
        };
        for choice in ["~/old/lib/libamdhip64.so.5", "~/old/lib", "~/old"] {
            assert_eq!(choose(choice), "HIP 5 from ~/old/lib/libamdhip64.so.5");
        }
        assert_eq!(choose("libamdhip64.so.5"), "HIP 5 from libamdhip64.so.5");
        assert_eq!(choose(""), "HIP 7 from ~/new/lib/libamdhip64.so.7");
        assert_eq!(
            choose("~/typo.so"),
            "Unusable\n\
             cannot find the HIP runtime\n  \
             looked only for ~/typo.so\n\
             HIP_RS_LIBRARY is set, so nothing else was tried. Correct it, or unset it to search \
             the usual places."
        );
    });
}

#[test]
fn a_hip_that_is_already_loaded_wins() {
    Machine::case(load_hip, |machine| {
        machine.install_hip("rocm/lib/libamdhip64.so.7", 7);
        machine.install_hip("torch/libamdhip64.so.6", 6);
        let variables = [("ROCM_PATH", "~/rocm"), ("LD_PRELOAD", "~/torch/libamdhip64.so.6")];
        assert_eq!(machine.run(&variables), "HIP 6 from libamdhip64.so.6");
    });
}

#[test]
fn broken_files_are_explained_and_passed_over() {
    Machine::case(load_hip, |machine| {
        machine.compile("libgone.so", "int gone() { return 0; }", &[]);
        let needs_gone = "int gone(); int hipInit() { return gone(); }";
        machine.compile("lib/libamdhip64.so.7", needs_gone, &["libgone.so"]);
        machine.compile("lib/libamdhip64.so.6", "int hipInit() { return 0; }", &[]);
        machine.compile("lib/libamdhip64.so.5", needs_gone, &[]);

        let message = machine.run(&[("HIP_RS_LIBRARY", "~/lib")]);
        for expected in [
            "Unusable\ncannot load the HIP runtime\n",
            "found ~/lib/libamdhip64.so.7, but: libgone.so: cannot open shared object file",
            ".so.6, but: the library lacks hipRuntimeGetVersion, hipGetDeviceCount",
            "~/lib/libamdhip64.so.5: undefined symbol: gone",
        ] {
            assert!(message.contains(expected), "{expected:?} is not in:\n{message}");
        }
        let by_name = [("LD_LIBRARY_PATH", "~/lib"), ("HIP_RS_LIBRARY", "libamdhip64.so.7")];
        assert!(machine.run(&by_name).contains("but: libgone.so: cannot open"));

        machine.install_hip("lib/libamdhip64.so", 6);
        assert_eq!(machine.run(&[("ROCM_PATH", "~")]), "HIP 6 from ~/lib/libamdhip64.so");
    });
}

#[test]
fn a_failure_lists_what_was_tried_and_is_not_remembered() {
    let child = |root: &Path| {
        let before = load_hip(root);
        fs::rename(root.join("staged"), root.join("lib")).unwrap();
        format!("{before}\n{}", load_hip(root))
    };
    Machine::case(child, |machine| {
        machine.install_hip("staged/libamdhip64.so.6", 6);
        let outcome = machine.run(&[("ROCM_PATH", "~")]);
        if outcome.starts_with("HIP ") {
            return test_support::skip("a real HIP is installed");
        }
        let expected = "NotInstalled\n\
            cannot find the HIP runtime\n  \
            looked for libamdhip64.so.7, libamdhip64.so.6, libamdhip64.so.5, libamdhip64.so in:\n    \
            the libraries already loaded\n    \
            ~/lib\n    \
            the system's library search path\n    \
            /opt/rocm/lib\n";
        assert!(outcome.starts_with(expected), "{outcome}");
        assert!(outcome.ends_with("folder.\nHIP 6 from ~/lib/libamdhip64.so.6"), "{outcome}");
    });
}

#[test]
fn hiprtc_comes_from_the_same_release() {
    Machine::case(load_rtc, |machine| {
        machine.compile("old/libamdhip64.so.5", &format!("{FAKE_HIP}{RTC}"), &["-DMAJOR=5"]);
        assert_eq!(machine.run(&[("HIP_RS_LIBRARY", "~/old")]), "~/old/libamdhip64.so.5");

        machine.install_hip("new/libamdhip64.so.7", 7);
        machine.compile("new/libhiprtc.so.6", RTC, &[]);
        machine.compile("new/libhiprtc.so.7", RTC, &[]);
        assert_eq!(machine.run(&[("HIP_RS_LIBRARY", "~/new")]), "~/new/libhiprtc.so.7");
        let by_name = [("LD_LIBRARY_PATH", "~/other"), ("LD_PRELOAD", "~/new/libamdhip64.so.7")];
        machine.compile("other/libhiprtc.so.7", RTC, &[]);
        assert_eq!(machine.run(&by_name), "~/new/libhiprtc.so.7");

        machine.install_hip("wheel/libamdhip64.so", 8);
        machine.compile("wheel/libhiprtc.so", RTC, &[]);
        assert_eq!(machine.run(&[("HIP_RS_LIBRARY", "~/wheel")]), "~/wheel/libhiprtc.so");

        machine.install_hip("bare/libamdhip64.so.7", 8);
        machine.compile("bare/libhiprtc.so", RTC, &[]);
        let message = machine.run(&[("LD_LIBRARY_PATH", "~/bare")]);
        assert!(message.starts_with("cannot find hipRTC"), "{message}");
        assert!(message.contains("the package libhiprtc8"), "{message}");
    });
}

#[test]
fn n11_hiprtc_is_found_beside_the_file_that_a_profile_links_to() {
    Machine::case(load_rtc, |machine| {
        machine.install_hip("store/clr/lib/libamdhip64.so.7", 7);
        machine.compile("store/clr/lib/libhiprtc.so.7", RTC, &[]);
        let link = machine.path("profile/lib/libamdhip64.so.7");
        std::os::unix::fs::symlink("../../store/clr/lib/libamdhip64.so.7", link).unwrap();
        let outcome = machine.run(&[("HIP_RS_LIBRARY", "~/profile")]);
        assert_eq!(outcome, "~/store/clr/lib/libhiprtc.so.7");
    });
}

#[test]
fn n24_a_later_hip_is_used_or_else_named_as_newer() {
    Machine::case(load_hip, |machine| {
        machine.compile("lib/libamdhip64.so.8", "int hipInit() { return 0; }", &[]);
        let message = machine.run(&[("HIP_RS_LIBRARY", "~/lib")]);
        assert!(message.ends_with("update hip-rs, since HIP 8 is newer than this version"));
        // A known one is preferred, so a machine that works goes on as it did.
        for major in [8, 10, 6] {
            machine.install_hip(&format!("lib/libamdhip64.so.{major}"), major);
            let expected = format!("HIP {major} from ~/lib/libamdhip64.so.{major}");
            assert_eq!(machine.run(&[("ROCM_PATH", "~")]), expected);
        }
    });
}
