//! The simulated machine, which the environment describes.

use std::env;
use std::ffi::{c_char, c_void};
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;

use hip_sim_isa::{Chip, Processor};
use hsaco::Target;

use crate::abi::{Out, Outcome, ensure, failure};
use crate::sys::*;
use crate::{loader, report};

const GPUS_VARIABLE: &str = "HSA_STAND_IN_GPUS";
const MEMORY_VARIABLE: &str = "HSA_STAND_IN_MEMORY_MIB";
const PEERS_VARIABLE: &str = "HSA_STAND_IN_PEERS";
const LENIENT_VARIABLE: &str = "HSA_STAND_IN_LENIENT";
const QUEUE_ERROR_VARIABLE: &str = "HSA_STAND_IN_QUEUE_ERROR";
const ESTIMATE_VARIABLE: &str = "HSA_STAND_IN_ESTIMATE";
const TRACE_VARIABLE: &str = "HSA_STAND_IN_TRACE";

/// A set of agents is the bits of a `u64`, and one is the CPU's.
const MOST_GPUS: usize = 63;
pub const TICKS_PER_SECOND: u64 = 1_000_000_000;

pub struct Gpu {
    pub processor: Processor,
    pub target: Target,
    pub memory_size: usize,
    pub free_memory: AtomicUsize,
}

impl Gpu {
    /// Whether the CPU can reach all of its memory, as it can an integrated GPU's and an Instinct's.
    /// HIP then writes there directly, and on gfx942 keeps kernels' arguments there.
    pub fn has_large_bar(&self) -> bool {
        let card = self.processor.card();
        card.integrated || card.product.contains("Instinct")
    }

    /// How many chiplets its compute units are spread over.
    pub fn chiplets(&self) -> u32 {
        if self.processor.name() == "gfx942" { 8 } else { 1 }
    }
}

pub struct System {
    pub gpus: Vec<Gpu>,
    /// Whether a GPU can be given access to another's memory.
    pub has_peer_access: bool,
    /// Whether kernels run by [`hip_sim_isa::Kernel::run_leniently`].
    pub is_lenient: bool,
    /// The status with which a fault is reported to its queue's callback, instead of aborting.
    pub queue_error: Option<u32>,
    pub traces: bool,
    /// Whether the trace lists the opcodes that each kernel executed, which is slower.
    pub traces_opcodes: bool,
    /// If set, kernels are not run, and their estimated times on this chip are printed.
    pub estimated_chip: Option<Chip>,
}

static SYSTEM: OnceLock<Result<System, String>> = OnceLock::new();

impl System {
    pub fn get() -> Outcome<&'static System> {
        let system = SYSTEM.get().and_then(|system| system.as_ref().ok());
        system.ok_or(failure(HSA_STATUS_ERROR_NOT_INITIALIZED))
    }

    fn from_environment() -> Result<System, String> {
        let number = |name: &str| match env::var(name) {
            Ok(text) => text.parse().map(Some).map_err(|_| format!("{name} is not a number")),
            Err(_) => Ok(None::<usize>),
        };
        let offered = Vec::from_iter(Processor::all().map(Processor::name)).join(", ");
        let advice = format!("set {GPUS_VARIABLE} to any of {offered}, with commas between");
        let mut gpus = Vec::new();
        for name in env::var(GPUS_VARIABLE).map_err(|_| advice.clone())?.split_terminator(',') {
            let processor = Processor::named(name.trim());
            let processor =
                processor.ok_or_else(|| format!("there is no GPU {name:?}: {advice}"))?;
            let mebibytes =
                number(MEMORY_VARIABLE)?.unwrap_or(processor.card().memory_mib as usize);
            let memory_size = mebibytes.saturating_mul(1 << 20);
            let target = processor.target().parse().map_err(|cause| format!("{cause}"))?;
            gpus.push(Gpu { processor, target, memory_size, free_memory: memory_size.into() });
        }
        if gpus.len() > MOST_GPUS {
            return Err(format!("{GPUS_VARIABLE} lists more than {MOST_GPUS} GPUs"));
        }
        Ok(System {
            gpus,
            has_peer_access: number(PEERS_VARIABLE)? != Some(0),
            is_lenient: number(LENIENT_VARIABLE)?.is_some_and(|on| on != 0),
            queue_error: number(QUEUE_ERROR_VARIABLE)?.map(|status| status as u32),
            traces: number(TRACE_VARIABLE)?.is_some_and(|level| level >= 1),
            traces_opcodes: number(TRACE_VARIABLE)?.is_some_and(|level| level >= 2),
            estimated_chip: env::var(ESTIMATE_VARIABLE).ok().map(|text| chip(&text)).transpose()?,
        })
    }
}

