//! The kernels of `kernels/suite.hip`, and what they compute.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hip_kernels::targets::Family;
use hip_rs::{CodeObjects, Device, DeviceBuffer, Function, LaunchConfig, Module, Stream};

use crate::setup::{ensure_same, pattern};

pub const ONE_BLOCK: LaunchConfig = LaunchConfig::new([1, 1, 1], [64, 1, 1]);
/// Rounds of `churn` that far outlast the calls that a case makes meanwhile.
pub const SLOW: u32 = 400_000;

/// A file that `cargo xtask kernels` built from the source.
pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("kernels/built").join(name)
}

pub fn image(name: &str) -> Result<Vec<u8>> {
    std::fs::read(path(name)).with_context(|| format!("cannot read {name}"))
}

/// The processor whose build of any kernel `device` takes.
pub fn build_for(device: &Device) -> Result<&'static str> {
    let family = Family::of(&device.target().processor());
    Ok(family.with_context(|| format!("there is no build for {device}"))?.processors[0])
}

/// The suite's kernels for `device`, in one version of code objects.
pub fn image_for(device: &Device, version: u32) -> Result<Vec<u8>> {
    image(&format!("{}-v{version}.hsaco", build_for(device)?))
}

/// What `churn` makes of `state`.
pub fn churned(state: u32, rounds: u32) -> u32 {
    (0..rounds).fold(state, |mut state, _| {
        state ^= state << 13;
        state ^= state >> 17;
        state ^ state << 5
    })
}

pub struct Kernels {
    pub module: Module,
    pub affine: Function,
    pub churn: Function,
}

impl Kernels {
    pub fn load(device: &Device) -> Result<Kernels> {
        Ok(Kernels::from_image(device, image_for(device, 4)?)?)
    }

    /// `image` is one of the suite's, or something that is meant to be refused.
    pub fn from_image(device: &Device, image: Vec<u8>) -> hip_rs::Result<Kernels> {
        Kernels::from_objects(device, &CodeObjects::from_owned([image]))
    }

    pub fn from_objects(device: &Device, objects: &CodeObjects) -> hip_rs::Result<Kernels> {
        // SAFETY: the only machine code that the suite has is its own.
        let module = unsafe { Module::load(device, objects) }?;
        Ok(Kernels { affine: module.function("affine")?, churn: module.function("churn")?, module })
    }

    /// Queues the making of `3 * x + 7`.
    pub fn affine(&self, stream: &Stream, x: &DeviceBuffer<u32>) -> Result<DeviceBuffer<u32>> {
        let (mut y, len) = (stream.zeros::<u32>(x.len())?, u32::try_from(x.len())?);
        let config = LaunchConfig::new([len.div_ceil(64), 1, 1], [64, 1, 1]);
        let launch = stream.launch(&self.affine, config).arg(x).arg(&mut y);
        // SAFETY: both buffers have `len` elements.
        unsafe { launch.arg(3_u32).arg(7_u32).arg(len).enqueue() }?;
        Ok(y)
    }

    pub fn churn(&self, stream: &Stream, state: &mut DeviceBuffer<u32>, rounds: u32) -> Result<()> {
        anyhow::ensure!(!state.is_empty(), "there is no state");
        // SAFETY: the kernel touches only the first element.
        Ok(unsafe { stream.launch(&self.churn, ONE_BLOCK).arg(state).arg(rounds).enqueue() }?)
    }

    /// Runs a kernel on a new stream, and checks its result.
    pub fn try_out(&self) -> Result<()> {
        let (stream, x) = (self.module.device().create_stream()?, pattern(1000));
        let y = self.affine(&stream, &stream.upload(&x)?)?;
        ensure_same(&stream.download(&y)?, &x.into_iter().map(affine).collect::<Vec<_>>())
    }
}

/// What [`Kernels::affine`] makes of `x`.
pub fn affine(x: u32) -> u32 {
    x.wrapping_mul(3).wrapping_add(7)
}
