use std::collections::VecDeque;

use bytemuck::Pod;

use crate::stream::bytes_to_copy;
use crate::{
    Device, DeviceBuffer, DeviceSlice, DeviceSliceMut, Error, ErrorKind, PinnedBuffer, Result,
    Stream,
};

const LARGE_PIECE: usize = 2 << 20;

/// Pinned memory that takes turns, for uploads that do not wait for the stream's earlier work.
///
/// [`Stream::upload`] blocks until the stream has caught up, which then leaves the device idle until the host
/// has queued more. An upload through this blocks only if its last 32 MiB, or its last 32 small uploads, are still
/// under way. It pins memory as it is needed, and at most 34 MiB. The calling thread does the copying on the host, so
/// several threads with one each can share a large transfer.
///
/// ```
/// # let device = hip_sim::device("gfx803")?;
/// let (stream, mut staging) = (device.create_stream()?, hip_rs::Staging::new(&device));
/// let labels = staging.upload(&stream, &[7u32, 2, 1])?;
/// assert_eq!(stream.download(&labels)?, [7, 2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Staging {
    device: Device,
    small: Ring,
    large: Ring,
}

#[derive(Debug)]
struct Ring {
    /// The one that was used longest ago is first.
    pieces: VecDeque<PinnedBuffer<u8>>,
    most: usize,
    piece_bytes: usize,
}

impl Staging {
    /// For uploads to `device`. Nothing is pinned yet.
    pub fn new(device: &Device) -> Self {
        let ring = |most, piece_bytes| Ring { pieces: VecDeque::new(), most, piece_bytes };
        Self { device: device.clone(), small: ring(32, 64 << 10), large: ring(16, LARGE_PIECE) }
    }

    /// Allocates a buffer on the stream's device, and queues a copy of `source` into it. The host may change
    /// `source` as soon as this returns.
    ///
    /// # Errors
    /// [`OutOfMemory`](ErrorKind::OutOfMemory) if the device or the host has too little memory, and
    /// [`WrongDevice`](ErrorKind::WrongDevice) if `stream` belongs to another device.
    pub fn upload<T: Pod>(&mut self, stream: &Stream, source: &[T]) -> Result<DeviceBuffer<T>> {
        self.upload_bytes(stream, bytemuck::cast_slice(source))
    }

    /// Does what [`upload`](Self::upload) does, from the elements' bytes. They need not be aligned, so they can
    /// lie in a message or a file.
    ///
    /// # Errors
    /// It also fails with [`InvalidArgument`](ErrorKind::InvalidArgument) unless they make whole elements.
    pub fn upload_bytes<T: Pod>(
        &mut self,
        stream: &Stream,
        source: &[u8],
    ) -> Result<DeviceBuffer<T>> {
        stream.device().ensure_owns("staging memory", &self.device)?;
        let (size, bytes) = (size_of::<T>(), source.len());
        if !bytes.is_multiple_of(size) {
            let message = format_args!("{bytes} bytes are not whole elements of {size} bytes each");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let mut buffer = DeviceBuffer::allocate(stream, bytes / size)?;
        self.write_bytes(stream, source, (&mut buffer).into()).map(|()| buffer)
    }

    /// Does what [`upload`](Self::upload) does, into memory that you have.
    ///
    /// # Errors
    /// It also fails with [`InvalidArgument`](ErrorKind::InvalidArgument) if the lengths differ.
    pub fn write<'a, T: Pod>(
        &mut self,
        stream: &Stream,
        source: &[T],
        destination: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        let destination = destination.into();
        self.check::<T>(stream, destination.device(), [source.len(), destination.len()])?;
        self.write_bytes(stream, bytemuck::cast_slice(source), destination)
    }

    /// Waits for the work that writes `source`, and copies it to the host.
    ///
    /// # Errors
    /// As for [`Stream::read`], and [`OutOfMemory`](ErrorKind::OutOfMemory) if no memory can be pinned.
    pub fn read<'a, T: Pod>(
        &mut self,
        stream: &Stream,
        source: impl Into<DeviceSlice<'a, T>>,
        destination: &mut [T],
    ) -> Result<()> {
        let source = source.into();
        self.check::<T>(stream, source.device(), [source.len(), destination.len()])?;
        let (device, ring, count) = self.ring_for::<T>(size_of_val(destination));
        // The device fills the later pieces while the host empties the first.
        for (first, group) in
            (0..).step_by(count * ring.most).zip(destination.chunks_mut(count * ring.most))
        {
            for (start, part) in (first..).step_by(count).zip(group.chunks(count)) {
                stream.read_to_start_of(
                    source.slice(start..start + part.len())?,
                    ring.next(device)?,
                )?;
            }
            let filled = ring.pieces.range(ring.pieces.len() - group.len().div_ceil(count)..);
            for (piece, part) in filled.zip(group.chunks_mut(count)) {
                let part: &mut [u8] = bytemuck::cast_slice_mut(part);
                part.copy_from_slice(&piece.as_slice()?[..part.len()]);
            }
        }
        Ok(())
    }

    fn check<T: Pod>(
        &self,
        stream: &Stream,
        holder: &Device,
        [from, to]: [usize; 2],
    ) -> Result<()> {
        stream.device().ensure_owns("staging memory", &self.device)?;
        stream.device().ensure_owns("slice", holder)?;
        bytes_to_copy::<T>(from, to).map(drop)
    }

    fn write_bytes<T: Pod>(
        &mut self,
        stream: &Stream,
        source: &[u8],
        mut destination: DeviceSliceMut<'_, T>,
    ) -> Result<()> {
        let ((device, ring, count), size) = (self.ring_for::<T>(source.len()), size_of::<T>());
        for (start, part) in (0..).step_by(count).zip(source.chunks(count * size)) {
            let piece = ring.next(device)?;
            piece.as_mut_slice()?[..part.len()].copy_from_slice(part);
            stream
                .write_start_of(piece, destination.slice_mut(start..start + part.len() / size)?)?;
        }
        Ok(())
    }

    /// The ring for a transfer of so many bytes, and how many elements go in one piece.
    fn ring_for<T>(&mut self, bytes: usize) -> (&Device, &mut Ring, usize) {
        const {
            assert!(
                size_of::<T>() <= LARGE_PIECE,
                "an element must fit in a piece of staging memory"
            )
        };
        let ring = if bytes <= self.small.piece_bytes { &mut self.small } else { &mut self.large };
        (&self.device, ring, LARGE_PIECE / size_of::<T>())
    }
}

impl Ring {
    /// A new piece, or else the one that will be idle first.
    fn next(&mut self, device: &Device) -> Result<&mut PinnedBuffer<u8>> {
        let is_full = self.pieces.len() == self.most;
        let piece = match self.pieces.pop_front_if(|_| is_full) {
            Some(oldest) => oldest,
            None => device.pinned(self.piece_bytes)?,
        };
        Ok(self.pieces.push_back_mut(piece))
    }
}
