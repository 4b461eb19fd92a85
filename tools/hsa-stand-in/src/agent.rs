//! The CPU and the GPUs, and what HIP asks about them.

use std::ffi::c_void;
use std::sync::atomic::Ordering::Relaxed;

use hip_sim_isa::Multiprocessor;

use crate::abi::{Out, Outcome, Visitor, ensure, failure, visit};
use crate::sys::*;
use crate::system::{self, Gpu, System};
use crate::{queue, report};

const NAME_LEN: usize = 64;
const UUID_LEN: usize = 21;

/// Numbered as the kernel driver's nodes are: the CPU, then the GPUs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Agent(u32);

impl Agent {
    pub const CPU: Agent = Agent(0);

    pub fn all() -> Outcome<impl Iterator<Item = Agent>> {
        Ok((0..).map(Agent).take(1 + System::get()?.gpus.len()))
    }

    pub fn from_handle(handle: u64) -> Outcome<Agent> {
        let agent = Agent::all()?.find(|agent| agent.handle().handle == handle);
        agent.ok_or(failure(HSA_STATUS_ERROR_INVALID_AGENT))
    }

    pub fn handle(self) -> hsa_agent_t {
        hsa_agent_t { handle: u64::from(self.0) + 1 }
    }

    /// Its place in a set of agents.
    pub fn bit(self) -> u64 {
        1 << self.0
    }

    pub fn set_of(agents: &[hsa_agent_t]) -> Outcome<u64> {
        agents.iter().try_fold(0, |set, agent| Ok(set | Agent::from_handle(agent.handle)?.bit()))
    }

    pub fn gpu(self) -> Outcome<&'static Gpu> {
        ensure(self != Agent::CPU, HSA_STATUS_ERROR_INVALID_AGENT)?;
        Ok(&System::get()?.gpus[self.0 as usize - 1])
    }
}

pub extern "C" fn iterate(visitor: Visitor<hsa_agent_t>, data: *mut c_void) -> Outcome {
    visit(Agent::all()?.map(Agent::handle), visitor, data)
}

pub extern "C" fn info(agent: hsa_agent_t, attribute: u32, value: Out<c_void>) -> Outcome {
    let agent = Agent::from_handle(agent.handle)?;
    match attribute {
        HSA_AGENT_INFO_DEVICE if agent == Agent::CPU => value.answer(HSA_DEVICE_TYPE_CPU),
        HSA_AGENT_INFO_DEVICE => value.answer(HSA_DEVICE_TYPE_GPU),
        HSA_AGENT_INFO_NODE | HSA_AMD_AGENT_INFO_DRIVER_NODE_ID => value.answer(agent.0),
        HSA_AGENT_INFO_VERSION_MAJOR | HSA_AGENT_INFO_VERSION_MINOR => value.answer(1_u16),
        HSA_AMD_AGENT_INFO_NEAREST_CPU => value.answer(Agent::CPU.handle()),
        _ if agent == Agent::CPU => {
            report::unsupported(format_args!("CPU attribute {attribute:#x}"))
        }
        _ => gpu_info(agent, attribute, value),
    }
}

