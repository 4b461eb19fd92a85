//! The reasons for which glibc's loader refuses a library, each with its fix.
//!
//! The texts are those of glibc's `elf/dl-load.c`, `dl-version.c`, `dl-lookup.c` and `dl-reloc.c`,
//! and of its checks for x86 and AArch64.

use std::path::{Path, PathBuf};

use crate::text::{escape, shell_quote};

/// The file that the system's loader objects to, which may be a dependency, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// A path, or a bare name if the loader gives no more.
    pub file: PathBuf,
    /// What is wrong with that file.
    pub reason: Reason,
}

/// What the system's loader holds against a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// It is not on the loader's path.
    Missing,
    /// The user may not read it, or enter a folder above it.
    Denied,
    /// A policy such as fapolicyd's forbids opening it.
    Forbidden,
    /// The process may open no more files.
    TooManyFiles,
    /// The process has no memory left for it.
    OutOfMemory,
    /// It is cut short or garbled, is no library, or is a link to nothing.
    Damaged,
    /// It is for another kind of processor, or is 32-bit.
    OtherArchitecture,
    /// It was linked so that only a program's start can load it.
    OnlyAtStart,
    /// It asks for an executable stack, which glibc refuses from 2.41 on.
    ExecutableStack,
    /// Its code cannot be mapped, and the loader does not say why.
    NotMapped,
    /// It is on a file system that is mounted `noexec`.
    NoExec,
    /// A security module forbids the changes of protection that loading it takes.
    SecurityPolicy,
    /// Its thread-local variables exceed the room that glibc set aside at the start.
    StaticTls,
    /// It needs a later level of x86-64 than the processor has.
    IsaLevel,
    /// It lacks the marks of a control-flow protection that the process enforces.
    ControlFlow,
    /// It lacks this version of its symbols, which another library needs.
    LacksVersion(String),
    /// It uses this symbol, which no loaded library defines.
    UndefinedSymbol(String),
    /// The loader's text is not one that is known here.
    Unknown,
}

/// The first row whose phrase is in the loader's text gives the reason.
const PHRASES: &[(&str, Reason)] = &[
    ("cannot enable executable stack", Reason::ExecutableStack),
    ("cannot allocate memory in static TLS block", Reason::StaticTls),
    ("failed to map segment", Reason::NotMapped),
    ("Cannot allocate memory", Reason::OutOfMemory),
    ("cannot map zero-fill pages", Reason::OutOfMemory),
    ("cannot change memory protections", Reason::SecurityPolicy),
    ("cannot make segment writable", Reason::SecurityPolicy),
    ("cannot restore segment prot", Reason::SecurityPolicy),
    ("cannot apply additional memory protection", Reason::SecurityPolicy),
    ("No such file or directory", Reason::Missing),
    ("Not a directory", Reason::Missing),
    ("Permission denied", Reason::Denied),
    ("Operation not permitted", Reason::Forbidden),
    ("Too many open files", Reason::TooManyFiles),
    ("wrong ELF class", Reason::OtherArchitecture),
    ("ELF file data encoding", Reason::OtherArchitecture),
    ("cannot be dlopen()ed", Reason::OnlyAtStart),
    ("CPU ISA level is lower than required", Reason::IsaLevel),
    ("rebuild shared object with", Reason::ControlFlow),
    ("can't disable", Reason::ControlFlow),
    ("not GCS compatible", Reason::ControlFlow),
    ("failed to turn on BTI", Reason::ControlFlow),
    ("Too many levels of symbolic links", Reason::Damaged),
    ("file too short", Reason::Damaged),
    ("cannot read file data", Reason::Damaged),
    ("cannot stat shared object", Reason::Damaged),
    ("ELF ", Reason::Damaged),
    ("nonzero padding in e_ident", Reason::Damaged),
    ("only ET_DYN and ET_EXEC", Reason::Damaged),
    ("object file has no", Reason::Damaged),
    ("cannot dynamically load", Reason::Damaged),
    ("unsupported version", Reason::Damaged),
    ("reloc type", Reason::Damaged),
    ("DT_RELR without", Reason::Damaged),
    ("DST not allowed", Reason::Damaged),
    ("empty dynamic string token", Reason::Damaged),
];

impl Refusal {
    /// Reads the `text` with which the system's loader refused to open `library`.
    pub fn parse(library: &Path, text: &str) -> Refusal {
        let own = text.strip_prefix(&*library.to_string_lossy()).and_then(|t| t.strip_prefix(": "));
        let (file, complaint) = match (own, text.split_once(": ")) {
            (Some(complaint), _) => (library.to_owned(), complaint),
            (None, Some((file, complaint))) => (file.into(), complaint),
            (None, None) => (library.to_owned(), text),
        };
        let reason = reason_in(complaint);
        // The loader calls a dependency by the name that was asked for.
        let beside = library.with_file_name(&file);
        let is_beside = reason != Reason::Missing && beside.symlink_metadata().is_ok();
        let file = if is_beside { beside } else { file };
        let reason = match reason {
            // So the loader speaks of a file that is there, and is of no use to it.
            Reason::Missing if file.is_absolute() && file.exists() => Reason::OtherArchitecture,
            Reason::Missing if file.is_absolute() && file.is_symlink() => Reason::Damaged,
            reason => reason,
        };
        Refusal { file, reason }
    }

    /// What to do about the `text` with which the system's loader refused to open `library`.
    pub fn fix_for(library: &Path, text: &str) -> String {
        let refusal = Refusal::parse(library, text);
        match refusal.reason {
            Reason::Missing => refusal.fix() + ", or add the folder that has it to LD_LIBRARY_PATH",
            _ => refusal.fix(),
        }
    }

