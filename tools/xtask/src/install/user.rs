//! A user's folder and environment.

use std::env;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process;

/// Variables that could choose a HIP or a compiler, or change how Rust is built.
const CLEARED_PREFIXES: [&str; 7] =
    ["HIP", "ROCM", "HSA_", "MIOPEN", "LIBCLANG", "LD_LIBRARY_PATH", "RUSTFLAGS"];

/// Only to save time. All builds get them, so that they share what they can.
const QUICK_PROFILE: &str = "\
[profile.dev]
debug = false
incremental = false

# These undo the checkout's settings, which `cargo install --git` obeys.
[profile.dev.package]
hip-sim-isa = { opt-level = 0, debug-assertions = true, overflow-checks = true }
hip-nn-reference = { opt-level = 0 }
";

pub struct User {
    folder: PathBuf,
}

impl User {
    pub fn new(folder: &Path) -> Result<User> {
        let user = User { folder: folder.join("hip-rs-user") };
        let tools = user.empty_folder("tools")?;
        let sysroot = process::output(Command::new("rustc").arg("--print=sysroot"))?;
        let rust = Path::new(String::from_utf8(sysroot)?.trim()).join("bin");
        for tool in [rust.join("cargo"), rust.join("rustc"), find("cc")?, find("ld")?] {
            link(&tool, &tools.join(tool.file_name().context("a tool has a name")?))?;
        }
        fs::write(user.path("profile.toml"), QUICK_PROFILE)?;
        Ok(user)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.path(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(folder)
    }

    /// A command whose `PATH` holds only Cargo, rustc and the linker.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        for (name, _) in env::vars_os() {
            if CLEARED_PREFIXES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                command.env_remove(name);
            }
        }
        command.current_dir(&self.folder).env("PATH", self.path("tools"));
        command.env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = self.command(self.path("tools/cargo"));
        cargo.env("CARGO_TARGET_DIR", self.path("target"));
        cargo.args([subcommand, "--quiet", "--config"]).arg(self.path("profile.toml"));
        cargo
    }
}

fn find(tool: &str) -> Result<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join(tool))
        .find(|path| path.is_file())
        .with_context(|| format!("Rust needs {tool} to link, and it is not on the PATH"))
}

fn link(tool: &Path, name: &Path) -> Result<()> {
    ensure!(
        cfg!(unix),
        "cannot link {} to {}: this task needs Unix",
        name.display(),
        tool.display()
    );
    #[cfg(unix)]
    std::os::unix::fs::symlink(tool, name)?;
    Ok(())
}
