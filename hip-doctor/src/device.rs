//! The `--device` option, of this command and of the examples. Only here is the simulator chosen
//! without being asked for.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use hip_rs::{Device, ErrorKind, Runtime};

const DEFAULT_SIMULATION: &str = "gfx803";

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

/// An open device, and what must be said about it.
pub struct ChosenDevice {
    pub device: Device,
    /// For anything but a device of the system's HIP: a sentence for the first and the last line.
    pub notice: Option<String>,
}

impl DeviceChoice {
    /// A card that is present but unusable is an error, never a simulation.
    pub fn open(&self, simulator: &hip_sim::Options) -> Result<ChosenDevice> {
        self.open_under(Path::new("/"), simulator)
    }

    fn open_under(&self, root: &Path, simulator: &hip_sim::Options) -> Result<ChosenDevice> {
        let real = |device| ChosenDevice { device, notice: None };
        let simulated = |target: &str, why: &str| {
            let device = simulator.device(target).context("cannot start the simulator")?;
            let notice = Some(format!("{why}: this runs on a simulated {target}."));
            Ok(ChosenDevice { device, notice })
        };
        match self {
            Self::Simulated(target) => simulated(target, "Not a real GPU"),
            Self::Index(index) => Ok(real(Runtime::system()?.device(*index)?)),
            Self::Auto => match Runtime::system().and_then(|runtime| runtime.best_device()) {
                Ok(device) => Ok(real(device)),
                Err(error) if rocm_probe::has_amd_gpu(root) => Err(error).context(
                    "this machine has an AMD GPU, and it cannot be used (`hip-doctor` says more; \
                     to simulate one instead, pass --device sim:gfx803)",
                ),
                Err(error) => match error.kind() {
                    ErrorKind::NoLibrary | ErrorKind::NoDevice => {
                        simulated(DEFAULT_SIMULATION, "No AMD GPU was found")
                    }
                    _ => Err(error.into()),
                },
            },
        }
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
        let open = || DeviceChoice::Auto.open_under(root.path(), &hip_sim::Options::new());
        let notice = open().unwrap().notice.unwrap();
        assert_eq!(notice, "No AMD GPU was found: this runs on a simulated gfx803.");

        let card = root.path().join("sys/bus/pci/devices/0000:03:00.0");
        std::fs::create_dir_all(&card).unwrap();
        std::fs::write(card.join("vendor"), "0x1002\n").unwrap();
        std::fs::write(card.join("class"), "0x030000\n").unwrap();
        let error = open().err().unwrap();
        assert!(error.to_string().starts_with("this machine has an AMD GPU"));
    }
}
