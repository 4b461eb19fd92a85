//! ONNX Runtime's C interface for plugins.
//!
//! Each object that we hand over is a `#[repr(C)]` struct that starts with ONNX Runtime's table of functions, so
//! the `this` pointer of each call leads back to it. ONNX Runtime keeps every pointer that it passes valid for the
//! length of the call, and that is all that the safety of most calls here rests on.

mod api;
mod compute;
mod devices;
mod factory;
#[allow(warnings, clippy::all, clippy::undocumented_unsafe_blocks)]
mod generated;
mod memory;
mod provider;
mod reader;
mod tensor;
mod transfer;

use std::ffi::{CStr, c_char};

use anyhow::{Result, ensure};
use api::{Log, guard};
use factory::Factory;
use generated::{OrtApiBase, OrtEpFactory, OrtLogger, OrtStatusPtr};

const NAME: &CStr = c"HipExecutionProvider";
/// AMD's number among PCI's vendors.
const AMD: u32 = 0x1002;

/// ONNX Runtime calls this when the library is registered.
///
/// # Safety
/// The arguments must be as ONNX Runtime's `CreateEpApiFactoriesFn` describes them.
#[unsafe(no_mangle)]
unsafe extern "C" fn CreateEpFactories(
    _name: *const c_char,
    base: *const OrtApiBase,
    logger: *const OrtLogger,
    factories: *mut *mut OrtEpFactory,
    room: usize,
    count: *mut usize,
) -> OrtStatusPtr {
    // SAFETY: the table lasts as long as ONNX Runtime is loaded.
    if let Err(refusal) = unsafe { api::connect(&*base) } {
        return refusal;
    }
    guard(|| -> Result<()> {
        ensure!(room > 0, "ONNX Runtime has no room for a provider");
        let factory = Box::into_raw(Box::new(Factory::new(Log(logger))?));
        // SAFETY: there is room for one.
        unsafe {
            factories.write(factory.cast());
            count.write(1);
        }
        Ok(())
    })
}

/// The factory stays, because ONNX Runtime calls it for any tensor or session that outlives the registration.
#[unsafe(no_mangle)]
extern "C" fn ReleaseEpFactory(_: *mut OrtEpFactory) -> OrtStatusPtr {
    std::ptr::null_mut()
}
