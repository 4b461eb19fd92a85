mod argument;
mod config;
mod refusal;
mod storage;
mod typed;

use std::ffi::c_void;
use std::fmt;
use std::ptr::{self, NonNull};

use crate::context::call_with_room;
use crate::graph::{self, KernelCall, Step};
use crate::memory::{Mode, Region};
use crate::module::{Parameter, ParameterKind};
use crate::{Error, ErrorKind, Function, Result, Stream};
pub use argument::KernelArg;
pub use config::LaunchConfig;
use refusal::Refusal;
use storage::Storage;
pub use typed::Declared;

/// A kernel launch that is collecting its arguments, made by [`Stream::launch`].
///
/// The arguments and the shape are checked against the kernel's metadata, and the first mistake is
/// reported by [`enqueue`](Self::enqueue).
#[must_use = "nothing runs until `enqueue` is called"]
pub struct Launch<'a> {
    stream: &'a Stream,
    function: &'a Function,
    storage: Box<Storage>,
    given: usize,
}

impl<'a> Launch<'a> {
    /// Adds the next argument. A buffer stays borrowed until the launch is queued.
    #[inline(always)]
    pub fn arg<Kind>(mut self, argument: impl KernelArg<Kind> + 'a) -> Launch<'a> {
        argument.append_to(&mut self, argument::Key);
        self.given += 1;
        self
    }

    /// Checks the launch, and queues the kernel on its stream. The host does not wait for the
    /// kernel.
    ///
    /// # Errors
    /// [`InvalidLaunch`](crate::ErrorKind::InvalidLaunch) if the shape or the arguments do not suit
    /// the kernel, and [`WrongDevice`](crate::ErrorKind::WrongDevice) if the function or a buffer
    /// belongs to another device than the stream's. Nothing is queued then.
    ///
    /// # Safety
    /// Metadata gives neither the types of values nor the extent of buffers. So:
    /// - each argument must have the type that the kernel declares;
    /// - the kernel must stay within each slice, and write only those passed as mutable;
    /// - the kernel must be free of races with this shape;
    /// - if it uses a module's variable, no other stream or thread may race with it for that,
    ///   and it must cope with whatever the module's holders may [write](crate::Global::write) there;
    /// - if it is [captured](Stream::capture), all this must hold at each replay, whatever has been written to
    ///   its buffers since. Otherwise call [`Stream::forbid_replay`].
    #[inline]
    pub unsafe fn enqueue(mut self) -> Result<()> {
        // SAFETY: the arguments are checked first, and the caller vouches for the rest.
        let result = self.check().and_then(|()| unsafe { self.queue() });
        self.storage.recycle();
        result.map_err(|error| error.during(format_args!("launch {}", self.function.name())))
    }

    #[inline]
    pub(crate) fn new(stream: &'a Stream, function: &'a Function, config: LaunchConfig) -> Self {
        let storage = Storage::take(function.slots(), config);
        Launch { stream, function, storage, given: 0 }
    }

    #[inline(always)]
    fn append_value(&mut self, value: &[u8], type_name: &str) {
        let Some(parameter) = self.next_parameter() else { return };
        let bytes = value.len();
        if parameter.kind != (ParameterKind::Value { bytes }) {
            return self.refusal().mismatch(format_args!("{type_name} ({bytes} bytes)"));
        }
        self.store(parameter, value);
    }

    /// `None` is the null pointer.
    #[inline(always)]
    fn append_pointer(&mut self, buffer: Option<(Region<'a>, Mode)>) {
        let Some(parameter) = self.next_parameter() else { return };
        let ParameterKind::Pointer { is_written } = parameter.kind else {
            return self.refusal().mismatch(format_args!("a pointer"));
        };
        let Some((region, mode)) = buffer else {
            return self.store(parameter, &0u64.to_ne_bytes());
        };
        if is_written && mode == Mode::Read {
            let given = format_args!("a shared borrow; pass `&mut buffer` or a mutable slice");
            return self.refusal().mismatch(given);
        }
        if let Err(error) = self.stream.device().ensure_owns("buffer", region.device()) {
            return self.refusal().record(error.kind(), format_args!(": {error}"));
        }
        self.storage.buffers.push((NonNull::from(region.allocation), mode));
        self.store(parameter, &(region.address().expose_provenance() as u64).to_ne_bytes());
    }

    #[inline]
    fn next_parameter(&self) -> Option<&'a Parameter> {
        self.function.parameters().get(self.given)
    }

    #[inline(always)]
    fn store(&mut self, parameter: &Parameter, value: &[u8]) {
        let slots = &mut self.storage.values[parameter.first_slot..];
        bytemuck::cast_slice_mut(slots)[..value.len()].copy_from_slice(value);
    }

    #[inline(always)]
    fn refusal(&mut self) -> Refusal<'_> {
        Refusal { function: self.function, index: self.given, first: &mut self.storage.mistake }
    }

    #[inline]
    fn check(&mut self) -> Result<()> {
        self.stream.device().ensure_owns("function", self.function.device())?;
        // A missing argument shifts the later ones, so the count explains more than their kinds.
        let (wanted, given) = (self.function.parameters().len(), self.given);
        if given != wanted {
            let message = format_args!("it was given {given} arguments, but takes {wanted}");
            return Err(Error::new(ErrorKind::InvalidLaunch, message));
        }
        self.storage.mistake.take().map_or(Ok(()), Err)?;
        self.storage.config.check(self.function)
    }

    /// # Safety
    /// As for `enqueue`, and `check` must have passed.
    unsafe fn queue(&mut self) -> Result<()> {
        let (stream, function, config) = (self.stream, self.function, self.storage.config);
        let Storage { values, addresses, buffers, .. } = &mut *self.storage;
        addresses.extend(function.argument_addresses(values.as_mut_ptr()));
        let uses = buffers.iter().map(|&(allocation, mode)| {
            // SAFETY: `append_pointer` took it from a borrow that lasts for `'a`.
            (Region { allocation: unsafe { allocation.as_ref() }, offset: 0 }, mode)
        });
        stream.submit_replayable(|access| {
            uses.clone().try_for_each(|(region, mode)| access.begin(region, mode).map(drop))?;
            // SAFETY: there is one address for each parameter, to as many bytes as HIP will read.
            // The shape is within its limits, and each buffer's use is recorded.
            unsafe { queue_kernel(stream, function, config, addresses.as_mut_ptr()) }
        })??;
        graph::note(stream, |notes| {
            notes.add(Step::Kernel(KernelCall::new(function, config, values)), uses);
        });
        Ok(())
    }
}

/// # Safety
/// As for `hipModuleLaunchKernel`, and `config` must have been checked.
#[inline(always)]
pub(crate) unsafe fn queue_kernel(
    stream: &Stream,
    function: &Function,
    LaunchConfig { grid, block, shared_memory }: LaunchConfig,
    arguments: *mut *mut c_void,
) -> Result<()> {
    // SAFETY: the caller vouches for it all.
    unsafe {
        call_with_room!(
            stream.device().context(),
            hipModuleLaunchKernel(
                function.as_raw(),
                grid[0],
                grid[1],
                grid[2],
                block[0],
                block[1],
                block[2],
                shared_memory as u32,
                stream.as_raw(),
                arguments,
                ptr::null_mut(),
            )
        )
    }
}

impl fmt::Debug for Launch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Launch")
            .field("function", self.function)
            .field("config", &self.storage.config)
            .finish_non_exhaustive()
    }
}
