//! The runtime and the devices that a case is given.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use hip_rs::hsaco::HipVersion;
use hip_rs::{Device, ErrorKind, Runtime, Stream};

use crate::case::PITFALLS;
use crate::kernels::Kernels;

/// Each GPU's memory: little, so that running out of it is cheap.
pub const MEMORY_MIB: usize = 256;
const SIMULATOR: &str = "hip-sim";

#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Real(HipVersion),
    Simulator,
}

impl FromStr for Host {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Host> {
        if text == SIMULATOR {
            return Ok(Host::Simulator);
        }
        let (major, minor) = text.split_once('.').context("give hip-sim, or two numbers")?;
        Ok(Host::Real(HipVersion::new(major.parse()?, minor.parse()?)))
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Host::Real(version) => write!(f, "{}.{}", version.major(), version.minor()),
            Host::Simulator => f.write_str(SIMULATOR),
        }
    }
}

pub struct Setup {
    pub host: Host,
    pub target: String,
}

impl Setup {
    pub fn new(host: Host, group: &str) -> Setup {
        Setup { host, target: Setup::target_of(group).into() }
    }

    /// The pitfalls do not depend on the target, so they use one that every release knows.
    pub fn target_of(group: &str) -> &str {
        if group == PITFALLS { "gfx1030" } else { group }
    }

    pub fn device(&self) -> Result<Device> {
        self.open(0)
    }

    pub fn second_device(&self) -> Result<Device> {
        self.open(1)
    }

    /// A new stream and the suite's kernels, on the first device.
    pub fn start(&self) -> Result<(Stream, Kernels)> {
        let device = self.device()?;
        Ok((device.create_stream()?, Kernels::load(&device)?))
    }

    fn open(&self, index: usize) -> Result<Device> {
        Ok(match self.host {
            Host::Real(_) => Runtime::system()?.device(index)?,
            Host::Simulator => {
                let device =
                    hip_sim::Options::new().memory(MEMORY_MIB << 20).device(&self.target)?;
                // As on a card.
                device.set_cache_limit(usize::MAX)?;
                device
            }
        })
    }
}

/// Fails at the first difference.
pub fn ensure_same<T: PartialEq + fmt::Debug>(found: &[T], expected: &[T]) -> Result<()> {
    ensure!(found.len() == expected.len(), "{} values, not {}", found.len(), expected.len());
    match found.iter().zip(expected).position(|(found, expected)| found != expected) {
        Some(at) => {
            bail!("value {at} of {} is {:?}, not {:?}", found.len(), found[at], expected[at])
        }
        None => Ok(()),
    }
}

/// Fails unless `result` is an error of this kind whose message has `words` in it.
pub fn ensure_refused<T>(result: hip_rs::Result<T>, kind: ErrorKind, words: &str) -> Result<()> {
    let error = result.err().with_context(|| format!("it succeeded, where {kind:?} was due"))?;
    let is_clear = error.kind() == kind && error.to_string().contains(words);
    ensure!(is_clear, "expected {kind:?} with {words:?} in it, found {error:?}");
    Ok(())
}

/// Values with no short period, so that a misplaced copy shows.
pub fn pattern(len: usize) -> Vec<u32> {
    (1..).map(|index: u32| index.wrapping_mul(0x9e37_79b9)).take(len).collect()
}
