//! The suite's code objects, altered.

use anyhow::{Context, Result};

use crate::kernels::image;

/// Where the ELF header's `e_flags` has the processor, and the features.
const PROCESSOR_BYTE: usize = 48;
const FEATURE_BYTE: usize = 49;

pub fn relabelled_as_gfx1031() -> Result<Vec<u8>> {
    let mut image = image("gfx1030-v4.hsaco")?;
    image[PROCESSOR_BYTE] = 0x37;
    Ok(image)
}

pub fn gfx906_that_needs_xnack() -> Result<Vec<u8>> {
    let mut image = image("gfx906-v4.hsaco")?;
    image[FEATURE_BYTE] |= 0b11;
    Ok(image)
}

pub fn with_corrupt_metadata() -> Result<Vec<u8>> {
    const KEY: &[u8] = b"amdhsa.kernels";
    const NO_MESSAGE_PACK_TAG: u8 = 0xc1;
    let mut image = image("gfx1030-v4.hsaco")?;
    let at = image.windows(KEY.len()).position(|bytes| bytes == KEY).context("no metadata")?;
    image[at + KEY.len()] = NO_MESSAGE_PACK_TAG;
    Ok(image)
}

pub fn truncated() -> Result<Vec<u8>> {
    let mut image = image("gfx1030-v4.hsaco")?;
    image.truncate(image.len() / 2);
    Ok(image)
}

pub fn text() -> Vec<u8> {
    b"__global__ void churn() {}\n".to_vec()
}

pub fn host_program() -> Result<Vec<u8>> {
    Ok(std::fs::read("/bin/sh")?)
}
