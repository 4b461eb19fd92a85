//! Copies between devices.

use bytemuck::Pod;

use super::bytes_to_copy;
use crate::context::call_with_room;
use crate::memory::Mode;
use crate::{DeviceSlice, DeviceSliceMut, Result, Stream};

impl Stream {
    /// Copies from a slice on any device of this runtime to one of the same length on this device.
    /// Blocks until the copy is done.
    ///
    /// ```
    /// let here = hip_sim::device("gfx803")?.create_stream()?;
    /// let there = hip_sim::device("gfx1100")?.create_stream()?;
    /// let (source, mut copy) = (there.upload(&[1, 2, 3])?, here.zeros(3)?);
    /// here.copy_from_peer(&source, &mut copy)?;
    /// assert_eq!(here.download(&copy)?, [1, 2, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the lengths differ, and
    /// [`WrongDevice`](crate::ErrorKind::WrongDevice) if `destination` is not on this stream's
    /// device or `source` belongs to another runtime.
    #[doc(alias = "hipMemcpyPeer")]
    pub fn copy_from_peer<'a, T: Pod>(
        &self,
        source: impl Into<DeviceSlice<'a, T>>,
        destination: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        let (source, destination) = (source.into(), destination.into());
        self.device().ensure_shares_runtime("source", source.device())?;
        self.device().ensure_owns("destination", destination.device())?;
        let Some(bytes) = bytes_to_copy::<T>(source.len(), destination.len())? else {
            return Ok(());
        };
        // The host does the waiting, so no device's records name another's streams, and a fault on
        // one device cannot strand the other's memory.
        let (ours, theirs, source) =
            (self.device().context(), source.device().context(), source.region());
        if let Some(record) = source.record() {
            let _entered = theirs.enter()?;
            record.wait_on_host(Mode::Read)?;
            record.check_alarms()?;
        }
        self.submit(|access| {
            let (to, from) =
                (access.begin(destination.into_region(), Mode::Write)?, source.address());
            // SAFETY: both sides hold `bytes` bytes, and are borrowed until the wait is over.
            let queued = unsafe {
                call_with_room!(
                    ours,
                    hipMemcpyPeerAsync(
                        to,
                        ours.ordinal(),
                        from,
                        theirs.ordinal(),
                        bytes,
                        self.as_raw()
                    )
                )
            };
            self.wait_for_copy(queued).inspect_err(|_| {
                if let (Some(record), Err(_)) = (source.record(), ours.ensure_alive()) {
                    record.strand();
                }
            })
        })?
    }
}
