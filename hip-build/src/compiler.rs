//! Runs one compiler.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{fmt, fs};

use crate::settings::Settings;
use crate::targets::{Need, Target};
use crate::{Error, ErrorKind, Result, depfile, headers};

const FLAGS: &[&str] = &[
    // Two words, for hipcc 5.
    "-x",
    "hip",
    "-std=c++17",
    // The older name of --offload-device-only, which clang 14 lacks.
    "--cuda-device-only",
    "--no-gpu-bundle-output",
    // The default id is a hash of the command line, which holds a temporary path.
    "-fuse-cuid=none",
    "-fno-color-diagnostics",
];

/// A code object, as [`Build::object`](crate::Build::object) gives it.
#[derive(Clone)]
pub struct Object {
    bytes: Vec<u8>,
    warnings: String,
}

impl Object {
    /// The contents of a `.hsaco` file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The same, for `CodeObjects::from_owned`.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// What the compiler printed.
    pub fn warnings(&self) -> &str {
        &self.warnings
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Object({} bytes)", self.bytes.len())
    }
}

/// What came of compiling one source for one target.
pub(crate) struct Compilation {
    /// `None` if the compiler refused the source.
    pub bytes: Option<Vec<u8>>,
    pub log: String,
    pub inputs: Vec<PathBuf>,
    pub started: SystemTime,
}

impl Compilation {
    pub fn into_object(self) -> Result<Object> {
        match self.bytes {
            Some(bytes) => Ok(Object { bytes, warnings: self.log }),
            None => Err(Error::new(ErrorKind::Compilation, self.log)),
        }
    }
}

#[derive(Default)]
pub(crate) struct Compiler {
    program: PathBuf,
    /// Such as `Debian clang version 19.1.7`.
    pub version: String,
    /// Where it looks for headers unasked. They differ between machines, and are not tracked.
    own_folders: Vec<PathBuf>,
    /// The default targets that it is too old for.
    unknown: Vec<String>,
}

impl Compiler {
    /// `Err` completes a sentence that starts with the program's name.
    pub fn open(program: &Path, settings: &Settings) -> Result<Compiler, String> {
        let mut compiler = Compiler { program: program.into(), ..Compiler::default() };
        let banner = run(compiler.command(&[&settings.targets[0].name], settings).arg("--version"))
            .map_err(|cause| format!("does not run: {cause}"))?;
        let version = banner.lines().find(|line| line.contains("clang version"));
        let version = version.ok_or("is not clang, nor a front for it")?;
        compiler.version = version.split(" (").next().unwrap_or(version).into();

        match compiler.try_out(settings) {
            Ok(()) => Ok(compiler),
            Err(reason) => Err(format!("({}) {reason}", compiler.version)),
        }
    }

    pub fn knows(&self, target: &Target) -> bool {
        !self.unknown.contains(&target.name)
    }

