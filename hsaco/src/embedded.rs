//! Finds code objects and bundles among other data, as `include_bytes!` leaves them in a program.

use memchr::memmem;

use crate::bundle;
use crate::error::{Error, ErrorKind, Result};
use crate::header::raw_header;

const MAX_STARTS: usize = 1 << 16;

/// The offsets, in order, at which something in `bytes` starts as a code object or a bundle does.
///
/// More than the magic number is looked at, since a program that reads these formats has each
/// magic number among its constants. What starts there may still be damaged, or lie within what
/// starts before it.
pub fn find_embedded(bytes: &[u8]) -> Result<Vec<usize>> {
    let is_start =
        |&at: &usize| raw_header(&bytes[at..]).is_ok() || bundle::is_likely(&bytes[at..]);
    let magics = [&object::elf::ELFMAG[..]].into_iter().chain(bundle::MAGICS);
    let starts = magics.flat_map(|magic| memmem::find_iter(bytes, magic)).filter(is_start);
    let mut starts = Vec::from_iter(starts.take(MAX_STARTS + 1));
    if starts.len() > MAX_STARTS {
        let message = format!("it holds more than the limit of {MAX_STARTS} code objects");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    starts.sort_unstable();
    Ok(starts)
}
