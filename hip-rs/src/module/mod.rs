mod code_objects;
mod function;
mod selection;

use std::sync::Arc;
use std::{fmt, ptr};

use hip_sys::{hipModule_t, ihipModule_t};
use hsaco::{CodeObject, Target};

use crate::context::{Handle, call};
use crate::{Device, Result};
pub use code_objects::CodeObjects;
pub use function::Function;
pub(crate) use function::{Parameter, ParameterKind, Slot};

/// A code object loaded on one device.
///
/// Dropping the last clone or [`Function`] waits for the device to go idle, so keep it for as
/// long as its kernels are in use.
#[derive(Clone)]
pub struct Module(Arc<Loaded>);

struct Loaded {
    handle: Handle<ihipModule_t>,
    /// The runtime keeps pointers into the image.
    object: CodeObject,
    target: Target,
    device: Device,
}

impl Module {
    /// Chooses the image that suits `device`, checks it, and loads it.
    ///
    /// # Errors
    /// [`NoCodeObject`](crate::ErrorKind::NoCodeObject) or
    /// [`InvalidCodeObject`](crate::ErrorKind::InvalidCodeObject) if no image fits. HIP is then
    /// not called, and the message gives the reason for each image.
    ///
    /// # Safety
    /// The images must come from a compiler that you trust: loading one may run its initialisers.
    #[doc(alias = "hipModuleLoadData")]
    pub unsafe fn load(device: &Device, images: &CodeObjects) -> Result<Module> {
        let object = selection::choose(device, images)?;
        let (context, target) = (device.context(), object.target());
        let _entered = context.enter()?;
        let mut handle = ptr::null_mut();
        // SAFETY: the image is whole and fits the device, and the module keeps it alive.
        unsafe { call!(context, hipModuleLoadData(&mut handle, object.bytes().as_ptr().cast())) }
            .map_err(|error| error.during(format_args!("load code for {target} on {device}")))?;
        let device = device.clone();
        Ok(Module(Arc::new(Loaded { handle: Handle(handle), object, target, device })))
    }

    /// The kernel called `name`. Declare it `extern "C"` to keep its name unmangled.
    #[doc(alias = "hipModuleGetFunction")]
    pub fn function(&self, name: &str) -> Result<Function> {
        Function::new(self, name)
    }

    /// What the chosen code object was built for.
    pub fn target(&self) -> &Target {
        &self.0.target
    }

    /// The device that it is loaded on.
    #[inline]
    pub fn device(&self) -> &Device {
        &self.0.device
    }

    fn object(&self) -> &CodeObject {
        &self.0.object
    }

    fn handle(&self) -> hipModule_t {
        self.0.handle.0
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Module({} on {})", self.target(), self.device())
    }
}

impl Loaded {
    /// `hipModuleUnload` does not wait for kernels. Waiting for the whole device here spares every
    /// launch a use record.
    fn unload(&mut self) -> Result<()> {
        let context = self.device.context();
        let _entered = context.enter()?;
        // SAFETY: it takes no argument.
        unsafe { call!(context, hipDeviceSynchronize()) }?;
        // SAFETY: no function of the module is left, and none is running.
        unsafe { call!(context, hipModuleUnload(self.handle.0)) }
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        if self.unload().is_err() {
            // The module stays loaded, so its image must stay too. Clones share it.
            std::mem::forget(self.object.clone());
        }
    }
}
