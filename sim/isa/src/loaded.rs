//! A kernel as it lies in device memory, before any of its code is decoded.

use std::sync::Arc;

use crate::Allocation;
use crate::descriptor::Descriptor;
use crate::source::DebugInformation;

pub(crate) struct Loaded {
    pub name: String,
    pub descriptor: Descriptor,
    /// The program's segments, and where its address 0 was put.
    pub image: Vec<Arc<Allocation>>,
    pub base: u64,
    pub debug: Arc<DebugInformation>,
}
