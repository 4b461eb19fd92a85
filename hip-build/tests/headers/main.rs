//! Runs what the supplied headers declare, on the simulator.

mod bf16;
mod built_ins;
mod maths;

use bytemuck::Pod;
use hip_build::{Build, ErrorKind};
use hip_rs::{CodeObjects, LaunchConfig, Module};

const OLDER_COMPILERS: [&str; 2] = ["clang-14", "clang-19"];
const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];

/// Named, since an installed hipcc would be found first and bring its own headers.
fn clang() -> Build {
    Build::new().compiler("clang-22").clone()
}

/// `None` if there is no compiler.
fn load(build: &Build, source: &str, target: &str) -> Option<Module> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.hip");
    std::fs::write(&path, source).unwrap();
    let object = match build.object(&path, target) {
        Ok(object) => object,
        Err(error) if error.kind() == ErrorKind::NoCompiler => {
            test_support::skip(&error.to_string());
            return None;
        }
        Err(error) => panic!("{target}: {error}"),
    };
    assert!(!object.warnings().contains("warning"), "{}", object.warnings());
    let images = CodeObjects::from_owned([object.into_bytes()]);
    // SAFETY: the simulator runs it.
    Some(unsafe { Module::load(&hip_sim::device(target).unwrap(), &images) }.unwrap())
}

/// Runs a kernel whose one argument is `data`.
fn run<T: Pod>(module: &Module, name: &str, config: LaunchConfig, data: &[T]) -> Vec<T> {
    let stream = module.device().create_stream().unwrap();
    let mut data = stream.upload(data).unwrap();
    let function = module.function(name).unwrap();
    // SAFETY: the simulator checks each access.
    unsafe { stream.launch(&function, config).arg(&mut data).enqueue() }.unwrap();
    stream.download(&data).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Each thread gives the line of `source` at which it first failed, or 0.
fn assert_no_line_fails(source: &str, lines: &[u32], place: impl std::fmt::Display) {
    if let Some(thread) = lines.iter().position(|&line| line != 0) {
        let check = source.lines().nth(lines[thread] as usize - 1).unwrap();
        panic!("thread {thread} fails {} on {place}", check.trim());
    }
}
