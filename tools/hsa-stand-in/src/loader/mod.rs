//! Code object readers, executables and their symbols.

mod image;

use std::collections::BTreeMap;
use std::ffi::{c_char, c_void};
use std::sync::{Arc, Mutex};

use crate::abi::{In, Out, Outcome, ensure, failure, lock};
use crate::agent::Agent;
use crate::memory::{AddressSpace, Block};
use crate::report;
use crate::sys::*;
use image::{KernelEntry, Symbol};

#[derive(Default)]
struct Executable {
    blocks: Vec<Arc<Block>>,
    /// The handles of its symbols.
    symbols: Vec<u64>,
    externals: BTreeMap<Agent, BTreeMap<String, u64>>,
    is_frozen: bool,
}

struct Loader {
    last_handle: u64,
    /// As in ROCr, a reader has the address and the length of its caller's bytes, and no copy.
    readers: BTreeMap<u64, (usize, usize)>,
    executables: BTreeMap<u64, Executable>,
    symbols: BTreeMap<u64, Symbol>,
    kernels: BTreeMap<(Agent, u64), Arc<KernelEntry>>,
}

static LOADER: Mutex<Loader> = Mutex::new(Loader {
    last_handle: 0,
    readers: BTreeMap::new(),
    executables: BTreeMap::new(),
    symbols: BTreeMap::new(),
    kernels: BTreeMap::new(),
});

impl Loader {
    fn new_handle(&mut self) -> u64 {
        self.last_handle += 1;
        self.last_handle
    }

    fn executable(&mut self, executable: hsa_executable_t) -> Outcome<&mut Executable> {
        let found = self.executables.get_mut(&executable.handle);
        found.ok_or(failure(HSA_STATUS_ERROR_INVALID_EXECUTABLE))
    }

    fn unfrozen(&mut self, executable: hsa_executable_t) -> Outcome<&mut Executable> {
        let executable = self.executable(executable)?;
        ensure(!executable.is_frozen, HSA_STATUS_ERROR_FROZEN_EXECUTABLE)?;
        Ok(executable)
    }
}

/// The kernel whose descriptor is at `address`, if that is loaded for `agent`.
pub fn kernel_at(address: u64, agent: Agent) -> Option<Arc<KernelEntry>> {
    lock(&LOADER).kernels.get(&(agent, address)).cloned()
}

pub extern "C" fn create_reader(
    bytes: *const c_void,
    len: usize,
    reader: Out<hsa_code_object_reader_t>,
) -> Outcome {
    ensure(!bytes.is_null() && len > 0, HSA_STATUS_ERROR_INVALID_ARGUMENT)?;
    let mut loader = lock(&LOADER);
    let handle = loader.new_handle();
    loader.readers.insert(handle, (bytes as usize, len));
    reader.put(hsa_code_object_reader_t { handle })
}

pub extern "C" fn destroy_reader(reader: hsa_code_object_reader_t) -> Outcome {
    let removed = lock(&LOADER).readers.remove(&reader.handle);
    ensure(removed.is_some(), HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER)
}

pub extern "C" fn create(
    _: hsa_profile_t,
    _: hsa_default_float_rounding_mode_t,
    _options: *const c_char,
    executable: Out<hsa_executable_t>,
) -> Outcome {
    let mut loader = lock(&LOADER);
    let handle = loader.new_handle();
    loader.executables.insert(handle, Executable::default());
    executable.put(hsa_executable_t { handle })
}

pub extern "C" fn destroy(executable: hsa_executable_t) -> Outcome {
    let mut loader = lock(&LOADER);
    let executable = loader.executables.remove(&executable.handle);
    let executable = executable.ok_or(failure(HSA_STATUS_ERROR_INVALID_EXECUTABLE))?;
    for handle in executable.symbols {
        if let Some(symbol) = loader.symbols.remove(&handle) {
            loader.kernels.remove(&(symbol.agent, symbol.address));
        }
    }
    executable.blocks.iter().for_each(|block| _ = AddressSpace::remove(block));
    Ok(())
}

pub extern "C" fn define_variable(
    executable: hsa_executable_t,
    agent: hsa_agent_t,
    name: In<c_char>,
    address: *mut c_void,
) -> Outcome {
    let agent = Agent::from_handle(agent.handle)?;
    let mut loader = lock(&LOADER);
    let externals = loader.unfrozen(executable)?.externals.entry(agent).or_default();
    let earlier = externals.insert(name.text()?, address as u64);
    ensure(earlier.is_none(), HSA_STATUS_ERROR_VARIABLE_ALREADY_DEFINED)
}

