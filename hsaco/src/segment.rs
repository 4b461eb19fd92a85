use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A part of a code object that is placed in GPU memory.
#[derive(Clone)]
pub struct Segment {
    pub(crate) image: Arc<[u8]>,
    pub(crate) file_range: Range<usize>,
    pub(crate) address: u64,
    pub(crate) memory_size: u64,
    pub(crate) writable: bool,
    pub(crate) executable: bool,
}

impl Segment {
    /// Where the segment starts, relative to the address that the code object is loaded at.
    pub fn address(&self) -> u64 {
        self.address
    }

    /// Its size in memory. What lies past [`Segment::bytes`] is zero.
    pub fn memory_size(&self) -> u64 {
        self.memory_size
    }

    /// Its contents in the file.
    pub fn bytes(&self) -> &[u8] {
        &self.image[self.file_range.clone()]
    }

    /// Whether kernels may write to it.
    pub fn is_writable(&self) -> bool {
        self.writable
    }

    /// Whether it holds machine code.
    pub fn is_executable(&self) -> bool {
        self.executable
    }

    /// The `len` bytes at `address`, if the file holds them all within this segment.
    pub(crate) fn bytes_at(&self, address: u64, len: u64) -> Option<&[u8]> {
        let start = usize::try_from(address.checked_sub(self.address)?).ok()?;
        self.bytes().get(start..)?.get(..usize::try_from(len).ok()?)
    }

    pub(crate) fn contains(&self, address: u64, len: u64) -> bool {
        let end = address.checked_sub(self.address).and_then(|start| start.checked_add(len));
        end.is_some_and(|end| end <= self.memory_size)
    }
}

impl fmt::Debug for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Segment")
            .field("address", &self.address)
            .field("memory_size", &self.memory_size)
            .field("writable", &self.writable)
            .field("executable", &self.executable)
            .finish_non_exhaustive()
    }
}
