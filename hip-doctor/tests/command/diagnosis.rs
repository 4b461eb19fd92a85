use insta::assert_snapshot;
use rocm_probe::Linkage;

use crate::formats::{DIAGNOSIS_1, assert_readable_as};
use crate::machine::{
    Card, MI355X, RADEON_780M, RAPHAEL, RX_560, RX_580, RX_6700_XT, RX_7900_XTX, RX_9070, install,
};
use crate::support::{Folder, Run};

fn machine(cards: &[Card]) -> Folder {
    let folder = Folder::new();
    install(&folder, cards, "6.4.43483");
    folder
}

fn diagnose(folder: &Folder, options: &[&str], variables: &[(&str, &str)]) -> Run {
    let mut command = folder.command(&[&["--root", "root"], options].concat());
    folder.finish(command.envs(variables.iter().copied()))
}

#[test]
fn auto_picks_the_discrete_card_and_the_other_gets_relabelled_code() {
    let folder = machine(&[RAPHAEL, RX_7900_XTX]);
    let (text, json) = (diagnose(&folder, &[], &[]), diagnose(&folder, &["--json"], &[]));
    assert_eq!((text.code, json.code), (0, 0));
    assert_snapshot!(text.stdout);
    assert_snapshot!(json.stdout);
    assert_readable_as(DIAGNOSIS_1, &json.json());
}

#[test]
fn a_gpu_with_no_shipped_code_has_a_finding_unless_there_is_hiprtc() {
    let findings = |folder: &Folder| {
        let report = diagnose(folder, &["--json"], &[]).json();
        let gpus = &report["gpus"];
        assert!(gpus[0]["code_object"].is_null() && gpus[1]["code_object"] == "gfx1100");
        let findings = report["findings"].as_array().unwrap().iter().cloned();
        let ours: Vec<_> = findings.filter(|finding| finding["code"] == "no-code-object").collect();
        assert_eq!(gpus[0]["compiled_at_run_time"], ours.is_empty());
        ours
    };
    let cards = [MI355X, RX_7900_XTX];
    assert!(findings(&machine(&cards)).is_empty(), "HIP 6 holds hipRTC");

    let hip_7 = Folder::new();
    install(&hip_7, &cards, "7.2.53211");
    let library = |needs: &[&str]| {
        Linkage { needs: needs.iter().map(|&name| name.into()).collect(), ..Linkage::default() }
            .to_elf()
    };
    hip_7.write("root/opt/rocm/lib/libhiprtc.so.6", library(&[]));
    assert_snapshot!("no_hiprtc", serde_json::to_string_pretty(&findings(&hip_7)).unwrap());
    hip_7.write("root/opt/rocm/lib/libhiprtc.so.7", library(&["libgone.so"]));
    assert_eq!(findings(&hip_7).len(), 1);
    hip_7.write("root/opt/rocm/lib/libhiprtc.so.7", library(&[]));
    assert!(findings(&hip_7).is_empty());
    assert!(diagnose(&hip_7, &[], &[]).stdout.contains("gets our code from hipRTC"));
}

#[test]
fn n8_a_gpu_for_which_there_is_no_code_is_not_usable() {
    let without_hiprtc = |cards: &[Card]| {
        let folder = Folder::new();
        install(&folder, cards, "7.2.53211");
        (diagnose(&folder, &[], &[]), diagnose(&folder, &["--json"], &[]).json())
    };
    let (alone, report) = without_hiprtc(&[MI355X]);
    assert!(alone.code == 1 && report["usable"] == false && report["gpus"][0]["usable"] == false);
    assert_snapshot!(alone.stdout);

    let (beside_another, report) = without_hiprtc(&[MI355X, RAPHAEL]);
    assert!(beside_another.code == 0 && report["findings"][0]["severity"] == "warning");
    assert!(beside_another.stdout.contains("\n1 of the 2 GPUs is usable."));
}

#[test]
fn n22_auto_picks_a_small_card_before_a_large_integrated_gpu() {
    let folder = Folder::new();
    install(&folder, &[RADEON_780M, RX_560], "5.7.31921");
    let gpus = &diagnose(&folder, &["--json"], &[]).json()["gpus"];
    assert!(gpus[0]["auto"] == false && gpus[1]["auto"] == true, "{gpus:#}");
}

#[test]
fn with_no_usable_gpu_it_exits_with_1_and_the_error_comes_first() {
    let variables = [("HSA_OVERRIDE_GFX_VERSION", "11.0.0"), ("ROC_ENABLE_PRE_VEGA", "1")];
    let folder = machine(&[RX_6700_XT]);
    let run = diagnose(&folder, &[], &variables);
    assert_eq!(run.code, 1);
    assert_snapshot!(run.stdout);
    let report = diagnose(&folder, &["--json"], &variables).json();
    assert!(report["usable"] == false && report["findings"][0]["severity"] == "error");
}

#[test]
fn variables_are_escaped() {
    const HOSTILE: &str = "\x1b]0;title\x07\nerror: \u{202e}\u{9b}";
    let (folder, variables) = (machine(&[RX_580]), [("ROCR_VISIBLE_DEVICES", HOSTILE)]);
    let (text, json) =
        (diagnose(&folder, &[], &variables), diagnose(&folder, &["--json"], &variables));
    for output in [&text.stdout, &json.stdout] {
        assert!(output.chars().all(|c| c == '\n' || (' '..='~').contains(&c)), "{output}");
    }
    assert!(!text.stdout.contains("\nerror: "));
    assert_eq!(json.json()["variables"]["ROCR_VISIBLE_DEVICES"], HOSTILE);
}

#[test]
fn a_capture_gives_the_same_report_and_is_never_overwritten() {
    let (folder, variables) = (machine(&[RAPHAEL, RX_9070]), [("HIP_VISIBLE_DEVICES", "1, 0")]);
    let capture = || {
        let mut command = folder.command(&["capture", "my capture", "--root", "root"]);
        folder.finish(command.envs(variables).env("SECRET_TOKEN", "value"))
    };
    let written = capture();
    assert_eq!(written.code, 0, "{}", written.stderr);
    assert!(written.stdout.contains("`hip-doctor --root 'my capture'`"), "{}", written.stdout);
    let original = diagnose(&folder, &["--json"], &variables).stdout;
    assert!(original.contains("visible-devices-cut"), "{original}");
    assert_eq!(folder.run(&["--json", "--root", "my capture"]).stdout, original);
    assert_eq!(capture().code, 2);
}

#[test]
fn a_missing_root_is_an_error_and_an_empty_one_has_no_gpu() {
    let folder = Folder::new();
    let missing = diagnose(&folder, &[], &[]);
    assert!(missing.code == 2 && missing.stderr.contains("root"), "{}", missing.stderr);
    folder.write("root/empty", "");
    let empty = diagnose(&folder, &[], &[]);
    assert_eq!(empty.code, 1);
    assert_snapshot!(empty.stdout);
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let folder = machine(&[RX_580]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = folder.finish(folder.command(&["--root", "root"]).stdout(writer));
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}
