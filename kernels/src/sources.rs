//! The embedded source, which hipRTC compiles for a card that has no prebuilt object.

use hip_rs::rtc::Program;

/// Those of the manifest's flags that shape the code, and that hipRTC does not set itself.
const OPTIONS: [&str; 2] = ["-std=c++20", "-fno-slp-vectorize"];

macro_rules! headers {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("device/", $name)))),+]
    };
}

static HEADERS: &[(&str, &str)] = headers![
    "arithmetic.h",
    "conv/borders.h",
    "conv/direct.h",
    "conv/forward.h",
    "conv/geometry.h",
    "conv/implicit_gemm.h",
    "conv/loaders.h",
    "conv/strips.h",
    "conv/weights/direct.h",
    "conv/weights/entries.h",
    "conv/weights/loaders.h",
    "conv/winograd/blocks.h",
    "conv/winograd/forward.h",
    "conv/winograd/guard.h",
    "conv/winograd/loaders.h",
    "conv/winograd/peaks.h",
    "conv/winograd/tile.h",
    "conv/winograd/transforms.h",
    "conv/winograd/weight_gradient.h",
    "functions.h",
    "gemm/loaders.h",
    "gemm/product.h",
    "gemm/schedule.h",
    "gemm/side.h",
    "gemm/sums.h",
    "gemm/tile.h",
    "gemm/tile_for.h",
    "gemm/wmma_tile.h",
    "layout.h",
    "portable.h",
    "quad.h",
    "team.h",
];

pub(crate) fn program(file: &str, source: &str) -> Program {
    let program = OPTIONS.into_iter().fold(Program::new(file, source), Program::option);
    HEADERS.iter().fold(program, |program, &(name, text)| program.header(name, text))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;

    fn files_below(folder: &Path, prefix: &str) -> BTreeSet<String> {
        let entries = folder.read_dir().unwrap().map(Result::unwrap);
        let files = entries.flat_map(|entry| {
            let name = format!("{prefix}{}", entry.file_name().display());
            match entry.path().is_dir() {
                true => files_below(&entry.path(), &format!("{name}/")),
                false => [name].into(),
            }
        });
        files.collect()
    }

    #[test]
    fn every_source_file_is_embedded() {
        let modules = crate::modules().into_iter().map(|module| format!("{}.hip", module.name()));
        let embedded = HEADERS.iter().map(|(name, _)| name.to_string()).chain(modules).collect();
        let on_disk = files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/device"), "");
        assert_eq!(Vec::from_iter(on_disk.difference(&embedded)), [""; 0], "add these to HEADERS");
    }

    #[test]
    fn the_prebuilt_objects_have_the_same_options() {
        for option in OPTIONS {
            assert!(crate::MANIFEST.split_whitespace().any(|word| word == option), "{option}");
        }
    }
}
