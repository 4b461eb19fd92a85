//! The ways in which reading a bundle fails.

use std::fmt;

use crate::error::{Error, ErrorKind, Result};

pub(super) fn newer(finding: impl fmt::Display) -> Error {
    let finding = format_args!("the offload bundle's compression {finding}");
    Error::newer(finding, "update hip-rs, or build it with --no-offload-compress")
}

pub(super) fn not_a_bundle() -> Error {
    let message = "not an offload bundle: it starts with neither __CLANG_OFFLOAD_BUNDLE__ nor CCOB";
    Error::new(ErrorKind::NotACodeObject, message.to_owned())
}

/// A few bytes can ask for gigabytes, so failing to get them must not abort the process.
pub(super) fn reserve(buffer: &mut Vec<u8>, len: usize) -> Result<()> {
    buffer.try_reserve_exact(len).map_err(|_| {
        unsupported(format_args!(
            "decompressing it takes {len} more bytes of memory, which this process cannot have; \
             raise its limit, or build the bundle for fewer targets"
        ))
    })
}

pub(super) fn damaged(finding: impl fmt::Display) -> Error {
    let message = format!("the offload bundle is damaged: {finding}; copy or build it again");
    Error::new(ErrorKind::Damaged, message)
}

pub(super) fn unsupported(finding: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, format!("cannot read this offload bundle: {finding}"))
}