    /// What to do, as a clause with its commands between backticks. It is safe to print.
    pub fn fix(&self) -> String {
        let (file, word) = (escape(&self.file), as_argument(&self.file));
        match &self.reason {
            Reason::Missing if is_rocms(&file) => {
                format!("install {file} from the same ROCm release")
            }
            Reason::Missing => format!("install your distribution's package that has {file}"),
            Reason::Denied => {
                format!("run `sudo chmod a+r {word}`, and check the folders above it")
            }
            Reason::Forbidden => format!(
                "ask the administrator to trust {file} in fapolicyd, or whichever policy limits \
                 the libraries that may run here"
            ),
            Reason::TooManyFiles => "raise the limit on open files with `ulimit -n`".to_owned(),
            Reason::OutOfMemory => "free some memory, or lift the limits that `ulimit -v` and \
                                    `ulimit -d` show"
                .to_owned(),
            Reason::Damaged => {
                format!("reinstall the package that {file} came from, or remove the file")
            }
            Reason::OtherArchitecture => {
                format!("replace {file} with the 64-bit build for this machine's processor")
            }
            Reason::OnlyAtStart => format!(
                "load it at the program's start: run `export \
                 LD_PRELOAD={word}${{LD_PRELOAD:+:$LD_PRELOAD}}`"
            ),
            Reason::ExecutableStack => clearing_executable_stacks([&*self.file]),
            Reason::NotMapped => format!(
                "if `findmnt -T {word}` shows noexec, move the installation to another file \
                 system; else lift the limit that `ulimit -v` shows, or look for a denial by \
                 SELinux or AppArmor in `sudo journalctl -b`"
            ),
            Reason::NoExec => format!(
                "move the installation to another file system, or run `sudo mount -o \
                 remount,exec \"$(findmnt -no TARGET -T {word})\"`"
            ),
            Reason::SecurityPolicy => format!(
                "under SELinux, run `sudo chcon -t textrel_shlib_t {word}`; in a systemd service, \
                 turn off MemoryDenyWriteExecute"
            ),
            Reason::StaticTls => format!(
                "set more aside: run `{}`, with a larger number if need be",
                tuning("glibc.rtld.optional_static_tls=65536")
            ),
            Reason::IsaLevel => format!(
                "replace {file} with a build for plain x86-64; in a virtual machine, pass the \
                 host's processor model through"
            ),
            Reason::ControlFlow => format!(
                "{file} lacks the marks for the control-flow protection that this process \
                 enforces: take the settings for SHSTK, IBT, GCS or BTI out of GLIBC_TUNABLES"
            ),
            Reason::LacksVersion(version) => supplying_version(&file, &escape(version)),
            Reason::UndefinedSymbol(symbol) => format!(
                "{file} was built against another release of the library that has {}: install \
                 both from one source, and take other installations out of LD_LIBRARY_PATH",
                escape(symbol)
            ),
            Reason::Unknown => format!("repair the installation that {file} belongs to"),
        }
    }
}

/// The fix for `files` that ask for an executable stack. ROCm's libraries ask by mistake.
pub fn clearing_executable_stacks<'a>(files: impl IntoIterator<Item = &'a Path>) -> String {
    format!(
        "clear that request with `patchelf --clear-execstack {}`, or allow it with `{}` (glibc \
         2.42, or an updated 2.41)",
        Vec::from_iter(files.into_iter().map(as_argument)).join(" "),
        tuning(EXECUTABLE_STACK_TUNABLE)
    )
}

/// The entry of `GLIBC_TUNABLES` that makes a process's stack executable from its start.
pub const EXECUTABLE_STACK_TUNABLE: &str = "glibc.rtld.execstack=2";

fn reason_in(complaint: &str) -> Reason {
    if let Some(symbol) = complaint.strip_prefix("undefined symbol: ") {
        return Reason::UndefinedSymbol(symbol.split(',').next().unwrap_or(symbol).to_owned());
    }
    if let Some((version, _)) = complaint.strip_prefix("version `").and_then(|t| t.split_once('\''))
    {
        return Reason::LacksVersion(version.to_owned());
    }
    let row = PHRASES.iter().find(|row| complaint.contains(row.0));
    row.map_or(Reason::Unknown, |row| row.1.clone())
}

fn supplying_version(file: &str, version: &str) -> String {
    let built_here = "install a ROCm that is built for this release of your distribution, or use \
                      a container of a later one";
    match version.split_once('_') {
        Some(("GLIBC", _)) => format!("{built_here}; glibc cannot be updated on its own"),
        Some(("GLIBCXX" | "CXXABI" | "GCC", _)) if file.contains("conda") => {
            "update conda's C++ library with `conda install -c conda-forge libstdcxx-ng`, or take \
             conda's folder out of LD_LIBRARY_PATH"
                .to_owned()
        }
        Some(("GLIBCXX" | "CXXABI" | "GCC", _)) => {
            format!("update {file} to a later GCC's, or {built_here}")
        }
        _ => format!(
            "{file} is from another release than the library that needs it: install both from one \
             source, and take other installations out of LD_LIBRARY_PATH"
        ),
    }
}

fn is_rocms(name: &str) -> bool {
    ["libamd", "libhsa", "libhip", "libroc", "libMIOpen"].iter().any(|stem| name.starts_with(stem))
}

/// A command that adds `setting` to glibc's tunables, and keeps the others.
fn tuning(setting: &str) -> String {
    format!("export GLIBC_TUNABLES={setting}${{GLIBC_TUNABLES:+:$GLIBC_TUNABLES}}")
}

/// `file` as one word of a command. A bare name gets a folder for the reader to fill in.
fn as_argument(file: &Path) -> String {
    match file.components().count() {
        1 => shell_quote(Path::new("/path/to").join(file)),
        _ => shell_quote(Path::new(".").join(file)),
    }
}
