//! One piece of captured work.

use std::ffi::c_void;

use hip_sys::hipMemcpyKind;

use crate::context::Handle;
use crate::launch::queue_kernel;
use crate::module::Slot;
use crate::{Function, LaunchConfig, Result, Stream};

pub(crate) enum Step {
    Kernel(KernelCall),
    Copy { to: Handle<c_void>, from: Handle<c_void>, bytes: usize },
    Fill { to: Handle<c_void>, pattern: Box<[u8]>, bytes: usize },
}

pub(crate) struct KernelCall {
    pub(super) function: Function,
    pub(super) config: LaunchConfig,
    /// What `addresses` point into.
    _values: Vec<Slot>,
    addresses: Vec<Handle<c_void>>,
}

impl KernelCall {
    pub(crate) fn new(function: &Function, config: LaunchConfig, values: &[Slot]) -> KernelCall {
        let mut values = values[..function.slots()].to_vec();
        let addresses = function.argument_addresses(values.as_mut_ptr()).map(Handle).collect();
        KernelCall { function: function.clone(), config, _values: values, addresses }
    }

    /// HIP's `kernelParams`, which it only reads.
    pub(super) fn arguments(&self) -> *mut *mut c_void {
        self.addresses.as_ptr().cast_mut().cast()
    }
}

impl Step {
    /// # Safety
    /// The device must be current, and the uses of the step's memory on `stream` must be recorded.
    pub(super) unsafe fn queue(&self, stream: &Stream) -> Result<()> {
        // SAFETY: the same call was sound when it was captured, and the caller vouches for the memory.
        unsafe {
            match self {
                Step::Kernel(call) => {
                    queue_kernel(stream, &call.function, call.config, call.arguments())
                }
                Step::Copy { to, from, bytes } => {
                    stream.queue_copy(to.0, from.0, *bytes, hipMemcpyKind::hipMemcpyDeviceToDevice)
                }
                Step::Fill { to, pattern, bytes } => stream.repeat(pattern, to.0, *bytes),
            }
        }
    }
}
