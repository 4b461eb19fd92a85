//! Runs a group of cases in child processes, and judges what becomes of each.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use anyhow::{Result, ensure};
use hip_rs::hsaco::HipVersion;

use crate::case::{Body, Case, Machine, Outcome, PITFALLS};
use crate::cases::hiprtc;
use crate::child;
use crate::setup::{Host, MEMORY_MIB, Setup};

/// How the stand-in's lines start.
const RAN: &str = "hsa-stand-in: ran ";
const COPIED: &str = "hsa-stand-in: copied ";
const FAULT: &str = "hsa-stand-in: GPU fault";
const UNSUPPORTED: &str = "hsa-stand-in: unsupported";

/// The release that hip-sim says it is, and the others that it is compared with.
const SIMULATED_RELEASE: HipVersion = HipVersion::new(6, 4);
const OTHER_RELEASES: [(u32, u32); 4] = [(5, 2), (5, 7), (6, 3), (7, 2)];

struct Supervisor<'a> {
    host: Host,
    group: &'a str,
    launcher: &'a [OsString],
    passed: usize,
    failed: usize,
    /// All that the children wrote to standard error.
    log: String,
}

pub fn run(host: Host, group: &str, launcher: &[OsString]) -> Result<()> {
    let mut cases = Case::of_group(group);
    cases.retain(|case| host != Host::Simulator || case.machine == Machine::default());
    let shares = |case: &Case| matches!(case.body, Body::Check(_)) && !case.is_alone;
    cases.sort_by_key(|case| (!shares(case), case.machine.gpus, case.machine.variable));

    let mut supervisor = Supervisor { host, group, launcher, passed: 0, failed: 0, log: "".into() };
    for mut batch in cases.chunk_by(|a, b| shares(a) && shares(b) && a.machine == b.machine) {
        // After a crash, a new child takes the rest.
        while !batch.is_empty() {
            batch = &batch[supervisor.run_child(batch)?..];
        }
    }
    supervisor.check_log();
    let Supervisor { passed, failed, .. } = supervisor;
    ensure!(failed == 0, "{failed} failed and {passed} passed");
    println!("{passed}");
    Ok(())
}