fn gpu_info(agent: Agent, attribute: u32, value: Out<c_void>) -> Outcome {
    let gpu = agent.gpu()?;
    let (card, multiprocessor) = (gpu.processor.card(), gpu.processor.multiprocessor());
    let simds = Multiprocessor::SIMDS / multiprocessor.compute_units;
    match attribute {
        HSA_AGENT_INFO_NAME => value.answer_text(gpu.processor.name(), NAME_LEN),
        HSA_AMD_AGENT_INFO_PRODUCT_NAME => {
            value.answer_text(&format!("HSA stand-in for a {}", card.product), NAME_LEN)
        }
        HSA_AMD_AGENT_INFO_UUID => value.answer_text(&format!("GPU-{:016x}", agent.0), UUID_LEN),
        HSA_AMD_AGENT_INFO_CHIP_ID => value.answer(card.chip_id),
        HSA_AMD_AGENT_INFO_ASIC_REVISION => value.answer(1_u32),
        HSA_AMD_AGENT_INFO_DOMAIN => value.answer(0_u32),
        HSA_AMD_AGENT_INFO_BDFID => value.answer(agent.0 << 8),
        HSA_AGENT_INFO_PROFILE => value.answer(HSA_PROFILE_BASE),
        // Without the image extension, HIP builds and asks for less.
        HSA_AGENT_INFO_EXTENSIONS => value.answer([0_u8; 128]),

        HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT
        | HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT => value.answer(card.compute_units),
        HSA_AGENT_INFO_WAVEFRONT_SIZE => value.answer(multiprocessor.wave_size),
        HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU => value.answer(simds),
        HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU => value.answer(simds * multiprocessor.waves_per_simd),
        HSA_AMD_AGENT_INFO_NUM_XCC => value.answer(gpu.chiplets()),
        HSA_AGENT_INFO_WORKGROUP_MAX_SIZE => value.answer(1024_u32),
        HSA_AGENT_INFO_WORKGROUP_MAX_DIM => value.answer([1024_u16; 3]),
        HSA_AGENT_INFO_QUEUE_MAX_SIZE => value.answer(queue::MOST_PACKETS),
        HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES => value.answer(false),
        HSA_AMD_AGENT_INFO_SCRATCH_LIMIT_MAX => value.answer(4_u64 << 30),
        HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY | HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY => {
            value.answer(1000_u32)
        }
        HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY => value.answer(system::TICKS_PER_SECOND),

        HSA_AMD_AGENT_INFO_MEMORY_AVAIL => value.answer(gpu.free_memory.load(Relaxed)),
        HSA_AMD_AGENT_INFO_MEMORY_WIDTH => value.answer(256_u32),
        HSA_AMD_AGENT_INFO_MEMORY_PROPERTIES => {
            value.answer(u64::from(card.integrated) << HSA_AMD_MEMORY_PROPERTY_AGENT_IS_APU)
        }
        HSA_AMD_AGENT_INFO_CACHELINE_SIZE => value.answer(64_u32),
        HSA_AGENT_INFO_CACHE_SIZE => value.answer([16_u32 << 10, 2 << 20, 0, 0]),
        HSA_AMD_AGENT_INFO_NUM_SDMA_ENG => value.answer(2_u32),
        HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS => value.answer(false),
        HSA_AMD_AGENT_INFO_HDP_FLUSH => value.answer(hsa_amd_hdp_flush_t::default()),
        _ => report::unsupported(format_args!("GPU attribute {attribute:#x}")),
    }
}

pub extern "C" fn has_extension(
    extension: u16,
    _: hsa_agent_t,
    major: u16,
    minor: u16,
    has: Out<bool>,
) -> Outcome {
    system::has_extension(extension, major, minor, has)
}

/// A GPU has one instruction set, whose handle is the agent's.
pub extern "C" fn iterate_isas(
    agent: hsa_agent_t,
    visitor: Visitor<hsa_isa_t>,
    data: *mut c_void,
) -> Outcome {
    let is_gpu = Agent::from_handle(agent.handle)? != Agent::CPU;
    visit(is_gpu.then_some(hsa_isa_t { handle: agent.handle }), visitor, data)
}

pub extern "C" fn isa_info(isa: hsa_isa_t, attribute: u32, value: Out<c_void>) -> Outcome {
    let name = format!("amdgcn-amd-amdhsa--{}", Agent::from_handle(isa.handle)?.gpu()?.target);
    let len = name.len() + 1;
    match attribute {
        HSA_ISA_INFO_NAME_LENGTH => value.answer(len as u32),
        HSA_ISA_INFO_NAME => value.answer_text(&name, len),
        _ => report::unsupported(format_args!("ISA attribute {attribute:#x}")),
    }
}
