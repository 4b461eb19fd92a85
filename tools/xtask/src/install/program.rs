//! A user's program, first without the simulator and then with it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::readme;
use super::source::Source;
use super::user::User;
use crate::process;
use crate::workspace::{self, Package};

const NAME: &str = "program";
const NEED_A_C_COMPILER: [&str; 3] = ["bindgen", "cc", "cmake"];
const SIMULATOR: [&str; 2] = ["hip-sim", "hip-sim-isa"];

const OPEN_RUNTIME: &str = r#"
use {hip_nn as _, miopen_rs as _};

fn main() {
    if let Err(error) = hip_rs::Runtime::system() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
"#;

pub fn check(user: &User, source: &Source, shipped: &[Package]) -> Result<()> {
    let project = Project { user, source, folder: user.empty_folder(NAME)? };
    let mut dependencies = vec!["hip-rs", "hip-nn", "miopen-rs"];
    let tree = project.depend_on(&dependencies)?;
    check_tree(&tree, source, shipped, &SIMULATOR)?;
    for program in [OPEN_RUNTIME, &readme::program()?] {
        project.build(program)?;
        check_explanation(&project.run()?)?;
    }
    println!("from {source}: the program builds, and explains why it has no GPU");

    dependencies.extend(["hip-sim", "hip-build"]);
    check_tree(&project.depend_on(&dependencies)?, source, shipped, &[])?;
    project.build(&readme::simulated_program()?)?;
    let start = Instant::now();
    let output = project.run()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "the README's program failed: {output:?}");
    readme::check_output(&String::from_utf8_lossy(&output.stdout))?;
    println!("from {source}: the README's convolution is right, in {seconds:.1} s unoptimised");
    Ok(())
}

struct Project<'a> {
    user: &'a User,
    source: &'a Source,
    folder: PathBuf,
}

impl Project<'_> {
    /// Returns every package that the project then needs, on any platform.
    fn depend_on(&self, names: &[&str]) -> Result<Vec<Package>> {
        let lines: String = names.iter().map(|name| self.source.dependency(name)).collect();
        let head = format!("[package]\nname = \"{NAME}\"\nedition = \"2024\"\n\n[workspace]\n");
        fs::write(self.folder.join("Cargo.toml"), format!("{head}\n[dependencies]\n{lines}"))?;
        write_main(&self.folder, "")?;
        workspace::packages(self.source.cargo(self.user, "metadata").current_dir(&self.folder))
    }

    fn build(&self, main: &str) -> Result<()> {
        write_main(&self.folder, main)?;
        process::output(self.source.cargo(self.user, "build").current_dir(&self.folder)).map(drop)
    }

    fn run(&self) -> Result<Output> {
        Ok(self.user.command(self.user.path("target/debug").join(NAME)).output()?)
    }
}

fn write_main(project: &Path, main: &str) -> Result<()> {
    fs::create_dir_all(project.join("src"))?;
    Ok(fs::write(project.join("src/main.rs"), main)?)
}

fn check_tree(
    tree: &[Package],
    source: &Source,
    shipped: &[Package],
    unwanted: &[&str],
) -> Result<()> {
    for package in tree {
        let name = package.name.as_str();
        let is_unwanted = NEED_A_C_COMPILER.contains(&name) || unwanted.contains(&name);
        ensure!(!is_unwanted, "from {source}, a user's program depends on {name}");
        if shipped.iter().any(|ours| ours.name == name) {
            ensure!(
                source.supplied(package),
                "from {source}, a user gets another project's {name}: {}",
                package.manifest_path.display()
            );
            // That of the kernels only lists their files.
            let may_have_one = name == "hip-kernels";
            ensure!(may_have_one || !package.has_build_script(), "{name} has a build script");
        }
    }
    Ok(())
}

fn check_explanation(output: &Output) -> Result<()> {
    let error = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.code() == Some(1)
            && ["AMD GPU", "libamdhip64", "\n"].iter().all(|part| error.trim().contains(part)),
        "on a machine with no ROCm, which this task needs, the program must fail and say why, \
         but it ended with {} and said:\n{error}",
        output.status
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn package(name: &str, source: &str, kind: &str) -> Package {
        let fields = json!({
            "name": name, "version": "0.1.0", "source": source, "manifest_path": "Cargo.toml",
            "dependencies": [], "targets": [{ "kind": [kind] }],
        });
        serde_json::from_value(fields).unwrap()
    }

    #[test]
    fn a_tree_is_refused_for_each_thing_that_it_must_not_hold() {
        let (ours, theirs) = ("git+file:///ours", "registry+theirs");
        let source = Source::Git { url: "file:///ours".into() };
        let shipped = [package("hip-sys", ours, "lib")];
        let check = |used| check_tree(&[used], &source, &shipped, &SIMULATOR);
        check(package("hip-sys", ours, "lib")).unwrap();
        check(package("libc", theirs, "custom-build")).unwrap();
        for (used, cause) in [
            (package("bindgen", theirs, "lib"), "depends on bindgen"),
            (package("hip-sim", ours, "lib"), "depends on hip-sim"),
            (package("hip-sys", theirs, "lib"), "another project's hip-sys"),
            (package("hip-sys", ours, "custom-build"), "has a build script"),
        ] {
            assert!(check(used).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
