//! A crate in a temporary folder. It shares the workspace's target folder and lock file.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const NO_COMPILER: (&str, &str) = ("HIP_BUILD_COMPILER", "none");

pub fn checkout() -> &'static str {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_str().unwrap()
}

pub struct Project {
    folder: TempDir,
}

impl Project {
    /// `None` if there is no clang.
    pub fn empty() -> Option<Project> {
        let clang = test_support::tool("clang-22")?;
        let project = Project { folder: TempDir::with_prefix("größe and space ").unwrap() };
        fs::copy(Path::new(checkout()).join("Cargo.lock"), project.path("Cargo.lock")).unwrap();
        let counted = format!("#!/bin/sh\necho \"$@\" >> \"$0.log\"\nexec {clang:?} \"$@\"\n");
        project.write("clang", &counted);
        fs::set_permissions(project.path("clang"), fs::Permissions::from_mode(0o755)).unwrap();
        Some(project)
    }

    /// A program that prints what `include_kernels!("a")` would hold, with no need to build hip-rs.
    /// `a.hip` includes `inc/value.h`, and `b.hip` nothing.
    pub fn new(name: &str, settings: &str) -> Option<Project> {
        let project = Project::empty()?;
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = \"2024\"\n\
             [build-dependencies]\nhip-build = {{ path = \"{}/hip-build\" }}\n",
            checkout()
        );
        project.write("Cargo.toml", &manifest);
        project.configure(settings);
        // Unique, or the objects of this test's last run would still be up to date.
        let unique = format!("// {}\n", project.path("").display());
        project.write(
            "a.hip",
            &format!("{unique}#include \"value.h\"\n__global__ void NAME() {{}}\n"),
        );
        project.write("b.hip", &unique);
        project.write("inc/value.h", "#define NAME first_name\n");
        project.write(
            "src/main.rs",
            r#"const A: Result<(&[&[u8]], &[(&str, &str)]), &str> = include!(concat!(env!("OUT_DIR"), "/hip-build/a.rs"));
            fn main() {
                let name = |image| String::from_utf8_lossy(image).contains("first_name");
                let names = A.map(|(images, _)| Vec::from_iter(images.iter().map(|image| name(image))));
                println!("first name: {names:?}");
            }"#,
        );
        Some(project)
    }

    pub fn configure(&self, settings: &str) {
        let script = format!(
            r#"fn main() -> Result<(), hip_build::Error> {{
                let mut build = hip_build::Build::new();
                build.targets(["gfx803", "gfx1030"]).include("inc"){settings}.compile(["a.hip", "b.hip"])
            }}"#
        );
        self.write("build.rs", &script);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// How many times `source` has been compiled.
    pub fn compilations(&self, source: &str) -> usize {
        let log = fs::read_to_string(self.path("clang.log")).unwrap_or_default();
        log.matches(&format!(" {source} ")).count()
    }

    /// Either way, all that Cargo printed.
    pub fn cargo(&self, command: &str, variables: &[(&str, &str)]) -> Result<String, String> {
        let output = Command::new(env!("CARGO"))
            .args([command, "--offline", "--color=never"])
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
            .env("CARGO_PROFILE_DEV_DEBUG", "line-tables-only")
            .env("HIP_BUILD_COMPILER", self.path("clang"))
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        if output.status.success() { Ok(text) } else { Err(text) }
    }
}

#[track_caller]
pub fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}
