//! One zlib or zstd stream, read a piece at a time.

use std::io::Read;

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::{damaged, unsupported};
use crate::error::{Error, Result};

const ZLIB: u64 = 0;
const ZSTD: u64 = 1;

/// The window that zstd's specification asks every decoder to accept.
const COMMON_WINDOW_LEN: u64 = 8 << 20;

pub(super) enum Stream<'a> {
    Zlib { input: &'a [u8], state: Box<InflateState> },
    Zstd(Box<StreamingDecoder<&'a [u8], FrameDecoder>>),
}

impl<'a> Stream<'a> {
    pub(super) fn new(method: u64, input: &'a [u8], plain_len: usize) -> Result<Self> {
        match method {
            ZLIB => Ok(Self::Zlib { input, state: InflateState::new_boxed(DataFormat::Zlib) }),
            ZSTD => {
                // The decoder fills a whole window before it yields a byte, so that needs a limit.
                let max_window = (plain_len as u64).next_power_of_two().max(COMMON_WINDOW_LEN);
                let decoder = StreamingDecoder::new_with_max_window_size(input, max_window);
                Ok(Self::Zstd(Box::new(decoder.map_err(|error| unreadable("zstd", error))?)))
            }
            _ => Err(unsupported(format_args!(
                "its compression method is {method}, and zlib (0) and zstd (1) are known; \
                 build it with --no-offload-compress"
            ))),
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

fn unreadable(method: &str, cause: impl std::fmt::Display) -> Error {
    damaged(format_args!("its {method} stream is unreadable ({cause})"))
}
