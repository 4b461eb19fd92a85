//! One zlib or zstd stream, read a piece at a time.

use std::io::Read;

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};
use ruzstd::decoding::errors::FrameDecoderError;
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::errors::{damaged, newer, reserve};
use crate::error::{Error, Result};

const ZLIB: u64 = 0;
pub(super) const ZSTD: u64 = 1;

/// The window that zstd's specification asks every decoder to accept.
const COMMON_WINDOW_LEN: u64 = 8 << 20;
/// The window that LLVM gives its largest bundles.
const LLVM_WINDOW_LEN: u64 = 128 << 20;

type ZstdDecoder<'a> = StreamingDecoder<&'a [u8], FrameDecoder>;

pub(super) enum Stream<'a> {
    Zlib { input: &'a [u8], state: Box<InflateState> },
    Zstd(Box<ZstdDecoder<'a>>),
}

impl<'a> Stream<'a> {
    pub(super) fn new(method: u64, input: &'a [u8], plain_len: usize) -> Result<Self> {
        match method {
            ZLIB => Ok(Self::Zlib { input, state: InflateState::new_boxed(DataFormat::Zlib) }),
            ZSTD => Ok(Self::Zstd(Box::new(zstd_decoder(input, plain_len as u64)?))),
            _ => Err(newer(format_args!("method is {method}"))),
        }
    }

    /// Fills the start of `buffer`, which is not empty. Zero means that the stream has ended.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        match self {
            Self::Zstd(decoder) => decoder.read(buffer).map_err(|error| unreadable("zstd", error)),
            Self::Zlib { input, state } => loop {
                let step = inflate(state, input, buffer, MZFlush::None);
                *input = &input[step.bytes_consumed..];
                match step.status {
                    Ok(MZStatus::StreamEnd) => return Ok(step.bytes_written),
                    Ok(_) if step.bytes_written > 0 => return Ok(step.bytes_written),
                    Ok(_) if step.bytes_consumed > 0 => {}
                    _ => return Err(unreadable("zlib", "it is cut short or changed")),
                }
            },
        }
    }

    /// How much of the input has not been used.
    pub(super) fn unread_len(&self) -> usize {
        match self {
            Self::Zlib { input, .. } => input.len(),
            Self::Zstd(decoder) => decoder.get_ref().len(),
        }
    }
}

/// Whether `bytes` have in them what a stream of this `method` starts with.
pub(super) fn may_start_in(method: u64, bytes: &[u8]) -> bool {
    let has = |start: &[u8]| bytes.windows(start.len()).any(|window| window == start);
    match method {
        // One for each level of compression.
        ZLIB => [0x01, 0x5e, 0x9c, 0xda].iter().any(|&level| has(&[0x78, level])),
        ZSTD => has(&[0x28, 0xb5, 0x2f, 0xfd]),
        _ => method < 8,
    }
}

fn zstd_decoder(input: &[u8], plain_len: u64) -> Result<ZstdDecoder<'_>> {
    // The decoder fills a whole window before it yields a byte, so the window needs a limit too.
    let max_window = plain_len.next_power_of_two().max(COMMON_WINDOW_LEN);
    let decoder = StreamingDecoder::new_with_max_window_size(input, max_window)
        .map_err(|error| unreadable("zstd", error))?;
    let window = match StreamingDecoder::new_with_max_window_size(input, COMMON_WINDOW_LEN) {
        Err(FrameDecoderError::WindowSizeTooBig { requested, .. }) => requested.next_power_of_two(),
        _ => return Ok(decoder),
    };
    // A new decoder doubles its window as it goes, and so takes half as much again at the last
    // step. One that is restarted reserves it at once.
    if window != LLVM_WINDOW_LEN {
        return check_room(window + window / 2).map(|()| decoder);
    }
    check_room(window)?;
    StreamingDecoder::new_with_decoder(input, decoder.into_frame_decoder())
        .map_err(|error| unreadable("zstd", error))
}

/// The zstd decoder panics if it cannot have its window.
fn check_room(window: u64) -> Result<()> {
    const OTHER_BUFFERS_LEN: u64 = 2 << 20;
    let mut room = Vec::new();
    reserve(&mut room, usize::try_from(window + OTHER_BUFFERS_LEN).unwrap_or(usize::MAX))?;
    // Or the compiler would leave the allocation out.
    std::hint::black_box(room);
    Ok(())
}

fn unreadable(method: &str, cause: impl std::fmt::Display) -> Error {
    damaged(format_args!("its {method} stream is unreadable ({cause})"))
}
