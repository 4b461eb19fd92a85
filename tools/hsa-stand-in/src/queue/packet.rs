//! Carries out one packet.

use hip_sim_isa::{Dispatch, Fault, Kernel, Memory};

use crate::agent::Agent;
use crate::memory::{AddressSpace, View};
use crate::signal::{self, Signal};
use crate::sys::*;
use crate::system::{self, System};
use crate::{loader, report};

/// The low byte of the header of a slot that holds no packet.
pub const EMPTY: u8 = HSA_PACKET_TYPE_INVALID as u8;

#[repr(C)]
#[derive(Clone, Copy)]
pub union Packet {
    kind: u8,
    dispatch: hsa_kernel_dispatch_packet_t,
    barrier: hsa_barrier_and_packet_t,
    value_barrier: hsa_amd_barrier_value_packet_t,
}

impl Packet {
    /// Fails with the description of a GPU fault.
    pub fn execute(self, agent: Agent) -> Result<(), String> {
        // SAFETY: all four are plain integers, and cover none but initialised bytes.
        let (kind, dispatch, barrier, value_barrier) =
            unsafe { (self.kind, self.dispatch, self.barrier, self.value_barrier) };
        let format = u32::from(value_barrier.header.AmdFormat);
        let (start, completion) = match kind.into() {
            HSA_PACKET_TYPE_KERNEL_DISPATCH => {
                let start = system::now();
                run_kernel(&dispatch, agent)?;
                (start, dispatch.completion_signal)
            }
            HSA_PACKET_TYPE_BARRIER_AND => {
                let dependencies = barrier.dep_signal.into_iter().flat_map(Signal::from_handle);
                dependencies.for_each(Signal::wait_for_zero);
                (system::now(), barrier.completion_signal)
            }
            // HIP uses these on gfx90a and gfx942.
            HSA_PACKET_TYPE_VENDOR_SPECIFIC if format == HSA_AMD_PACKET_TYPE_BARRIER_VALUE => {
                let hsa_amd_barrier_value_packet_t { signal, mask, cond, value, .. } =
                    value_barrier;
                if let Ok(signal) = Signal::from_handle(signal) {
                    signal.wait_until(None, |found| signal::holds(cond, found & mask, value));
                }
                (system::now(), value_barrier.completion_signal)
            }
            _ => report::fault(format_args!("packets of type {kind} are unsupported")),
        };
        if let Ok(signal) = Signal::from_handle(completion) {
            signal.complete(start);
        }
        Ok(())
    }
}

fn run_kernel(packet: &hsa_kernel_dispatch_packet_t, agent: Agent) -> Result<(), String> {
    let memory = View { space: AddressSpace::current(), agent };
    let entry = loader::kernel_at(packet.kernel_object, agent).ok_or_else(|| {
        format!("no kernel of this GPU's is loaded at {:#x}", packet.kernel_object)
    })?;
    let kernel = entry.decoded(&memory)?;
    let name = kernel.name();
    // Such a kernel's size includes a guess of 16 KiB, and HIP 5.7 gives it no more than that in all.
    let most_needed = if entry.uses_dynamic_stack { 16 << 10 } else { u32::MAX };
    if packet.private_segment_size < entry.private_size.min(most_needed) {
        return Err(format!("kernel {name} was given too little private memory"));
    }
    let dynamic_lds = packet.group_segment_size.checked_sub(entry.lds_size);
    let dynamic_lds =
        dynamic_lds.ok_or_else(|| format!("kernel {name} was given too little LDS"))?;
    let kernarg = read_arguments(&memory, packet.kernarg_address as u64, entry.kernarg_size)
        .ok_or_else(|| format!("the GPU cannot read the arguments of kernel {name}"))?;

    // The sizes of the axes that the packet does not use mean nothing.
    // SAFETY: the union is of plain integers.
    let axes = (unsafe { packet.__bindgen_anon_1.full_header } >> 16 & 3) as usize;
    let used = |sizes: [u32; 3]| std::array::from_fn(|at| if at < axes { sizes[at] } else { 1 });
    let workgroup = [packet.workgroup_size_x, packet.workgroup_size_y, packet.workgroup_size_z];
    let dispatch = Dispatch {
        grid: used([packet.grid_size_x, packet.grid_size_y, packet.grid_size_z]),
        workgroup: used(workgroup.map(u32::from)),
        dynamic_lds,
        kernarg: &kernarg,
        instruction_budget: Dispatch::DEFAULT_INSTRUCTION_BUDGET,
        race_check_limit: 0,
    };
    let system = System::get().map_err(|_| "HSA has not been started")?;
    run(system, &kernel, &dispatch, &memory).map_err(|fault| fault.to_string())
}

fn run(system: &System, kernel: &Kernel, dispatch: &Dispatch, memory: &View) -> Result<(), Fault> {
    let name = kernel.name();
    if let Some(chip) = system.estimated_chip {
        let sample = kernel.sample(dispatch, memory)?;
        let time = sample.estimate(kernel.processor(), chip).time;
        report::say(format_args!("estimated {name}: {} ns", time.as_nanos()));
        return Ok(());
    }
    if system.traces_opcodes {
        let run =
            if system.is_lenient { Kernel::run_counting_leniently } else { Kernel::run_counting };
        let opcodes = Vec::from_iter(run(kernel, dispatch, memory)?.opcodes.into_keys());
        report::say(format_args!("ran {name}: {}", opcodes.join(" ")));
        return Ok(());
    }
    let run = if system.is_lenient { Kernel::run_leniently } else { Kernel::run };
    let statistics = run(kernel, dispatch, memory)?;
    if system.traces {
        report::say(format_args!("ran {name}: {} instructions", statistics.instructions));
    }
    Ok(())
}

/// Hand-written kernels, such as rocBLAS's, give no size in their descriptors. HIP's limit stands in.
fn read_arguments(memory: &View, address: u64, size: u32) -> Option<Vec<u8>> {
    const LARGEST: usize = 4096;
    let Some(region) = memory.region(address) else { return (size == 0).then(Vec::new) };
    let offset = (address - region.base) as usize;
    let mut bytes =
        vec![0; if size > 0 { size as usize } else { LARGEST.min(region.len - offset) }];
    region.read(offset, &mut bytes).ok().map(|()| bytes)
}
