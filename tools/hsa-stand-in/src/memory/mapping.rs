//! Pages of this process's address space.

use std::ffi::c_int;

use crate::abi::{Outcome, ensure, failure};
use crate::sys::HSA_STATUS_ERROR_OUT_OF_RESOURCES;

pub const PAGE: usize = 4096;

pub struct Mapping {
    address: usize,
    len: usize,
}

impl Mapping {
    /// Zeros, which take up memory only once they are written.
    pub fn open(len: usize) -> Outcome<Mapping> {
        Mapping::new(len, libc::PROT_READ | libc::PROT_WRITE)
    }

    /// Addresses that nothing else will get, and that the CPU cannot touch.
    pub fn closed(len: usize) -> Outcome<Mapping> {
        Mapping::new(len, libc::PROT_NONE)
    }

    fn new(len: usize, protection: c_int) -> Outcome<Mapping> {
        // A page more, so that an access just past the end never lands in a neighbour.
        let len = len.checked_add(PAGE).ok_or(failure(HSA_STATUS_ERROR_OUT_OF_RESOURCES))?;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: an anonymous mapping at an address of the kernel's choice disturbs nothing.
        let start = unsafe { libc::mmap(std::ptr::null_mut(), len, protection, flags, -1, 0) };
        ensure(start != libc::MAP_FAILED, HSA_STATUS_ERROR_OUT_OF_RESOURCES)?;
        Ok(Mapping { address: start as usize, len })
    }

    pub fn address(&self) -> usize {
        self.address
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: `new` mapped exactly these pages, and whoever borrowed them held `self`.
        unsafe { libc::munmap(self.address as *mut _, self.len) };
    }
}
