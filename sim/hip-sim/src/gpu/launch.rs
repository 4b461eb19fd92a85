//! Checks a launch and lays out its arguments.

use std::sync::{Arc, Weak};

use hip_sim_isa::{
    Chip, Counts, Dispatch, Model, PRIVATE_APERTURE, Resources, SERVICES_ADDRESS, SHARED_APERTURE,
};
use hsaco::{Argument, Kernel};

use super::memory::DeviceMemory;
use super::modules::Function;
use super::reporter::{Extent, Reporter};
use crate::card::{LDS_SIZE, MAX_WORKGROUP_SIZE};
use crate::failure::{Outcome, failure, require};
use crate::{Report, host};

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// In workgroups.
    pub(crate) grid: [u32; 3],
    pub(crate) block: [u32; 3],
    pub(crate) dynamic_lds: u32,
}

/// How far a device goes in checking its kernels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checks {
    pub(crate) instruction_budget: u64,
    pub(crate) race_check_limit: usize,
    pub(crate) model: Model,
}

impl Default for Checks {
    fn default() -> Self {
        Self {
            instruction_budget: Dispatch::DEFAULT_INSTRUCTION_BUDGET,
            race_check_limit: 1 << 20,
            model: Model { checks_hazards: true, ..Model::default() },
        }
    }
}

#[derive(Clone)]
pub(crate) struct Launch {
    pub(super) name: String,
    /// Gone once its module is unloaded.
    function: Weak<Function>,
    shape: Shape,
    kernarg: Vec<u8>,
    /// The graph that holds its arguments, if it is from one.
    graph: Option<Weak<()>>,
}

impl Launch {
    /// `values` has the bytes of each argument that is not hidden.
    pub(crate) fn new(function: &Arc<Function>, shape: Shape, values: &[&[u8]]) -> Outcome<Self> {
        let kernel = &function.metadata;
        shape.check(kernel)?;
        require!(
            shape.block.iter().product::<u32>() <= function.resident_threads,
            hipErrorLaunchOutOfResources,
            "kernel {}: at {} vector registers each, the card holds {} work-items, not a block of {:?}",
            kernel.name(),
            kernel.vgpr_count(),
            function.resident_threads,
            shape.block
        );
        let mut kernarg = vec![0; kernel.kernarg_size()];
        let (hidden, explicit): (Vec<_>, Vec<_>) =
            kernel.arguments().iter().partition(|argument| argument.is_hidden());
        for (argument, value) in explicit.into_iter().zip(values) {
            kernarg[argument.offset()..][..argument.size()].copy_from_slice(value);
        }
        for argument in hidden {
            let value = shape.hidden_value(argument).to_le_bytes();
            let len = argument.size().min(value.len());
            kernarg[argument.offset()..][..len].copy_from_slice(&value[..len]);
        }
        let name = kernel.name().to_owned();
        Ok(Self { name, function: Arc::downgrade(function), shape, kernarg, graph: None })
    }

    pub(super) fn in_graph(&self, graph: &Arc<()>) -> Self {
        Self { graph: Some(Arc::downgrade(graph)), ..self.clone() }
    }

    pub(super) fn run(
        self,
        memory: &DeviceMemory,
        checks: Checks,
        reporter: Option<Reporter>,
    ) -> Outcome {
        let Self { name, function, shape, kernarg, graph } = self;
        require!(
            graph.is_none_or(|graph| graph.strong_count() > 0),
            hipErrorIllegalAddress,
            "kernel {name}: its graph was destroyed before it ran"
        );
        let function = function.upgrade().ok_or_else(|| {
            failure!(hipErrorIllegalAddress, "kernel {name}: its module was unloaded before it ran")
        })?;
        let dispatch = Dispatch {
            grid: std::array::from_fn(|axis| shape.grid[axis] * shape.block[axis]),
            workgroup: shape.block,
            dynamic_lds: shape.dynamic_lds,
            kernarg: &kernarg,
            instruction_budget: checks.instruction_budget,
            race_check_limit: checks.race_check_limit,
        };
        let Some(reporter) = reporter else {
            host::run_on_pool(|| function.code.run(&dispatch, memory))??;
            return Ok(());
        };
        let (code, processor) = (&function.code, reporter.processor);
        let (counts, sample) = match reporter.extent {
            Extent::Whole => {
                let mut counts = host::run_on_pool(|| code.run_counting(&dispatch, memory))??;
                let sample = std::mem::take(&mut counts.sample);
                (counts, sample)
            }
            Extent::Sample => {
                (Counts::default(), host::run_on_pool(|| code.sample(&dispatch, memory))??)
            }
            Extent::Nothing => Default::default(),
        };
        let estimate = sample.estimate(processor, Chip::of(processor));
        let workgroups = shape.grid.map(u64::from).into_iter().fold(1, u64::saturating_mul);
        let resources = shape.resources(&function.metadata);
        reporter.add(Report { kernel: name, processor, workgroups, resources, counts, estimate });
        Ok(())
    }
}

impl Shape {
    fn check(&self, kernel: &Kernel) -> Outcome {
        let Self { grid, block, dynamic_lds } = *self;
        let name = kernel.name();
        require!(
            grid.iter()
                .zip(block)
                .all(|(count, size)| matches!(count.checked_mul(size), Some(1..))),
            hipErrorInvalidConfiguration,
            "kernel {name}: a grid of {grid:?} blocks of {block:?} must have from 1 to 2^32 - 1 \
             work-items on each axis"
        );
        let limit = kernel.max_workgroup_size().min(MAX_WORKGROUP_SIZE);
        require!(
            block.into_iter().fold(1, u32::saturating_mul) <= limit,
            hipErrorInvalidConfiguration,
            "kernel {name}: a block of {block:?} has more than {limit} work-items"
        );
        let required = kernel.required_workgroup_size().unwrap_or(block);
        require!(
            block == required,
            hipErrorInvalidConfiguration,
            "kernel {name}: it was compiled for blocks of {required:?}, not {block:?}"
        );
        require!(
            kernel.lds_size().saturating_add(dynamic_lds) <= LDS_SIZE,
            hipErrorInvalidValue,
            "kernel {name}: {} bytes of its own LDS and {dynamic_lds} more exceed {LDS_SIZE}",
            kernel.lds_size()
        );
        Ok(())
    }

    fn resources(&self, kernel: &Kernel) -> Resources {
        Resources {
            work_items: self.block.iter().product(),
            vector_registers: kernel.vgpr_count(),
            scalar_registers: kernel.sgpr_count(),
            lds_bytes: kernel.lds_size() + self.dynamic_lds,
        }
    }

    fn hidden_value(&self, argument: &Argument) -> u64 {
        u64::from(match argument.kind_name() {
            "hidden_block_count_x" => self.grid[0],
            "hidden_block_count_y" => self.grid[1],
            "hidden_block_count_z" => self.grid[2],
            "hidden_group_size_x" => self.block[0],
            "hidden_group_size_y" => self.block[1],
            "hidden_group_size_z" => self.block[2],
            "hidden_grid_dims" => 3,
            "hidden_dynamic_lds_size" => self.dynamic_lds,
            "hidden_private_base" => (PRIVATE_APERTURE >> 32) as u32,
            "hidden_shared_base" => (SHARED_APERTURE >> 32) as u32,
            "hidden_hostcall_buffer" | "hidden_printf_buffer" | "hidden_heap_v1" => {
                return SERVICES_ADDRESS;
            }
            // Offsets and remainders are zero in HIP.
            _ => 0,
        })
    }
}
