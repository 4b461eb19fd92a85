//! The `--device` option: an AMD GPU, real or simulated, or `cuda`.

use std::str::FromStr;

use anyhow::Result;
use hip_rs::Device;
use hip_sim::ChosenDevice;

/// What `--device` asks for.
#[derive(Clone, Debug)]
pub enum DeviceChoice {
    /// An AMD GPU, real or simulated.
    Amd(hip_sim::DeviceChoice),
    /// The NVIDIA GPU, running the kernels' PTX twins.
    Cuda,
}

impl FromStr for DeviceChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.parse()) {
            ("cuda", _) => Ok(Self::Cuda),
            (_, Ok(choice)) => Ok(Self::Amd(choice)),
            _ => Err("use auto, a GPU's number, sim:<target> (such as sim:gfx803) or cuda"),
        }
    }
}

impl DeviceChoice {
    /// Opens the device. A card that is present but unusable is an error, never a simulation.
    pub fn open(&self) -> Result<ChosenDevice> {
        let Self::Amd(choice) = self else {
            let notice = "Not an AMD GPU: the kernels' PTX twins run on an NVIDIA GPU.";
            return Ok(ChosenDevice { device: nvidia()?, notice: Some(notice.into()) });
        };
        // The tests look for races in these kernels. Here speed matters more.
        let chosen = choice.open(&hip_sim::Options::new().race_check_limit(0))?;
        if chosen.notice.is_some() {
            chosen.device.set_cache_limit(usize::MAX)?;
        }
        Ok(chosen)
    }
}

#[cfg(feature = "cuda")]
fn nvidia() -> Result<Device> {
    Ok(hip_cuda::device()?)
}

#[cfg(not(feature = "cuda"))]
fn nvidia() -> Result<Device> {
    anyhow::bail!(
        "this program was built without the kernels' NVIDIA twins; make them with `cargo xtask twins`, \
         which needs clang-22, and then pass `--features cuda` to cargo"
    )
}
