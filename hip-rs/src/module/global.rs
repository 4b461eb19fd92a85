use std::any::type_name;
use std::ffi::{CString, c_void};
use std::marker::PhantomData;
use std::{fmt, ptr};

use bytemuck::Pod;
use hip_sys::{hipError_t, hipMemcpyKind};

use crate::context::{Handle, call_with_room};
use crate::memory::byte_size;
use crate::stream::bytes_to_copy;
use crate::{Error, ErrorKind, Module, Result, Stream, lock};

/// A module's `__device__` or `__constant__` variable, seen as an array of `T`.
///
/// Any of the module's kernels may use it, so reading and writing it wait for the whole device.
/// It keeps its [`Module`] loaded.
///
/// ```
/// # use hip_rs::{CodeObjects, Module};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kernels/hsaco/gfx803/tally.hsaco");
/// # let module = unsafe { Module::load(stream.device(), &CodeObjects::from_files([path])?) }?;
/// // In the kernels' source: __constant__ unsigned weights[4];
/// let weights = module.global::<u32>("weights")?;
/// weights.write(&stream, &[1, 10, 100, 1000])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Global<T> {
    address: Handle<c_void>,
    len: usize,
    module: Module,
    element: PhantomData<fn() -> T>,
}

impl<T: Pod> Global<T> {
    pub(super) fn new(module: &Module, name: &str) -> Result<Global<T>> {
        let missing = || {
            let message = format_args!(
                "the module has no variable {name:?}; one that is `static`, or `const` without \
                 `extern`, is not exported"
            );
            Error::new(ErrorKind::NoGlobal, message)
        };
        // A kernel and its descriptor are symbols too, and HIP must not be asked for them.
        let is_kernel = module.object().kernel(name.strip_suffix(".kd").unwrap_or(name)).is_some();
        let c_name = CString::new(name).ok().filter(|_| !is_kernel).ok_or_else(missing)?;
        let context = module.device().context();
        let _entered = context.enter()?;
        let (mut address, mut bytes, handle) = (ptr::null_mut(), 0, module.as_raw());
        // SAFETY: the module is loaded, and the results and the name outlive the call.
        unsafe {
            call_with_room!(
                context,
                hipModuleGetGlobal(&mut address, &mut bytes, handle, c_name.as_ptr())
            )
        }
        .map_err(|error| match error.status() {
            Some(hipError_t::hipErrorNotFound) => missing(),
            _ => error.during(format_args!("find variable {name}")),
        })?;
        let (size, element) = (byte_size::<T>(1)?, type_name::<T>());
        if !bytes.is_multiple_of(size) {
            let message = format_args!(
                "variable {name} has {bytes} bytes, which is no whole number of {element}"
            );
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        Ok(Global {
            address: Handle(address),
            len: bytes / size,
            module: module.clone(),
            element: PhantomData,
        })
    }

    /// Copies the variable to `destination`, which must have the same length. Blocks until the copy
    /// is done.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the lengths differ, and
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if the variable is on another device than
    /// that of `stream`.
    pub fn read(&self, stream: &Stream, destination: &mut [T]) -> Result<()> {
        let bytes = bytes_to_copy::<T>(self.len, destination.len())?;
        let (to, kind) = (destination.as_mut_ptr().cast(), hipMemcpyKind::hipMemcpyDeviceToHost);
        // SAFETY: both sides hold `bytes` bytes, and any bytes make a valid `T`.
        unsafe { self.copy(stream, to, self.address.0, bytes, kind) }
    }

    /// Copies `source`, which must have the same length, to the variable. Blocks until the copy is
    /// done.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the lengths differ, and
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if the variable is on another device than
    /// that of `stream`.
    pub fn write(&self, stream: &Stream, source: &[T]) -> Result<()> {
        let bytes = bytes_to_copy::<T>(source.len(), self.len)?;
        let (from, kind) = (source.as_ptr().cast(), hipMemcpyKind::hipMemcpyHostToDevice);
        // SAFETY: both sides hold `bytes` bytes.
        unsafe { self.copy(stream, self.address.0, from, bytes, kind) }
    }

    /// # Safety
    /// Both addresses must hold `bytes` bytes, where `kind` says, until this returns.
    unsafe fn copy(
        &self,
        stream: &Stream,
        to: *mut c_void,
        from: *const c_void,
        bytes: Option<usize>,
        kind: hipMemcpyKind,
    ) -> Result<()> {
        stream.device().ensure_owns("variable", self.module.device())?;
        let Some(bytes) = bytes else { return Ok(()) };
        let _exclusive = lock(&self.module.loaded.globals);
        stream.device().context().synchronize()?;
        // SAFETY: the caller vouches for the addresses.
        stream.submit(|_| unsafe { stream.copy_and_wait(to, from, bytes, kind) })?
    }
}

impl<T> Global<T> {
    /// The number of elements in the variable.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the variable has no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl<T> fmt::Debug for Global<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Global<{}>({} in {:?})", type_name::<T>(), self.len, self.module)
    }
}