impl Supervisor<'_> {
    /// Gives the number of cases that came to an end.
    fn run_child(&mut self, cases: &[Case]) -> Result<usize> {
        let caches = tempfile::tempdir()?;
        let output = self.command(cases)?.env("HIP_RS_CACHE", caches.path()).output()?;
        let log = String::from_utf8_lossy(&output.stderr);
        let stdout = String::from_utf8_lossy(&output.stdout);
        let mut outcomes: Vec<_> = stdout.lines().filter_map(child::outcome).collect();
        if outcomes.len() < cases.len() {
            outcomes.push(death(output.status, &log));
        } else if !output.status.success() {
            self.fail("the end of the process", death(output.status, &log));
        }
        let failed_before = self.failed;
        cases.iter().zip(&outcomes).for_each(|(case, outcome)| self.judge(case, outcome));
        self.check_use_of_hiprtc(&cases[0], caches.path());
        if self.failed > failed_before {
            let remarks = log.lines().filter(|l| !l.starts_with(RAN) && !l.starts_with(COPIED));
            remarks.for_each(|line| eprintln!("    {line}"));
        }
        self.log += &log;
        Ok(outcomes.len())
    }

    fn command(&self, cases: &[Case]) -> Result<Command> {
        let program = std::env::current_exe()?.into_os_string();
        let words: Vec<_> = self.launcher.iter().chain([&program]).collect();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).args(["--host", &self.host.to_string(), "child", self.group]);
        command.args(cases.iter().map(|case| case.name));

        let Machine { gpus, variable } = cases[0].machine;
        let pair = [Setup::target_of(self.group); 2].join(",");
        command.env("HSA_STAND_IN_GPUS", gpus.unwrap_or(&pair)).env("HSA_STAND_IN_TRACE", "1");
        command.env("HSA_STAND_IN_MEMORY_MIB", MEMORY_MIB.to_string()).envs(variable);
        // comgr has a cache too, which would hide the compiler from hipRTC's cases.
        if self.group != PITFALLS {
            command.env("AMD_COMGR_CACHE", "0");
        }
        // Freed and new heap memory is overwritten, so that using it fails each time. HIP 5.2 does
        // not survive that when it meets a GPU that it does not know.
        if gpus.is_none() {
            command.env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165");
        }
        Ok(command)
    }

    fn judge(&mut self, case: &Case, outcome: &Outcome) {
        let expected = match (&case.body, self.host) {
            (Body::Check(_), _) => &[Outcome::Success],
            (Body::Probe(_, expected), Host::Real(version)) => expected(version),
            (Body::Probe(_, expected), Host::Simulator) => {
                return self.judge_simulator(case.name, outcome, *expected);
            }
        };
        if expected.contains(outcome) {
            self.passed += 1;
        } else {
            self.fail(case.name, format_args!("expected {}, found: {outcome}", expected[0]));
        }
    }

    /// hip-sim may answer a misuse in its own way, but must not let it pass where HIP does not.
    fn judge_simulator(
        &mut self,
        name: &str,
        outcome: &Outcome,
        expected: fn(HipVersion) -> &'static [Outcome],
    ) {
        let is_lenient =
            |version| *outcome == Outcome::Success && !expected(version).contains(outcome);
        if matches!(outcome, Outcome::Error(_) | Outcome::Hang) {
            return self.fail(name, outcome);
        }
        if is_lenient(SIMULATED_RELEASE) {
            let real = &expected(SIMULATED_RELEASE)[0];
            return self
                .fail(name, format_args!("success, but HIP {SIMULATED_RELEASE} gives {real}"));
        }
        let others = OTHER_RELEASES.map(|(major, minor)| HipVersion::new(major, minor));
        for version in others.into_iter().filter(|&version| is_lenient(version)) {
            eprintln!("  note: {name} succeeds, but HIP {version} gives {}", expected(version)[0]);
        }
        self.passed += 1;
    }

    /// Whatever hipRTC compiles is cached. Its own cases must show that, and no other may.
    fn check_use_of_hiprtc(&mut self, case: &Case, caches: &Path) {
        let is_due = case.machine.variable.is_some_and(|(name, _)| name == hiprtc::FORCE_VARIABLE);
        let has_compiled = caches.join("hiprtc").exists();
        if has_compiled != is_due {
            let what = if has_compiled { "some code" } else { "nothing" };
            self.fail(case.name, format_args!("hipRTC compiled {what} in its process"));
        }
    }

    /// HIP must have run kernels of its own, and asked for nothing that the stand-in lacks.
    fn check_log(&mut self) {
        let log = std::mem::take(&mut self.log);
        if let Some(line) = log.lines().find(|line| line.starts_with(UNSUPPORTED)) {
            self.fail("the stand-in", line);
        }
        if self.host != Host::Simulator && self.group != PITFALLS {
            for kernel in ["__amd_rocclr_fillBuffer", "__amd_rocclr_copyBuffer"] {
                if !log.contains(&format!("{RAN}{kernel}")) {
                    self.fail("the stand-in", format_args!("it never ran {kernel}"));
                }
            }
        }
    }

    fn fail(&mut self, name: &str, reason: impl std::fmt::Display) {
        eprintln!("  {name}: {reason}");
        self.failed += 1;
    }
}

fn death(status: ExitStatus, log: &str) -> Outcome {
    match status.signal() {
        Some(libc::SIGABRT) if log.contains(FAULT) => Outcome::GpuFault,
        Some(libc::SIGABRT) => Outcome::Abort,
        Some(libc::SIGSEGV | libc::SIGBUS) => Outcome::Segfault,
        Some(libc::SIGALRM) => Outcome::Hang,
        _ => Outcome::Error(format!("the process ended ({status})")),
    }
}
