use std::ffi::c_void;
use std::{fmt, ptr};

use hip_rs::bytemuck::Pod;
use hip_rs::{Access, DeviceBuffer, DeviceSlice, DeviceSliceMut, Stream};
use miopen_sys::{Api, miopenHandle_t};

use crate::layers::SumPlans;
use crate::raw::call;
use crate::room::with_room;
use crate::{Error, Library, Result};

/// Some of MIOpen's kernels read with scalar loads, which drop an address's low two bits.
const ALIGNMENT: usize = 4;

/// MIOpen's state for one stream: its compiled kernels, and the workspace that its plans share.
///
/// Making one is slow, and dropping it waits for the stream. It can be sent to another thread, but
/// not shared.
pub struct Handle {
    raw: RawHandle,
    library: Library,
    stream: Stream,
    workspace: DeviceBuffer<u8>,
    workspace_limit: usize,
    pub(crate) sum_plans: SumPlans,
}

struct RawHandle(miopenHandle_t);

// SAFETY: a handle is tied to no thread, and each call selects its device.
unsafe impl Send for RawHandle {}

impl Handle {
    /// Creates a handle that queues all its work on `stream`.
    ///
    /// # Errors
    /// Those of [`Library::for_device`].
    #[doc(alias = "miopenCreateWithStream")]
    pub fn new(stream: &Stream) -> Result<Handle> {
        let (library, workspace) = (Library::for_device(stream.device())?, stream.zeros(0)?);
        let mut raw = ptr::null_mut();
        let created = stream.submit(|access| {
            // SAFETY: `raw` outlives the call, the stream outlives the handle, and the library has
            // been found to share its runtime.
            with_room(stream.device(), || unsafe {
                call!(library.api(), miopenCreateWithStream(&mut raw, access.raw_stream()))
            })
        })?;
        created.map_err(|error| {
            error.during(format_args!("start {library} on {}", stream.device()))
        })?;
        let workspace_limit = stream.device().total_memory() / 8;
        Ok(Handle {
            raw: RawHandle(raw),
            library,
            stream: stream.clone(),
            workspace,
            workspace_limit,
            sum_plans: SumPlans::default(),
        })
    }

    /// Lets each later plan use at most `bytes` of temporary memory. At first the limit is an
    /// eighth of the device's memory.
    pub fn set_workspace_limit(&mut self, bytes: usize) {
        self.workspace_limit = bytes;
    }

    /// The most bytes of temporary memory that a new plan may need.
    pub fn workspace_limit(&self) -> usize {
        self.workspace_limit
    }

    /// The stream that this handle queues its work on.
    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// The installed MIOpen that this handle uses.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// MIOpen's handle, for calls that this crate does not offer. Make them inside
    /// [`Stream::submit`], and do not change its stream.
    pub fn as_raw(&self) -> miopenHandle_t {
        self.raw.0
    }

    /// Gives back the temporary memory, which a search may have left larger than any plan needs.
    #[doc(hidden)]
    pub fn release_workspace(&mut self) -> Result<()> {
        self.workspace = self.stream.zeros(0)?;
        Ok(())
    }

    pub(crate) fn api(&self) -> &'static Api {
        self.library.api()
    }

    /// Lets `queue` call MIOpen, with `workspace_bytes` of temporary memory.
    #[inline]
    pub(crate) fn submit<'a, R>(
        &'a mut self,
        workspace_bytes: usize,
        queue: impl FnOnce(&mut Call<'_, 'a>) -> Result<R>,
    ) -> Result<R> {
        let Self { raw, library, stream, workspace, .. } = self;
        if workspace.len() < workspace_bytes {
            // SAFETY: it is only MIOpen's scratch space, which nothing else reads.
            *workspace = unsafe { stream.uninit(workspace_bytes) }?;
        }
        stream.submit(|access| {
            let workspace =
                if workspace_bytes == 0 { ptr::null_mut() } else { access.write(workspace)? };
            queue(&mut Call {
                api: library.api(),
                handle: raw.0,
                workspace: workspace.cast(),
                stream,
                access,
            })
        })?
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // Destroying it unloads its kernels, so it is leaked if they may still be running.
        if hip_rs::internal::synchronize_quietly(&self.stream).is_ok() {
            // SAFETY: this is its only owner, and its work has ended.
            let _ = self.stream.submit(|_| unsafe { self.api().miopenDestroy(self.raw.0) });
        }
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({} on {})", self.library, self.stream.device())
    }
}

/// One call of MIOpen. It gives an address only for a slice of the length that MIOpen will assume.
pub(crate) struct Call<'s, 'a> {
    pub(crate) api: &'static Api,
    pub(crate) handle: miopenHandle_t,
    pub(crate) workspace: *mut c_void,
    pub(crate) stream: &'s Stream,
    access: &'s mut Access<'a>,
}

impl<'a> Call<'_, 'a> {
    #[inline]
    pub(crate) fn read<T: Pod>(
        &mut self,
        name: &str,
        slice: DeviceSlice<'a, T>,
        len: usize,
    ) -> Result<*const c_void> {
        check(name, slice, len)?;
        Ok(self.access.read(slice)?.cast())
    }

    #[inline]
    pub(crate) fn write<T: Pod>(
        &mut self,
        name: &str,
        slice: DeviceSliceMut<'a, T>,
        len: usize,
    ) -> Result<*mut c_void> {
        check(name, (&slice).into(), len)?;
        Ok(self.access.write(slice)?.cast())
    }

    /// Queues zeros in place of a sum over an empty batch, which MIOpen would refuse.
    pub(crate) fn clear<T: Pod>(
        &self,
        name: &str,
        slice: DeviceSliceMut<'_, T>,
        len: usize,
    ) -> Result<()> {
        check(name, (&slice).into(), len)?;
        Ok(self.stream.fill(T::zeroed(), slice)?)
    }
}

#[inline]
fn check<T>(name: &str, slice: DeviceSlice<'_, T>, len: usize) -> Result<()> {
    if slice.len() != len {
        return Err(Error::invalid(format_args!("{name} has {} elements, not {len}", slice.len())));
    }
    if len > 0 && slice.alignment() < ALIGNMENT {
        return Err(Error::invalid(format_args!(
            "{name} does not start at a multiple of {ALIGNMENT} bytes"
        )));
    }
    Ok(())
}
