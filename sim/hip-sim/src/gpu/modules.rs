//! Loaded code objects and their kernels.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use hip_sim_isa::{LoadError, Model, Program};
use hsaco::CodeObject;

use super::addresses::MODULES;
use super::handles::{Handle, Handles};
use super::memory::DeviceMemory;
use super::occupancy;
use crate::card::{Card, HIP_VERSION};
use crate::failure::{Failure, Outcome, failure, require};

pub(crate) struct Function {
    pub(crate) metadata: hsaco::Kernel,
    pub(super) code: hip_sim_isa::Kernel,
    /// The most work-items whose registers the card can hold at once.
    pub(super) resident_threads: u32,
}

struct Module {
    object: CodeObject,
    program: Program,
    functions: HashMap<String, Handle>,
}

pub(crate) struct Modules {
    card: Card,
    hardware: Model,
    modules: Handles<Module>,
    functions: Handles<Arc<Function>>,
}

impl Modules {
    pub(super) fn new(card: Card, hardware: Model) -> Self {
        Self {
            card,
            hardware,
            modules: Handles::new("module"),
            functions: Handles::new("function"),
        }
    }

    pub(crate) fn load(
        &mut self,
        object: CodeObject,
        memory: &mut DeviceMemory,
    ) -> Outcome<Handle> {
        object
            .check_runs_on(self.card.target, HIP_VERSION)
            .map_err(|cause| failure!(hipErrorNoBinaryForGpu, "{cause}"))?;
        let last_segment = object.segments().last();
        let span = last_segment.map_or(0, |segment| segment.address() + segment.memory_size());
        let base = MODULES.reserve(span)?;
        let program = Program::load(object.bytes(), self.card.processor, |_| base)?;
        let program = program.with_model(self.hardware);
        memory.map(program.segments());
        Ok(self.modules.insert(Module { object, program, functions: HashMap::new() }))
    }

    /// Like HIP, this does not wait for the module's queued launches. They fault when they run.
    pub(crate) fn unload(&mut self, module: Handle, memory: &mut DeviceMemory) -> Outcome {
        let module = self.modules.remove(module)?;
        memory.unmap(module.program.segments());
        for function in module.functions.into_values() {
            self.functions.remove(function)?;
        }
        Ok(())
    }

    pub(crate) fn find_function(&mut self, module: Handle, name: &str) -> Outcome<Handle> {
        let module = self.modules.get_mut(module)?;
        if let Some(&function) = module.functions.get(name) {
            return Ok(function);
        }
        let Some(metadata) = module.object.kernel(name).cloned() else {
            return Err(failure!(hipErrorNotFound, "the module has no kernel {name:?}"));
        };
        let code = module.program.kernel(name)?;
        let unit = self.card.processor.multiprocessor();
        let resident_threads = unit.resident_waves(metadata.vgpr_count()) * unit.wave_size;
        let function =
            self.functions.insert(Arc::new(Function { metadata, code, resident_threads }));
        module.functions.insert(name.to_owned(), function);
        Ok(function)
    }

    pub(crate) fn find_global(&self, module: Handle, name: &str) -> Outcome<Range<u64>> {
        let addresses = self.modules.get(module)?.program.global(name);
        addresses.ok_or_else(|| failure!(hipErrorNotFound, "the module has no variable {name:?}"))
    }

    pub(crate) fn occupancy(
        &self,
        function: Handle,
        threads: i32,
        dynamic_lds: usize,
    ) -> Outcome<i32> {
        require!(threads > 0, hipErrorInvalidValue, "a block cannot have {threads} threads");
        let kernel = &self.function(function)?.metadata;
        Ok(occupancy::workgroups(&self.card, kernel, threads as u32, dynamic_lds) as i32)
    }

    pub(crate) fn function(&self, function: Handle) -> Outcome<&Arc<Function>> {
        self.functions.get(function)
    }
}

impl From<LoadError> for Failure {
    fn from(cause: LoadError) -> Self {
        match cause {
            LoadError::Unsupported(_) => failure!(hipErrorNotSupported, "{cause}"),
            _ => failure!(hipErrorInvalidImage, "{cause}"),
        }
    }
}
