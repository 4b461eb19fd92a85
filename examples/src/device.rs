//! The `--device` option.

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
                Err(error) if rocm_probe::has_amd_gpu(Path::new("/")) => Err(error).context(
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
    // The tests look for races in these kernels. Here speed matters more.
    let device = hip_sim::Options::new().race_check_limit(0).device(target);
    let device = device.context("cannot start the simulator")?;
    device.set_cache_limit(device.total_memory() / 2)?;
    Ok(ChosenDevice { device, notice: Some(format!("{why}: this runs on a simulated {target}.")) })
}
