//! The headers that stand in for HIP's when the compiler is plain clang.

use std::fs;
use std::path::Path;

use crate::{Error, Result, record};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../include/", $name)))),*]
    };
}

const HEADERS: &[(&str, &str)] = embed![
    "hip/hip_bf16.h",
    "hip/hip_fp16.h",
    "hip/hip_runtime.h",
    "hip/detail/atomics.h",
    "hip/detail/bfloat16.h",
    "hip/detail/bits.h",
    "hip/detail/grid.h",
    "hip/detail/math.h",
    "hip/detail/math/arithmetic.h",
    "hip/detail/math/error_function.h",
    "hip/detail/math/exponential.h",
    "hip/detail/math/trigonometric.h",
    "hip/detail/pairs.h",
    "hip/detail/qualifiers.h",
    "hip/detail/vectors.h",
    "hip/detail/warp.h",
];

pub(crate) fn write(folder: &Path) -> Result<()> {
    let deepest = folder.join("hip/detail/math");
    fs::create_dir_all(&deepest).map_err(Error::io("create", &deepest))?;
    HEADERS.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::write(&path, text).map_err(Error::io("write", &path))
    })
}

pub(crate) fn fingerprint() -> String {
    record::hash(String::from_iter(HEADERS.iter().map(|&(_, text)| text)).as_bytes())
}
