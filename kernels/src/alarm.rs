//! Errors that a kernel finds in its data, and that the stream's next wait reports.

use std::num::NonZeroU8;

use bytemuck::{Pod, Zeroable};
use hip_rs::Stream;

use crate::Result;

macro_rules! callers {
    ($($caller:ident $name:literal,)+) => {
        /// The operator that an error names when its kernel refuses its data.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Caller {
            $(#[doc = concat!("`", $name, "`.")] $caller,)+
        }

        const NAMES: &[&str] = &[$($name),+];
    };
}

callers! {
    Embedding "embedding",
    EmbeddingGradient "embedding's gradient",
    Gather "gather",
    GatherGradient "gather's gradient",
    GatherNd "gather_nd",
    IndexSelect "index_select",
    Scatter "scatter",
    ScatterAdd "scatter_add",
    ScatterReduce "scatter_reduce",
    ScatterNd "scatter_nd",
    IndexCopy "index_copy",
    IndexAdd "index_add",
    IndexReduce "index_reduce",
    OneHot "one_hot",
    MaxPoolGradient "max pooling's gradient",
    CrossEntropy "cross-entropy",
    KvCache "KV cache",
    Div "div",
    FloorDiv "floor_div",
    Remainder "remainder",
    Fmod "fmod",
}

impl Caller {
    /// The operator's name in errors.
    pub const fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// Where a kernel reports, as `device/alarm.h` takes it. One that is all zeros is never raised.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Alarm {
    address: [u32; 2],
    /// The last word of a report. Its low byte is one more than a `Caller`.
    caller: u32,
}

impl Alarm {
    /// For a kernel on `stream`, and no other.
    pub(crate) fn new(stream: &Stream, caller: Option<Caller>) -> Result<Self> {
        let Some(caller) = caller else { return Ok(Self::zeroed()) };
        let code = NonZeroU8::MIN.saturating_add(caller as u8);
        let (address, caller) = hip_rs::internal::alarm_for_launch(stream, code, describe)?;
        Ok(Self { address: bytemuck::cast(address), caller })
    }
}

/// No index is checked against an empty axis, so a length of 0 stands for a division.
fn describe([low, high, length, caller]: [u32; 4]) -> String {
    let index: i64 = bytemuck::cast([low, high]);
    let name = NAMES.get(caller as usize - 1).unwrap_or(&"an operator");
    let fault = match length {
        0 => "an integer is divided by zero".into(),
        _ => format!("the index {index} is out of range for an axis of length {length}"),
    };
    format!("{name}: {fault}; the operator was queued earlier, and its result is not valid")
}
