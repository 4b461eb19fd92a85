//! `cargo install` of hip-doctor, and a short use of it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Result, ensure};

use super::source::Source;
use super::user::User;
use crate::process;

pub fn check(user: &User, source: &Source) -> Result<()> {
    let root = user.empty_folder("installed")?;
    process::output(source.install(user, "hip-doctor").args(["--debug", "--root"]).arg(&root))?;
    let doctor = root.join("bin/hip-doctor");
    diagnose(user, &doctor)?;
    let passed = pass_first_check(user, &doctor)?;
    println!("from {source}: hip-doctor installs, diagnoses, and passes {passed}");
    Ok(())
}

fn diagnose(user: &User, doctor: &Path) -> Result<()> {
    let output = user.command(doctor).output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    ensure!(
        output.status.code() == Some(1) && text.contains("error[") && text.contains("fix: "),
        "on a machine with no ROCm, hip-doctor must give a cause and a fix: {output:?}"
    );
    Ok(())
}

/// The whole self-test would take too long unoptimised.
fn pass_first_check(user: &User, doctor: &Path) -> Result<String> {
    let mut selftest = user.command(doctor);
    let mut child =
        selftest.args(["selftest", "--device=sim:gfx803"]).stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().expect("it was piped")).lines();
    let first = lines.by_ref().map_while(Result::ok).find(|line| line.starts_with(' '));
    child.kill()?;
    child.wait()?;
    let first = first.unwrap_or_default();
    match first.trim().strip_prefix("ok ") {
        Some(check) => Ok(check.trim().to_owned()),
        None => anyhow::bail!("the self-test's first check did not pass: {first:?}"),
    }
}
