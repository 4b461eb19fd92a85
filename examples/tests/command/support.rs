//! Starts an example in a folder of its own.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("build the examples first: cargo build --examples");
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn assert_succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn assert_refused(&self, phrases: &[&str]) {
        let is_named = phrases.iter().all(|phrase| self.stderr.contains(phrase));
        assert!(matches!(self.code, Some(1 | 2)) && is_named, "{phrases:?} in {}", self.stderr);
    }
}

/// The working folder of an example, and its home.
pub struct Folder {
    folder: TempDir,
    pub program: &'static str,
}

impl Folder {
    /// `program` is the example's name, and then the arguments that every run gets.
    pub fn new(program: &'static str) -> Self {
        Self { folder: tempfile::Builder::new().prefix("données ").tempdir().unwrap(), program }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn names(&self) -> Vec<OsString> {
        let entries = fs::read_dir(&self.folder).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Writes the bytes by hand, so that the reader is not judged by its own library.
    pub fn npy(&self, name: &str, descr: &str, fortran: bool, shape: &str, data: &[u8]) {
        let order = if fortran { "True" } else { "False" };
        let header =
            format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}");
        let header = format!("{header:117}\n");
        let bytes = [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), data].concat();
        self.write(name, bytes);
    }

    pub fn floats(&self, name: &str, shape: &str, values: &[f32]) {
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.npy(name, "<f4", false, shape, &bytes);
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut words = self.program.split(' ').chain(arguments.split_whitespace());
        // `cargo test` builds the examples into the folder beside the tests' own.
        let examples =
            std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples");
        let mut command = Command::new(examples.join(words.next().unwrap()));
        command.args(words).current_dir(&self.folder).env("HOME", self.folder.path());
        command.envs(["XDG_CACHE_HOME", "HIP_RS_CACHE", "HIP_NN_TUNING"].map(|name| (name, "")));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}