pub extern "C" fn load(
    executable: hsa_executable_t,
    agent: hsa_agent_t,
    reader: hsa_code_object_reader_t,
    _options: *const c_char,
    loaded: Out<hsa_loaded_code_object_t>,
) -> Outcome {
    if loaded.is_wanted() {
        return report::unsupported("handles of loaded code objects");
    }
    let agent = Agent::from_handle(agent.handle)?;
    let mut loader = lock(&LOADER);
    let reader = loader.readers.get(&reader.handle);
    let &(start, len) = reader.ok_or(failure(HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER))?;
    // SAFETY: the reader's creator must keep its bytes for as long as it lives.
    let bytes = unsafe { std::slice::from_raw_parts(start as *const u8, len) };
    let externals = loader.unfrozen(executable)?.externals.entry(agent).or_default();
    let (block, symbols) = image::load(bytes, agent, externals)?;

    loader.executable(executable)?.blocks.push(AddressSpace::insert(block));
    for symbol in symbols {
        let handle = loader.new_handle();
        loader.executable(executable)?.symbols.push(handle);
        if let Some(kernel) = &symbol.kernel {
            loader.kernels.insert((agent, symbol.address), kernel.clone());
        }
        loader.symbols.insert(handle, symbol);
    }
    Ok(())
}

pub extern "C" fn freeze(executable: hsa_executable_t, _options: *const c_char) -> Outcome {
    lock(&LOADER).unfrozen(executable)?.is_frozen = true;
    Ok(())
}

pub extern "C" fn find_symbol(
    executable: hsa_executable_t,
    name: In<c_char>,
    agent: In<hsa_agent_t>,
    found: Out<hsa_executable_symbol_t>,
) -> Outcome {
    let (name, agent) = (name.text()?, Agent::from_handle(agent.to_vec(1)?[0].handle)?);
    let mut loader = lock(&LOADER);
    let handles = loader.executable(executable)?.symbols.clone();
    let is_wanted = |symbol: &Symbol| symbol.name == name && symbol.agent == agent;
    let handle = handles.into_iter().find(|handle| is_wanted(&loader.symbols[handle]));
    let handle = handle.ok_or(failure(HSA_STATUS_ERROR_INVALID_SYMBOL_NAME))?;
    found.put(hsa_executable_symbol_t { handle })
}

pub extern "C" fn iterate_symbols(
    executable: hsa_executable_t,
    visitor: Option<
        unsafe extern "C" fn(hsa_executable_t, hsa_executable_symbol_t, *mut c_void) -> u32,
    >,
    data: *mut c_void,
) -> Outcome {
    let visitor = visitor.ok_or(failure(HSA_STATUS_ERROR_INVALID_ARGUMENT))?;
    // A copy, since the visitor asks about each symbol.
    let handles = lock(&LOADER).executable(executable)?.symbols.clone();
    handles.into_iter().try_for_each(|handle| {
        // SAFETY: the caller gave `visitor` to be called with `data`.
        let status = unsafe { visitor(executable, hsa_executable_symbol_t { handle }, data) };
        ensure(status == HSA_STATUS_SUCCESS, status)
    })
}

pub extern "C" fn symbol_info(
    symbol: hsa_executable_symbol_t,
    attribute: hsa_executable_symbol_info_t,
    value: Out<c_void>,
) -> Outcome {
    let loader = lock(&LOADER);
    let symbol = loader.symbols.get(&symbol.handle);
    let symbol = symbol.ok_or(failure(HSA_STATUS_ERROR_INVALID_EXECUTABLE_SYMBOL))?;
    match (attribute, &symbol.kernel) {
        (HSA_EXECUTABLE_SYMBOL_INFO_TYPE, Some(_)) => value.answer(HSA_SYMBOL_KIND_KERNEL),
        (HSA_EXECUTABLE_SYMBOL_INFO_TYPE, None) => value.answer(HSA_SYMBOL_KIND_VARIABLE),
        (HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, Some(_))
        | (HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS, None) => value.answer(symbol.address),
        (HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK, Some(kernel)) => {
            value.answer(kernel.uses_dynamic_stack)
        }
        (HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE, None) => value.answer(symbol.size as u32),
        (HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST, None) => value.answer(symbol.is_constant),
        // HIP asks this of every symbol, and expects kernels to refuse.
        (HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST, Some(_)) => {
            Err(failure(HSA_STATUS_ERROR_INVALID_ARGUMENT))
        }
        _ => report::unsupported(format_args!("attribute {attribute} of symbol {}", symbol.name)),
    }
}

/// From AMD's loader extension: where the CPU can read loaded code.
pub unsafe extern "C" fn host_address(address: *const c_void, host: *mut *const c_void) -> u32 {
    let address = address as usize;
    match AddressSpace::find(address).and_then(|block| block.translate(address, 1)) {
        Some(host_address) if !host.is_null() => {
            // SAFETY: it is not null, and the caller gave it for a pointer.
            unsafe { host.write(host_address as *const c_void) };
            HSA_STATUS_SUCCESS
        }
        _ => HSA_STATUS_ERROR_INVALID_ARGUMENT,
    }
}
