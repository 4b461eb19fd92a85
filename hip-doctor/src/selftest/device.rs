//! The device to test, and what a result on it is evidence of.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use hip_rs::{Device, ErrorKind, Runtime};
use serde::Serialize;

const DEFAULT_SIMULATION: &str = "gfx803";
/// How the GPUs of `tools/hsa-stand-in` start their names.
const STAND_IN_NAME: &str = "HSA stand-in";

/// What `--device` asks for.
#[derive(Clone, Debug)]
pub enum DeviceChoice {
    /// The best AMD GPU, or a simulated one if the machine has none at all.
    Auto,
    /// The AMD GPU that HIP gives this number.
    Index(usize),
    /// A simulated GPU of this target.
    Simulated(String),
}

impl FromStr for DeviceChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.strip_prefix("sim:"), text.parse()) {
            ("auto", ..) => Ok(Self::Auto),
            (_, Some(target), _) => Ok(Self::Simulated(target.into())),
            (.., Ok(index)) => Ok(Self::Index(index)),
            _ => Err("use auto, a GPU's number, or sim:<target> (such as sim:gfx803)"),
        }
    }
}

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

impl DeviceChoice {
    /// A card that is present but unusable is an error, never a simulation. `root` is `/`.
    pub fn open(&self, root: &Path) -> Result<Subject> {
        match self {
            Self::Simulated(target) => Subject::simulated(target, "Not a real GPU"),
            Self::Index(index) => Ok(Subject::under_hip(Runtime::system()?.device(*index)?)),
            Self::Auto => match Runtime::system().and_then(|runtime| runtime.best_device()) {
                Ok(device) => Ok(Subject::under_hip(device)),
                Err(error) if rocm_probe::has_amd_gpu(root) => Err(error).context(
                    "this machine has an AMD GPU, and it cannot be used (`hip-doctor` says more; \
                     to simulate one instead, pass --device sim:gfx803)",
                ),
                Err(error) => match error.kind() {
                    ErrorKind::NoLibrary | ErrorKind::NoDevice => {
                        Subject::simulated(DEFAULT_SIMULATION, "No AMD GPU was found")
                    }
                    _ => Err(error.into()),
                },
            },
        }
    }
}

impl Subject {
    pub fn simulated(target: &str, why: &str) -> Result<Self> {
        let device = hip_sim::device(target).context("cannot start the simulator")?;
        let notice = Some(format!("{why}: this runs on a simulated {target}."));
        Ok(Self { device, evidence: Evidence::Simulator, notice })
    }

    fn under_hip(device: Device) -> Self {
        if !device.name().starts_with(STAND_IN_NAME) {
            return Self { device, evidence: Evidence::Card, notice: None };
        }
        let target = device.target().processor();
        let notice =
            format!("Not a real GPU: this runs under the real HIP, on a simulated {target}.");
        Self { device, evidence: Evidence::StandIn, notice: Some(notice) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn auto_simulates_only_on_a_machine_with_no_amd_gpu() {
        let without_hip = Runtime::system().err().map(|error| error.kind());
        if !matches!(without_hip, Some(ErrorKind::NoLibrary | ErrorKind::NoDevice)) {
            return test_support::skip("this machine has a HIP that starts, or is damaged");
        }
        let root = tempfile::tempdir().unwrap();
        let notice = DeviceChoice::Auto.open(root.path()).unwrap().notice.unwrap();
        assert_eq!(notice, "No AMD GPU was found: this runs on a simulated gfx803.");

        let card = root.path().join("sys/bus/pci/devices/0000:03:00.0");
        std::fs::create_dir_all(&card).unwrap();
        std::fs::write(card.join("vendor"), "0x1002\n").unwrap();
        std::fs::write(card.join("class"), "0x030000\n").unwrap();
        let error = DeviceChoice::Auto.open(root.path()).err().unwrap();
        assert!(error.to_string().starts_with("this machine has an AMD GPU"));
    }
}
