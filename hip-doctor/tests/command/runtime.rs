//! The child process, with a stub in HIP's place. Other findings depend on this machine.

use std::process::Command;
use std::time::{Duration, Instant};

use insta::assert_snapshot;
use serde_json::Value;

use crate::formats::{RUNTIME_1, assert_readable_as};
use crate::support::{Folder, Run};

const LIBRARY: &str = "root/usr/lib/libamdhip64.so.5";

struct Stub(Folder);

impl Stub {
    fn build() -> Option<Self> {
        let mut cc = Command::new(test_support::tool("cc")?);
        let folder = Folder::new();
        // Every other function that hip-rs asks for at start-up does nothing.
        let required = include_str!("../../../hip-rs/src/runtime/start.rs").split("c\"hip").skip(1);
        let names: std::collections::BTreeSet<_> =
            required.filter_map(|rest| rest.split('"').next()).collect();
        let idle = names.iter().filter(|name| !name.ends_with("R0600"));
        let idle =
            idle.map(|name| format!("__attribute__((weak)) int hip{name}() {{ return 0; }}\n"));
        cc.args(["-shared", "-fPIC", "-o"]).arg(folder.write(LIBRARY, ""));
        cc.arg(folder.write("stub.c", include_str!("stub_hip.c")));
        assert!(
            cc.arg(folder.write("idle.c", idle.collect::<String>())).status().unwrap().success()
        );
        Some(Self(folder))
    }

    fn run(&self, behaviour: &str, options: &[&str]) -> Run {
        let mut command = self.0.command(&[&["--json"], options].concat());
        command.env("STUB", behaviour).env("HIP_RS_LIBRARY", self.0.path().join(LIBRARY));
        self.0.finish(&mut command)
    }
}

fn runtime_findings(run: &Run) -> Vec<String> {
    let report = run.json();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let findings = report["findings"].as_array().unwrap().iter();
    let ours = findings.filter(|finding| text(&finding["code"]).starts_with("runtime-"));
    let parts = ["severity", "code", "summary"];
    let lines = ours.map(|finding| parts.map(|part| text(&finding[part])).join(": "));
    // A real GPU in this machine is one that the stub does not list.
    lines
        .filter(|line| !line.contains("does not list"))
        .map(|line| line.replace(" (core dumped)", ""))
        .collect()
}

#[test]
fn a_runtime_that_starts_has_the_last_word() {
    let Some(stub) = Stub::build() else { return };
    let run = stub.run("work", &[]);
    let report = run.json();
    assert_readable_as(RUNTIME_1, &report);
    assert_eq!((run.code, runtime_findings(&run)), (0, vec![]), "{report:#}");
    assert!(
        report["runtime"]["version"] == "5.7" && !run.stdout.contains("\"error\","),
        "{report:#}"
    );
    let picked = report["gpus"].as_array().unwrap().iter().find(|gpu| gpu["auto"] == true).unwrap();
    assert!(picked["name"] == "Stub" && picked["code_object"] == "gfx1030", "{picked:#}");
}

#[test]
fn a_crash_or_a_failure_is_a_finding() {
    let Some(stub) = Stub::build() else { return };
    let cases = [
        ("abort on loading", 1),
        ("segfault", 1),
        ("exit", 1),
        ("no stream", 1),
        ("crash on the second GPU", 0),
    ];
    let findings = cases.map(|(behaviour, code)| {
        let run = stub.run(behaviour, &[]);
        assert_eq!(run.code, code, "{behaviour}: {}", run.stdout);
        format!("{behaviour}\n  {}", runtime_findings(&run).join("\n  "))
    });
    assert_snapshot!(findings.join("\n"));
}

#[test]
fn a_hang_is_a_finding_even_if_the_runtime_keeps_printing() {
    let Some(stub) = Stub::build() else { return };
    for behaviour in ["hang", "chatter"] {
        let start = Instant::now();
        let run = stub.run(behaviour, &["--time-limit", "2"]);
        assert!(run.code == 1 && start.elapsed() < Duration::from_secs(25));
        let expected = "error: runtime-hung: HIP gave no answer for 2 s while it was starting";
        assert!(runtime_findings(&run)[0].starts_with(expected), "{}", run.stdout);
    }
}

#[test]
fn nothing_is_loaded_from_a_folder_or_when_told_not_to_start() {
    let Some(stub) = Stub::build() else { return };
    let mark = stub.0.path().join("mark");
    for options in [&["--root", "root"][..], &["--no-start"]] {
        let report = stub.run("leave a mark", options).json();
        assert!(
            report["libraries"][0]["name"] == "HIP" && report["runtime"].is_null(),
            "{report:#}"
        );
        assert!(!mark.exists());
    }
    stub.run("leave a mark", &[]);
    assert!(mark.exists());
}

#[test]
#[cfg(target_env = "gnu")]
fn a_refusal_that_no_file_shows_gets_the_fix_for_the_loaders_error() {
    let Some(cc) = test_support::tool("cc") else { return };
    let folder = Folder::new();
    let source = folder.write("tls.c", "__thread char big[40000]; char *mine() { return big; }");
    let mut cc = Command::new(cc);
    cc.args(["-shared", "-fPIC", "-ftls-model=initial-exec", "-o"]).arg(folder.write(LIBRARY, ""));
    assert!(cc.arg(source).status().unwrap().success());
    let report = Stub(folder).run("work", &[]).json();
    let mut findings = report["findings"].as_array().unwrap().iter();
    let finding = findings.find(|finding| finding["code"] == "hip-refused").unwrap();
    assert!(finding["summary"].as_str().unwrap().ends_with("in static TLS block"), "{finding}");
    assert!(finding["fix"].as_str().unwrap().contains("optional_static_tls="), "{finding}");
}
