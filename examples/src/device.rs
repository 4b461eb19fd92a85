//! The `--device` option.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use hip_rs::{Device, ErrorKind, Runtime};

/// What `--device` asks for.
#[derive(Clone, Debug)]
pub enum DeviceChoice {
    /// The best AMD GPU, or a simulated gfx803 if the machine has none at all.
    Auto,
    /// The AMD GPU that HIP gives this number.
    Index(usize),
    /// A simulated GPU of this target.
    Simulated(String),
    /// The NVIDIA GPU, running the kernels' PTX twins.
    Cuda,
}

impl FromStr for DeviceChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.strip_prefix("sim:"), text.parse()) {
            ("auto", ..) => Ok(Self::Auto),
            ("cuda", ..) => Ok(Self::Cuda),
            (_, Some(target), _) => Ok(Self::Simulated(target.into())),
            (.., Ok(index)) => Ok(Self::Index(index)),
            _ => Err("use auto, a GPU's number, sim:<target> (such as sim:gfx803) or cuda"),
        }
    }
}

/// An open device, and what must be said about it.
pub struct ChosenDevice {
    /// The device.
    pub device: Device,
    /// For anything but an AMD GPU: a sentence for the program's first and last line.
    pub notice: Option<String>,
}

impl DeviceChoice {
    /// Opens the device. A card that is present but unusable is an error, never a simulation.
    pub fn open(&self) -> Result<ChosenDevice> {
        let real = |device| ChosenDevice { device, notice: None };
        match self {
            Self::Index(index) => Ok(real(Runtime::system()?.device(*index)?)),
            Self::Simulated(target) => simulated(target, "Not a real GPU"),
            Self::Cuda => Ok(ChosenDevice {
                device: hip_cuda::device()?,
                notice: Some("Not an AMD GPU: the kernels' PTX twins run on an NVIDIA GPU.".into()),
            }),
            Self::Auto => match Runtime::system().and_then(|runtime| runtime.best_device()) {
                Ok(device) => Ok(real(device)),
                Err(error) if has_amd_gpu(Path::new("/")) => Err(error).context(
                    "this machine has an AMD GPU, and it cannot be used \
                     (to simulate one instead, pass --device sim:gfx803)",
                ),
                Err(error) => match error.kind() {
                    ErrorKind::NoLibrary | ErrorKind::NoDevice => {
                        simulated("gfx803", "No AMD GPU was found")
                    }
                    _ => Err(error.into()),
                },
            },
        }
    }
}

fn simulated(target: &str, why: &str) -> Result<ChosenDevice> {
    let device = hip_sim::device(target).context("cannot start the simulator")?;
    Ok(ChosenDevice { device, notice: Some(format!("{why}: this runs on a simulated {target}.")) })
}

/// Looks at the PCI bus, where a card shows even with no driver and no ROCm.
fn has_amd_gpu(root: &Path) -> bool {
    const AMD_GRAPHICS: &str = "0x1002";
    const DISPLAY_OR_ACCELERATOR: [&str; 2] = ["0x03", "0x12"];
    let devices = fs::read_dir(root.join("sys/bus/pci/devices")).into_iter().flatten().flatten();
    devices.map(|entry| entry.path()).any(|device| {
        let read = |name| fs::read_to_string(device.join(name)).unwrap_or_default();
        read("vendor").trim() == AMD_GRAPHICS
            && DISPLAY_OR_ACCELERATOR.iter().any(|class| read("class").starts_with(class))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_amd_display_device_counts_as_a_gpu() {
        let root = tempfile::tempdir().unwrap();
        let plug = |slot: &str, vendor: &str, class: &str| {
            let device = root.path().join("sys/bus/pci/devices").join(slot);
            fs::create_dir_all(&device).unwrap();
            fs::write(device.join("vendor"), format!("{vendor}\n")).unwrap();
            fs::write(device.join("class"), format!("{class}\n")).unwrap();
            has_amd_gpu(root.path())
        };
        assert!(!has_amd_gpu(root.path()));
        assert!(!plug("nvidia-display", "0x10de", "0x030000"));
        assert!(!plug("amd-audio", "0x1002", "0x040300"));
        assert!(plug("amd-display", "0x1002", "0x030000"));
    }
}
