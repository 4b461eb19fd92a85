//! A full disk or a kill in mid-write loses no report, and leaves no half of a capture.

use std::fs::{self, File};
use std::process::{Command, Output};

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