fn chip(text: &str) -> Result<Chip, String> {
    match Vec::from_iter(text.split(',').map(str::parse))[..] {
        [Ok(compute_units @ 1..), Ok(clock_mhz @ 1..), Ok(gigabytes_a_second @ 1..)] => {
            Ok(Chip { compute_units, clock_mhz, gigabytes_a_second })
        }
        _ => Err(format!(
            "{ESTIMATE_VARIABLE} must be the compute units, the MHz and the GB/s, such as 64,1000,512"
        )),
    }
}

/// The clock that HIP reads on the host too: it subtracts the one from the other.
pub fn now() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` outlives the call.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    time.tv_sec.unsigned_abs() * TICKS_PER_SECOND + time.tv_nsec.unsigned_abs()
}

pub extern "C" fn init() -> Outcome {
    // Otherwise a queue's thread would die alone, and HIP would wait for ever. The library has its
    // own copy of std, so the program's panics are not affected.
    std::panic::set_hook(Box::new(|panic| {
        report::say(panic);
        std::process::abort()
    }));
    let system = SYSTEM.get_or_init(System::from_environment).as_ref().map_err(|problem| {
        report::say(problem);
        failure(HSA_STATUS_ERROR)
    })?;
    // What ROCr answers on a machine without the kernel driver.
    ensure(!system.gpus.is_empty(), HSA_STATUS_ERROR_OUT_OF_RESOURCES)
}

/// HIP shuts down only as the process ends, which frees everything.
pub extern "C" fn shut_down() -> Outcome {
    System::get().map(drop)
}

pub extern "C" fn info(attribute: hsa_system_info_t, value: Out<c_void>) -> Outcome {
    match attribute {
        HSA_SYSTEM_INFO_TIMESTAMP => value.answer(now()),
        HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY => value.answer(TICKS_PER_SECOND),
        HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED
        | HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT
        | HSA_AMD_SYSTEM_INFO_DMABUF_SUPPORTED
        | HSA_AMD_SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED => value.answer(false),
        _ => report::unsupported(format_args!("system attribute {attribute:#x}")),
    }
}

pub extern "C" fn has_extension(extension: u16, major: u16, minor: u16, has: Out<bool>) -> Outcome {
    has.put((extension.into(), major, minor) == (HSA_EXTENSION_AMD_LOADER, 1, 0))
}

pub extern "C" fn extension_table(
    extension: u16,
    major: u16,
    len: usize,
    table: Out<c_void>,
) -> Outcome {
    let loader = hsa_ven_amd_loader_1_00_pfn_t {
        hsa_ven_amd_loader_query_host_address: Some(loader::host_address),
        ..Default::default()
    };
    if (extension.into(), major, len) != (HSA_EXTENSION_AMD_LOADER, 1, size_of_val(&loader)) {
        return report::unsupported(format_args!("a {len} byte table of extension {extension:#x}"));
    }
    table.answer(loader)
}

pub extern "C" fn status_text(status: hsa_status_t, text: Out<*const c_char>) -> Outcome {
    let description = match status {
        HSA_STATUS_SUCCESS => c"success",
        HSA_STATUS_ERROR_INVALID_ARGUMENT => c"an argument is invalid",
        HSA_STATUS_ERROR_OUT_OF_RESOURCES => c"out of resources",
        HSA_STATUS_ERROR_INVALID_CODE_OBJECT => c"the code object is invalid",
        HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS => c"the code object is for another GPU",
        HSA_STATUS_ERROR_INVALID_SYMBOL_NAME => c"there is no such symbol",
        _ => c"the HSA stand-in refused the call",
    };
    text.put(description.as_ptr())
}

/// The only events are faults, and those end the process.
pub extern "C" fn register_event_handler(
    _: hsa_amd_system_event_callback_t,
    _: *mut c_void,
) -> Outcome {
    Ok(())
}
