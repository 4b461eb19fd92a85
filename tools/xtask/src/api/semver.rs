//! Has `cargo-semver-checks` compare the API with the released one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::{CRATES, rustdoc};
use crate::{process, tree};

/// The commit that first added this file is the release.
const MARKER: &str = "api/RELEASED";
const PROGRAMS: &str = "tools/compat/tests";
/// Without these the tool cannot tell which traits are sealed, or which items are hidden.
const RUSTDOC_FLAGS: [&str; 2] = ["--document-private-items", "--document-hidden-items"];

#[derive(Args)]
pub struct Arguments {
    /// Compare with this commit, and not with the one that added api/RELEASED.
    #[arg(long, value_name = "COMMIT")]
    against: Option<String>,
}

pub fn check(arguments: &Arguments) -> Result<()> {
    let baseline = match &arguments.against {
        Some(name) => {
            Some(git(tree::root(), &["rev-parse", "--verify", &format!("{name}^{{commit}}")])?)
        }
        None => released_commit(tree::root())?,
    };
    let Some(commit) = baseline else {
        println!("SKIPPED: no commit has added {MARKER}, so there is no release to compare with");
        ensure!(std::env::var_os("CI").is_none(), "CI may not skip this: commit {MARKER}");
        return Ok(());
    };
    ensure_programs_are_unchanged(tree::root(), &commit)?;
    process::output(tool().arg("--version")).context(".ci/run shows how to install the tool")?;

    let folder = tree::root().join("target/api-baseline");
    // It has its own target folder, since Cargo would take one tree's builds for the other's.
    let old = rustdoc::build(&export(&commit, &folder)?, &folder.join("target"), &RUSTDOC_FLAGS)?;
    let new = rustdoc::build(tree::root(), &super::target_folder(), &RUSTDOC_FLAGS)?;
    let mut broken = Vec::new();
    for name in CRATES {
        println!("{name}");
        let mut tool = tool();
        // Otherwise the version number would decide what may break.
        tool.args(["--release-type", "minor", "--baseline-rustdoc"]).arg(old.json(name)?);
        if !tool.arg("--current-rustdoc").arg(new.json(name)?).status()?.success() {
            broken.push(name);
        }
    }
    ensure!(broken.is_empty(), "{} would break programs written for {commit}", broken.join(", "));
    println!("{} crates keep the API of {commit}", CRATES.len());
    Ok(())
}

/// A break must not be hidden by editing a program that shows it.
fn ensure_programs_are_unchanged(repository: &Path, commit: &str) -> Result<()> {
    let difference =
        ["diff", "--name-only", "--no-renames", "--diff-filter=a", commit, "--", PROGRAMS];
    let changed = git(repository, &difference)?;
    ensure!(changed.is_empty(), "{PROGRAMS} may only be added to, but these differ:\n{changed}");
    Ok(())
}

fn tool() -> Command {
    let mut tool = Command::new("cargo-semver-checks");
    tool.arg("semver-checks");
    tool
}

fn released_commit(repository: &Path) -> Result<Option<String>> {
    ensure!(
        git(repository, &["rev-parse", "--is-shallow-repository"])? == "false",
        "cannot find the commit that added {MARKER} in a shallow clone: run `git fetch --unshallow`"
    );
    let additions = ["log", "--full-history", "--diff-filter=A", "--format=%H", "--", MARKER];
    Ok(git(repository, &additions)?.lines().last().map(str::to_owned))
}

/// Writes out the files of `commit` below `folder`, and returns where.
fn export(commit: &str, folder: &Path) -> Result<PathBuf> {
    let files = folder.join("files");
    if files.exists() {
        fs::remove_dir_all(&files)?;
    }
    fs::create_dir_all(&files)?;
    let archive = folder.join("files.tar");
    git(tree::root(), &["archive", &format!("--output={}", archive.display()), commit])?;
    // With the commit's own times, Cargo could miss that an older commit differs.
    process::output(Command::new("tar").arg("-xmf").arg(&archive).arg("-C").arg(&files))?;
    fs::remove_file(archive)?;
    Ok(files)
}

fn git(repository: &Path, arguments: &[&str]) -> Result<String> {
    let output = process::output(Command::new("git").current_dir(repository).args(arguments))?;
    Ok(String::from_utf8(output)?.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_release_is_the_first_commit_to_add_the_marker_and_its_programs_stay() {
        if test_support::tool("git").is_none() {
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let commit = || {
            git(root, &["add", "--all"]).unwrap();
            let author = ["-c", "user.name=test", "-c", "user.email="];
            let commit = ["commit", "--allow-empty", "--no-gpg-sign", "--no-verify", "-mChange"];
            git(root, &[author.as_slice(), &commit].concat()).unwrap();
            git(root, &["rev-parse", "HEAD"]).unwrap()
        };
        git(root, &["init"]).unwrap();
        commit();
        assert_eq!(released_commit(root).unwrap(), None);

        fs::create_dir(root.join("api")).unwrap();
        fs::write(root.join(MARKER), "").unwrap();
        let programs = root.join(PROGRAMS);
        fs::create_dir_all(&programs).unwrap();
        fs::write(programs.join("old.rs"), "").unwrap();
        let release = commit();
        fs::write(programs.join("new.rs"), "").unwrap();
        commit();
        ensure_programs_are_unchanged(root, &release).unwrap();
        fs::write(programs.join("old.rs"), "edited").unwrap();
        ensure_programs_are_unchanged(root, &release).unwrap_err();

        fs::remove_file(root.join(MARKER)).unwrap();
        commit();
        fs::write(root.join(MARKER), "again").unwrap();
        commit();
        assert_eq!(released_commit(root).unwrap(), Some(release));

        let url = format!("file://{}", root.display());
        git(root, &["clone", "--depth=1", &url, "shallow"]).unwrap();
        let error = released_commit(&root.join("shallow")).unwrap_err();
        assert!(error.to_string().contains("--unshallow"), "{error}");
    }
}
