//! The C libraries that a process has before it loads any of ROCm.

use std::path::{Path, PathBuf};

use crate::files::Root;
use crate::files::library::Terms;
use crate::text::distinct;

const STEMS: [&str; 8] = [
    "libc.so",
    "libm.so",
    "libdl.so",
    "librt.so",
    "libpthread.so",
    "libgcc_s.so",
    "ld-linux",
    "ld64.so",
];

/// Whether any process that gets as far as loading HIP has the library called `name`.
pub(super) fn includes(name: &str) -> bool {
    STEMS.iter().any(|stem| name.starts_with(stem))
}

/// The files of this process's own C library and of GCC's, which no search path can replace.
///
/// Nix, and a start through another `ld.so`, give a process other ones than the system's.
pub(super) fn mapped(root: &Root) -> Vec<PathBuf> {
    let is_wanted = |path: &&str| {
        let name = path.rsplit('/').next().unwrap_or_default();
        ["libc.so.6", "libgcc_s.so.1"].contains(&name)
    };
    let paths = root.excerpt("/proc/self/maps", |maps| {
        let paths = maps.lines().filter_map(|line| Some(&line[line.find('/')?..]));
        distinct(paths.filter(is_wanted)).into_iter().take(2).flat_map(|p| [p, "\n"]).collect()
    });
    paths.unwrap_or_default().lines().map(PathBuf::from).collect()
}

/// The latest release that names a symbol version in `libc`, which is glibc's own or a little
/// older. `None` for another C library, and for a stand-in without versions.
pub(super) fn glibc_release(libc: &Terms) -> Option<[u32; 2]> {
    let release = |version: &String| {
        let mut numbers = version.strip_prefix("GLIBC_")?.split('.').map(str::parse);
        Some([numbers.next()?.ok()?, numbers.next()?.ok()?])
    };
    libc.defined_versions.iter().filter_map(release).max()
}

/// The highest level of x86-64 that the processor has, as glibc's `get-isa-level.h` counts it.
pub(super) fn isa_level(root: &Root) -> Option<u32> {
    const LEVELS: [&str; 3] = [
        "cx16 lahf_lm popcnt pni ssse3 sse4_1 sse4_2",
        "avx avx2 bmi1 bmi2 f16c fma abm movbe",
        "avx512f avx512bw avx512cd avx512dq avx512vl",
    ];
    let counts = |flag: &&str| LEVELS.iter().any(|level| level.split(' ').any(|one| one == *flag));
    let line = root.excerpt(Path::new("/proc/cpuinfo"), |text| {
        let Some(line) = text.lines().find(|line| line.starts_with("flags")) else {
            return String::new();
        };
        format!("flags : {}\n", Vec::from_iter(line.split_whitespace().filter(counts)).join(" "))
    });
    let line = line.ok().filter(|line| !line.is_empty())?;
    let has = |flag| line.split_whitespace().any(|own| own == flag);
    Some(1 + LEVELS.iter().take_while(|level| level.split(' ').all(has)).count() as u32)
}
