use serde_json::Value;

use crate::formats::{SELFTEST_1, assert_readable_as};
use crate::support::Folder;

#[test]
fn a_simulated_run_says_so_first_and_last_and_in_its_report() {
    let folder = Folder::new();
    let run = folder.run(&["selftest", "--device", "sim:gfx1031"]);
    assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
    let notice = Some("Not a real GPU: this runs on a simulated gfx1031.");
    assert_eq!((run.stdout.lines().next(), run.stdout.lines().last()), (notice, notice));
    assert!(!run.stdout.contains("FLOP"));

    let text = std::fs::read_to_string(folder.path().join("hip-doctor-selftest.json")).unwrap();
    let report: Value = serde_json::from_str(&text).unwrap();
    assert!(!folder.path().join("hip-doctor-selftest.unfinished-1.json").exists());
    assert_readable_as(SELFTEST_1, &report);
    assert!(report["result"] == "passed" && report["ran_on"] == "simulator", "{text}");
    assert!(!text.contains(folder.path().to_str().unwrap()));
    let checks = report["checks"].as_array().unwrap();
    assert!(checks.len() >= 2);
    assert!(checks.iter().all(|check| check["cases"] != 0 && check["timings"][0].is_null()));
}

#[test]
fn a_gpu_that_cannot_be_opened_is_never_replaced_by_the_simulator() {
    let folder = Folder::new();
    for device in ["0", "auto"] {
        let mut command = folder.command(&["selftest", "--device", device]);
        let run = folder.finish(command.env("HIP_RS_LIBRARY", folder.write("broken.so", "text")));
        assert_eq!((run.code, run.stdout.as_str()), (1, ""), "{}", run.stderr);
        assert!(run.stderr.contains("broken.so"), "{}", run.stderr);
    }
}

#[test]
fn a_report_that_cannot_be_written_stops_the_run_at_once() {
    let run = Folder::new().run(&["selftest", "--device", "sim:gfx803", "--output", "no/folder"]);
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("cannot write the report to no/folder"), "{}", run.stderr);
    assert!(!run.stdout.contains("conv2d"));
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in [&["selftest", "--device", "fast"][..], &["inspect"], &["--nonsense"]] {
        assert_eq!(Folder::new().run(arguments).code, 2, "{arguments:?}");
    }
}
