//! Times a checked launch against a bare `hipModuleLaunchKernel` of the same kernel and arguments.

use std::hint::black_box;
use std::ptr::{self, null_mut};

use anyhow::{Result, ensure};
use hip_rs::{DeviceBuffer, Stream};

use super::contest::{Contest, compare};
use crate::kernels::{Kernels, ONE_BLOCK, affine};
use crate::raw::succeed;
use crate::setup::{Setup, ensure_same, pattern};

/// Enforced with one GPU.
const MOST_RATIO: f64 = 1.15;
const ROUNDS: usize = 900;

struct Bench {
    stream: Stream,
    kernels: Kernels,
    x: DeviceBuffer<u32>,
    y: DeviceBuffer<u32>,
    addresses: (*const u32, *mut u32),
}

pub fn measure(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let (x, mut y) = (stream.upload(&pattern(64))?, stream.zeros(64)?);
    let addresses = stream
        .submit(|access| Ok::<_, hip_rs::Error>((access.read(&x)?, access.write(&mut y)?)))??;
    // With more GPUs, a launch includes a `hipGetDevice`, which takes most of the allowance.
    let has_one_gpu = stream.device().runtime().devices()?.len() == 1;
    let ratio = compare(&mut Bench { stream, kernels, x, y, addresses }, ROUNDS)?;
    ensure!(
        ratio <= MOST_RATIO || !has_one_gpu,
        "a checked launch costs over {MOST_RATIO} times a raw one"
    );
    Ok(())
}

impl Contest for Bench {
    const BATCH: u32 = 250;

    fn stream(&self) -> &Stream {
        &self.stream
    }

    fn reset(&mut self) -> Result<()> {
        Ok(self.stream.fill(0, &mut self.y)?)
    }

    fn verify(&self) -> Result<()> {
        let expected: Vec<_> = pattern(64).into_iter().map(affine).collect();
        ensure_same(&self.stream.download(&self.y)?, &expected)
    }

    fn queue_checked(&mut self) -> Result<()> {
        for _ in 0..Self::BATCH {
            let launch = self.stream.launch(&self.kernels.affine, black_box(ONE_BLOCK));
            let launch = launch.arg(&self.x).arg(&mut self.y).arg(3_u32).arg(7_u32).arg(64_u32);
            // SAFETY: both buffers have 64 elements.
            unsafe { launch.enqueue() }?;
        }
        Ok(())
    }

    fn queue_raw(&mut self) -> Result<()> {
        let (mut x, mut y) = self.addresses;
        let [scale, offset, len] = &mut [3_u32, 7, 64];
        let [scale, offset, len] = [scale, offset, len].map(|value| ptr::from_mut(value).cast());
        let mut arguments = [(&raw mut x).cast(), (&raw mut y).cast(), scale, offset, len];
        let (api, arguments) = (self.stream.device().runtime().api(), arguments.as_mut_ptr());
        let (function, stream) = (self.kernels.affine.as_raw(), self.stream.as_raw());
        (0..Self::BATCH).try_for_each(|_| {
            // SAFETY: these are the kernel's arguments, and both buffers outlive the batch.
            succeed(unsafe {
                api.hipModuleLaunchKernel(
                    function,
                    1,
                    1,
                    1,
                    64,
                    1,
                    1,
                    0,
                    stream,
                    arguments,
                    null_mut(),
                )
            })
        })
    }
}