    /// Learns which targets it knows, and which folders it searches.
    fn try_out(&mut self, settings: &Settings) -> Result<(), String> {
        let not_tried = |cause| format!("was not tried, for want of a temporary file: {cause}");
        let folder = tempfile::tempdir().map_err(not_tried)?;
        let [source, object] = ["empty.hip", "empty"].map(|name| folder.path().join(name));
        fs::write(&source, "").map_err(not_tried)?;
        let attempt = |targets: &[&Target], flags: &[&str]| {
            let names = Vec::from_iter(targets.iter().map(|target| &target.name));
            run(self.command(&names, settings).args(flags).arg(&source).arg("-o").arg(&object))
        };

        // With -###, only the driver runs. Older ones then succeed whatever they find.
        let refuses = |targets: &[&Target]| {
            let (Ok(log) | Err(log)) = attempt(targets, &["-###"]);
            log.contains("invalid target ID") || log.contains("ROCm device library for ")
        };
        let all = Vec::from_iter(&settings.targets);
        let refuses_any = refuses(&all);
        let (unknown, known): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|target| refuses_any && refuses(&[target]));
        let needed = unknown.iter().filter(|target| target.need == Need::Named || known.is_empty());
        let needed = Vec::from_iter(needed.map(|target| target.name.as_str())).join(", ");
        if !needed.is_empty() {
            return Err(format!("does not know {needed}: it is too old, or the name is wrong"));
        }
        // A failure is repeated without -v, which would bury its message.
        let first = &known[..1];
        match attempt(first, &["-v"]).or_else(|log| attempt(first, &[]).and(Err(log))) {
            Ok(log) => {
                self.own_folders = search_list(&log);
                self.unknown = unknown.iter().map(|target| target.name.clone()).collect();
                Ok(())
            }
            // clang is often installed without lld, and hipcc without its device libraries.
            Err(log) if log.contains("lld\" doesn't exist") || log.contains("posix_spawn") => {
                Err("lacks its linker, lld".into())
            }
            Err(log) => Err(format!("fails on an empty source: {}", log.trim())),
        }
    }

    pub fn compile(&self, source: &Path, target: &str, settings: &Settings) -> Result<Compilation> {
        fs::metadata(source).map_err(Error::io("read", source))?;
        let folder = tempfile::tempdir().map_err(Error::io("write in", &std::env::temp_dir()))?;
        let [object, rule, supplied] =
            ["object", "rule", "include"].map(|to| folder.path().join(to));

        let mut command = self.command(&[target], settings);
        if !settings.freestanding {
            if !self.is_rocm() {
                headers::write(&supplied)?;
                command.arg("-isystem").arg(&supplied);
                // Debug information would otherwise differ from one build to the next.
                command.arg(format!("-ffile-prefix-map={}=hip-build", folder.path().display()));
            }
            // As with hipRTC and nvcc, the built-ins need no #include.
            command.args(["-include", "hip/hip_runtime.h"]);
        }
        command.args(settings.arguments());
        // This is -MD, which clang 22's driver ignores when it compiles for the device only.
        command.args(["-Xclang", "-sys-header-deps"]);
        command.args(["-Xclang", "-MT", "-Xclang", "object", "-Xclang", "-dependency-file"]);
        command.arg("-Xclang").arg(&rule);
        let started = SystemTime::now();
        let outcome = run(command.arg(source).arg("-o").arg(&object));
        let bytes = outcome.is_ok().then(|| fs::read(&object)).transpose();
        let bytes = bytes.map_err(Error::io("read", &object))?;
        let (Ok(log) | Err(log)) = outcome;

        let rule = match fs::read_to_string(&rule) {
            // After most errors the compiler still lists what it has read.
            Err(_) if bytes.is_none() => String::new(),
            listed => listed.map_err(Error::io("read", &rule))?,
        };
        let mut inputs = depfile::inputs(&rule);
        let untracked = || self.own_folders.iter().chain([&supplied]);
        inputs.retain(|input| input == source || !untracked().any(|own| input.starts_with(own)));
        Ok(Compilation { bytes, log, inputs, started })
    }

    /// Changes whenever the same source and settings may give another object.
    pub fn identity(&self) -> String {
        format!("{}, {}, headers {}", self.program.display(), self.version, headers::fingerprint())
    }

    /// ROCm's compilers bring HIP's own headers and device libraries.
    fn is_rocm(&self) -> bool {
        let name = self.program.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("hipcc") || name.starts_with("amdclang")
    }

    fn command(&self, targets: &[impl AsRef<str>], settings: &Settings) -> Command {
        let targets = || targets.iter().map(AsRef::as_ref);
        // Version 4 is the only one that HIP 5, 6 and 7 all load. Generic targets came with 6.
        let version = if targets().any(|target| target.contains("generic")) { 6 } else { 4 };
        let mut command = Command::new(&self.program);
        command.args(FLAGS).arg(format!("-mcode-object-version={version}"));
        command.args(targets().map(|target| format!("--offload-arch={target}")));
        if self.is_rocm() {
            // Without these, hipcc may choose nvcc, and adds the host's libraries.
            command.env("HIP_PLATFORM", "amd").arg("-c");
        }
        if settings.freestanding || !self.is_rocm() {
            command.args(["-nogpulib", "-nogpuinc"]);
        }
        command
    }
}

/// The folders that `-v` lists.
fn search_list(log: &str) -> Vec<PathBuf> {
    let lines = log.lines().skip_while(|line| !line.ends_with("search starts here:"));
    let lines = lines.take_while(|line| *line != "End of search list.");
    lines.filter_map(|line| line.strip_prefix(' ')).map(PathBuf::from).collect()
}

/// Either way, all that the program printed.
fn run(command: &mut Command) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).output().map_err(|cause| cause.to_string())?;
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    match output.status.success() {
        true => Ok(log),
        false if log.is_empty() => Err(format!("the compiler ended with {}", output.status)),
        false => Err(log),
    }
}
