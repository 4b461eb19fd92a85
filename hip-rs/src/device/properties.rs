//! The device's properties, from whichever layout the runtime offers.

use std::ffi::{c_char, c_int};

use hip_sys::{hipDeviceProp_tR0000, hipDeviceProp_tR0600};
use hsaco::Target;

use crate::context::{Context, call};
use crate::{Error, ErrorKind, Result};

pub(crate) struct Properties {
    pub(crate) name: String,
    pub(crate) target: Target,
    /// What the GPU really is, which an override makes differ from what HIP reports.
    pub(crate) hardware: Target,
    pub(crate) compute_units: u32,
    pub(crate) wave_size: u32,
    pub(crate) clock_khz: u32,
    hip_says_integrated: bool,
    /// Domain, bus and device.
    pub(crate) pci_address: [u32; 3],
    pub(crate) total_memory: usize,
    pub(crate) max_block_threads: u32,
    pub(crate) max_block: [u32; 3],
    pub(crate) max_shared_memory: usize,
}

/// The two layouts share their field names and nothing else.
macro_rules! read_layout {
    ($context:expr, $function:ident, $layout:ty) => {{
        let mut raw = <$layout>::default();
        // SAFETY: `raw` has the layout that this function fills, and outlives the call.
        unsafe { call!($context, $function(&mut raw, $context.ordinal())) }?;
        let target = target(&raw.gcnArchName)?;
        Properties {
            name: name(&raw.name),
            target,
            hardware: target,
            compute_units: count(raw.multiProcessorCount),
            wave_size: count(raw.warpSize),
            clock_khz: count(raw.clockRate),
            hip_says_integrated: raw.integrated != 0,
            pci_address: [raw.pciDomainID, raw.pciBusID, raw.pciDeviceID].map(count),
            total_memory: raw.totalGlobalMem,
            max_block_threads: count(raw.maxThreadsPerBlock),
            max_block: raw.maxThreadsDim.map(count),
            max_shared_memory: raw.sharedMemPerBlock,
        }
    }};
}

impl Properties {
    /// HIP before 6.2 says so of no GPU.
    pub(crate) fn is_integrated(&self) -> bool {
        self.hip_says_integrated || rocm_probe::is_integrated(self.hardware)
    }

    /// Greater for a GPU that is likely to be faster.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        let lanes_each = if self.target.major() >= 10 { 128 } else { 64 };
        let rate = u128::from(self.compute_units) * lanes_each * u128::from(self.clock_khz);
        (!self.is_integrated(), rate, self.total_memory)
    }

    pub(super) fn read(context: &Context) -> Result<Properties> {
        Ok(if context.api().has(c"hipGetDevicePropertiesR0600") {
            read_layout!(context, hipGetDevicePropertiesR0600, hipDeviceProp_tR0600)
        } else {
            read_layout!(context, hipGetDeviceProperties, hipDeviceProp_tR0000)
        })
    }
}

/// The field is empty when libdrm's table of products lacks the card.
fn name(field: &[c_char]) -> String {
    Some(text(field)).filter(|name| !name.is_empty()).unwrap_or_else(|| "AMD GPU".to_owned())
}

fn target(field: &[c_char]) -> Result<Target> {
    Target::parse_leniently(&text(field)).map_err(|error| {
        Error::new(ErrorKind::Runtime, format_args!("HIP names its GPU in a way that is newer than this release of hip-rs ({error}); update hip-rs"))
    })
}

fn text(field: &[c_char]) -> String {
    let bytes: &[u8] = bytemuck::cast_slice(field);
    let until_nul = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    String::from_utf8_lossy(until_nul).trim().to_owned()
}

fn count(value: c_int) -> u32 {
    u32::try_from(value).unwrap_or(0)
}
