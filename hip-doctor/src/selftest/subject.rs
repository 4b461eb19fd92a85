//! The device to test, and what a result on it is evidence of.

use anyhow::Result;
use hip_rs::Device;
use serde::Serialize;

use hip_sim::{ChosenDevice, DeviceChoice};

/// How the GPUs of `tools/hsa-stand-in` start their names.
const STAND_IN_NAME: &str = "HSA stand-in";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    Card,
    /// The real HIP runtime, with simulated GPUs below it.
    StandIn,
    Simulator,
}

pub struct Subject {
    pub device: Device,
    pub evidence: Evidence,
    /// For anything but a card: a sentence for the first and the last line.
    pub notice: Option<String>,
}

impl Subject {
    pub fn open(choice: &DeviceChoice) -> Result<Self> {
        let ChosenDevice { device, notice } = choice.open(&hip_sim::Options::new())?;
        if notice.is_some() {
            return Ok(Self { device, evidence: Evidence::Simulator, notice });
        }
        if !device.name().starts_with(STAND_IN_NAME) {
            return Ok(Self { device, evidence: Evidence::Card, notice: None });
        }
        let target = device.target().processor();
        let notice =
            format!("Not a real GPU: this runs under the real HIP, on a simulated {target}.");
        Ok(Self { device, evidence: Evidence::StandIn, notice: Some(notice) })
    }
}
