//! A full disk or a kill in mid-write loses no report, and leaves no half of a capture.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::machine::{RX_580, install};
use crate::support::Folder;

/// With a limit on the size of files, a write fails as on a full disk, or else is fatal.
const FULL: &str = "trap '' XFSZ; ulimit -f 0";
const KILLED: &str = "ulimit -c 0; ulimit -f 0";

fn run_after(preparation: &str, folder: &Folder, arguments: &str) -> Output {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{preparation}; exec \"$0\" {arguments}")]);
    command.arg(env!("CARGO_BIN_EXE_hip-doctor")).current_dir(folder.path()).output().unwrap()
}

#[test]
fn the_earlier_report_is_kept() {
    let folder = Folder::new();
    let report = folder.write("report", "earlier");
    for (preparation, code) in [(FULL, Some(2)), (KILLED, None), ("exec >/dev/full", Some(2))] {
        let output =
            run_after(preparation, &folder, "selftest --device sim:gfx803 --output report");
        assert_eq!(output.status.code(), code, "{output:?}");
        assert_eq!(fs::read_to_string(&report).unwrap(), "earlier", "{preparation}");
    }
}

#[test]
fn an_interrupted_run_keeps_the_earlier_report_and_its_own_results() {
    let folder = Folder::new();
    let report = folder.write("report.json", "earlier");
    let arguments = ["selftest", "--device", "sim:gfx803", "--output", "report.json"];
    for number in 1..=2 {
        let mut run = folder.command(&arguments).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(run.stdout.take().unwrap()).lines().map(Result::unwrap);
        let has_passed_two =
            lines.by_ref().filter(|line| line.starts_with("  ok")).nth(1).is_some();
        let rival = folder.run(&arguments);
        run.kill().unwrap();
        assert!(has_passed_two && run.wait().unwrap().code().is_none());
        assert!(rival.code == 2 && rival.stderr.contains("another run"), "{}", rival.stderr);

        assert_eq!(fs::read_to_string(&report).unwrap(), "earlier");
        let part = File::open(folder.path().join(format!("report.unfinished-{number}.json")));
        let part: Value = serde_json::from_reader(part.unwrap()).unwrap();
        let checks = part["checks"].as_array().unwrap();
        let results = [&part, &checks[0], checks.last().unwrap()].map(|each| &each["result"]);
        assert_eq!(results, ["unfinished", "passed", "unfinished"]);
    }
}

#[test]
fn a_capture_is_whole_or_absent() {
    let folder = Folder::new();
    install(&folder, &[RX_580], "6.4.43483");
    let capture = |preparation| run_after(preparation, &folder, "capture new --root root").status;
    assert_eq!(capture(FULL).code(), Some(2));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(capture(KILLED).code(), None);
    assert!(!folder.path().join("new").exists());
    assert!(capture("true").success());
    assert_eq!(folder.run(&["--root", "new"]).code, 0);
}

#[test]
fn a_full_standard_output_is_an_error() {
    let (folder, full) = (Folder::new(), File::options().write(true).open("/dev/full").unwrap());
    let run = folder.finish(folder.command(&["--root", "."]).stdout(full));
    assert!(run.code == 2 && run.stderr.contains("standard output"), "{}", run.stderr);
}
