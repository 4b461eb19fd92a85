mod code_objects;
mod fallback;
mod function;
mod global;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::{fmt, ptr};

use bytemuck::Pod;
use hip_sys::{hipModule_t, ihipModule_t};
use hsaco::{CodeObject, Target};
use memmap2::MmapMut;

use crate::context::{Context, Handle, call, call_with_room};
use crate::{Device, Error, ErrorKind, Result, lock};
pub use code_objects::CodeObjects;
pub use function::Function;
use function::Resolved;
pub(crate) use function::{Parameter, ParameterKind, Slot};
pub use global::Global;

/// A code object loaded on one device.
///
/// Dropping the last clone or [`Function`] waits for the device to go idle, so keep it for as
/// long as its kernels are in use.
#[derive(Clone)]
pub struct Module {
    loaded: Arc<Loaded>,
    device: Device,
}

/// It holds no `Device`: the device holds its shared modules, and that would make a cycle.
pub(crate) struct Loaded {
    handle: Handle<ihipModule_t>,
    /// HIP may read it for as long as the module is loaded.
    image: Option<MmapMut>,
    object: CodeObject,
    target: Target,
    context: &'static Context,
    /// Held while the host copies one of its variables.
    globals: Mutex<()>,
    /// The kernels that have been asked for, by name.
    functions: Mutex<BTreeMap<Box<str>, Arc<Resolved>>>,
}

impl Module {
    /// Chooses the image that suits `device`, checks it, and loads it.
    ///
    /// With none for the device's own processor, that of a sibling with the same instructions is
    /// [relabelled](hsaco::choose): code for gfx1030 runs on a gfx1031. Failing that, any
    /// [fallback](CodeObjects::with_fallback) is compiled, which can take many seconds the first time.
    ///
    /// # Errors
    /// [`NoCodeObject`](crate::ErrorKind::NoCodeObject) or
    /// [`InvalidCodeObject`](crate::ErrorKind::InvalidCodeObject) if no image fits. HIP is then
    /// not called, and the message gives the reason for each image.
    ///
    /// # Safety
    /// You must trust the images and any fallback: loading code may run its initialisers, and
    /// source is [compiled in this process](crate::rtc::Program::compile).
    #[doc(alias = "hipModuleLoadData")]
    pub unsafe fn load(device: &Device, images: &CodeObjects) -> Result<Module> {
        // SAFETY: the caller trusts the fallback.
        let object = unsafe { images.choose_or_compile(device) }?;
        let (context, target) = (device.context(), object.built_for());
        let _entered = context.enter()?;
        let (mut handle, image) = (ptr::null_mut(), mapped_alone(object.bytes())?);
        // SAFETY: the image is whole and fits the device, and the module keeps it alive.
        unsafe { call_with_room!(context, hipModuleLoadData(&mut handle, image.as_ptr().cast())) }
            .map_err(|error| error.during(format_args!("load code for {target} on {device}")))?;
        let loaded = Arc::new(Loaded {
            handle: Handle(handle),
            image: Some(image),
            object,
            target,
            context,
            globals: Mutex::default(),
            functions: Mutex::default(),
        });
        Ok(Module { loaded, device: device.clone() })
    }

    /// Loads `images` on `device` as [`load`](Self::load) does, the first time. Later calls with
    /// the same device and the same `static` return the same module.
    ///
    /// The module stays loaded for as long as the device is in use, so a library can call this
    /// whenever it needs its kernels.
    ///
    /// # Errors
    /// Those of [`load`](Self::load).
    ///
    /// # Safety
    /// As for [`load`](Self::load).
    pub unsafe fn load_once(device: &Device, images: &'static CodeObjects) -> Result<Module> {
        let key = ptr::from_ref(images).addr();
        let known = lock(device.shared_modules()).get(&key).cloned();
        let loaded = match known {
            Some(loaded) => loaded,
            None => {
                // Not under the lock: loading is slow, and two threads that race waste one load.
                // SAFETY: the caller trusts the images.
                let module = unsafe { Module::load(device, images) }?;
                let mut modules = lock(device.shared_modules());
                Arc::clone(modules.entry(key).or_insert_with(|| Arc::clone(&module.loaded)))
            }
        };
        Ok(Module { loaded, device: device.clone() })
    }

    /// Finds the kernel called `name`. Declare a kernel `extern "C"` to keep its name unmangled.
    ///
    /// Only the first call for each name reaches HIP.
    ///
    /// # Errors
    /// [`NoFunction`](crate::ErrorKind::NoFunction) if the module has no such kernel, and
    /// [`NoCodeObject`](crate::ErrorKind::NoCodeObject) if this HIP is too old to launch it.
    #[doc(alias = "hipModuleGetFunction")]
    pub fn function(&self, name: &str) -> Result<Function> {
        Function::new(self, name)
    }

    /// Finds the `__device__` or `__constant__` variable called `name`, and gives it as an array of
    /// `T`.
    ///
    /// # Errors
    /// [`NoGlobal`](crate::ErrorKind::NoGlobal) if the module exports no such variable, and
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if its size is no whole number of
    /// `T`.
    #[doc(alias = "hipModuleGetGlobal")]
    pub fn global<T: Pod>(&self, name: &str) -> Result<Global<T>> {
        Global::new(self, name)
    }

    /// HIP's handle of this module, which is valid while the module lives.
    pub fn as_raw(&self) -> hipModule_t {
        self.loaded.handle.0
    }

    /// The target that the chosen code object was built for, which may be a sibling of the
    /// device's.
    pub fn target(&self) -> Target {
        self.loaded.target
    }

    /// The device that the module is loaded on.
    #[inline]
    pub fn device(&self) -> &Device {
        &self.device
    }

    fn object(&self) -> &CodeObject {
        &self.loaded.object
    }
}

/// A copy of `image` in a mapping of its own.
///
/// HIP of mid-2026 refuses an image that runs past the end of its line in `/proc/self/maps`, and the
/// heap has many such lines (ROCm/rocm-systems, pull requests 9896 and 9907).
fn mapped_alone(image: &[u8]) -> Result<MmapMut> {
    let mut mapping = MmapMut::map_anon(image.len()).map_err(|cause| {
        Error::new(ErrorKind::OutOfMemory, format_args!("cannot map a code object: {cause}"))
    })?;
    mapping.copy_from_slice(image);
    Ok(mapping)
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
        let context = self.context;
        let _entered = context.enter()?;
        context.synchronize()?;
        // SAFETY: no function of the module is left, and none is running.
        unsafe { call!(context, hipModuleUnload(self.handle.0)) }
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        if self.unload().is_err() {
            // The module stays loaded, so its image must stay too.
            std::mem::forget(self.image.take());
        }
    }
}
