//! A program's `--device` option, which can name a real GPU or a simulated one.

use std::path::Path;
use std::str::FromStr;

use hip_rs::{Device, ErrorKind, Runtime};

use crate::{Error, Options};

const DEFAULT_SIMULATION: &str = "gfx803";

/// Which device a program's user asks for, parsed from `auto`, a GPU's number or `sim:<target>`.
///
/// ```
/// let choice: hip_sim::DeviceChoice = "sim:gfx906".parse()?;
/// let chosen = choice.open(&hip_sim::Options::new())?;
/// assert_eq!(chosen.notice.unwrap(), "Not a real GPU: this runs on a simulated gfx906.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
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
#[derive(Debug)]
pub struct ChosenDevice {
    /// The device.
    pub device: Device,
    /// If the device is not a real AMD GPU, a sentence that says so. Show it to the user.
    pub notice: Option<String>,
}

impl DeviceChoice {
    /// Opens the device, with the options `simulator` if it is a simulated one.
    ///
    /// # Errors
    /// [`NoGpu`](crate::ErrorKind::NoGpu) if a real GPU cannot be used. A card that is present but
    /// unusable is always an error, and never a reason to simulate.
    pub fn open(&self, simulator: &Options) -> Result<ChosenDevice, Error> {
        self.open_under(Path::new("/"), simulator)
    }

    fn open_under(&self, root: &Path, simulator: &Options) -> Result<ChosenDevice, Error> {
        let real = |device| ChosenDevice { device, notice: None };
        let simulated = |target: &str, why: &str| {
            let device = simulator.device(target)?;
            let notice = Some(format!("{why}: this runs on a simulated {target}."));
            Ok(ChosenDevice { device, notice })
        };
        let unusable = |message: String| Error::new(crate::ErrorKind::NoGpu, message);
        match self {
            Self::Simulated(target) => simulated(target, "Not a real GPU"),
            Self::Index(index) => {
                let device = Runtime::system().and_then(|runtime| runtime.device(*index));
                device.map(real).map_err(|error| unusable(error.to_string()))
            }
            Self::Auto => match Runtime::system().and_then(|runtime| runtime.best_device()) {
                Ok(device) => Ok(real(device)),
                Err(error) if rocm_probe::has_amd_gpu(root) => Err(unusable(format!(
                    "this machine has an AMD GPU, and it cannot be used (`hip-doctor` says more; \
                     to simulate one instead, pass --device sim:gfx803): {error}"
                ))),
                Err(error) => match error.kind() {
                    ErrorKind::NoLibrary | ErrorKind::NoDevice => {
                        simulated(DEFAULT_SIMULATION, "No AMD GPU was found")
                    }
                    _ => Err(unusable(error.to_string())),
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
        let open = || DeviceChoice::Auto.open_under(root.path(), &Options::new());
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
