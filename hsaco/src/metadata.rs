//! The MessagePack note, as LLVM's "User Guide for AMDGPU Backend" lays it out.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

const MAX_LEN: usize = 256 << 20;
const MAX_DEPTH: usize = 16;

#[derive(Deserialize)]
pub(crate) struct Metadata {
    #[serde(rename = "amdhsa.version")]
    pub(crate) version: (u32, u32),
    /// Absent in version 3.
    #[serde(rename = "amdhsa.target")]
    pub(crate) target: Option<String>,
    #[serde(rename = "amdhsa.kernels")]
    pub(crate) kernels: Vec<KernelMetadata>,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct KernelMetadata {
    #[serde(rename = ".name")]
    pub(crate) name: String,
    #[serde(rename = ".symbol")]
    pub(crate) symbol: String,
    #[serde(rename = ".args", default)]
    pub(crate) arguments: Vec<ArgumentMetadata>,
    #[serde(rename = ".kernarg_segment_size")]
    pub(crate) kernarg_size: u32,
    #[serde(rename = ".kernarg_segment_align")]
    pub(crate) kernarg_align: u32,
    #[serde(rename = ".group_segment_fixed_size")]
    pub(crate) lds_size: u32,
    #[serde(rename = ".private_segment_fixed_size")]
    pub(crate) scratch_size: u32,
    #[serde(rename = ".uses_dynamic_stack", default)]
    pub(crate) uses_dynamic_stack: bool,
    #[serde(rename = ".vgpr_count")]
    pub(crate) vgpr_count: u32,
    #[serde(rename = ".sgpr_count")]
    pub(crate) sgpr_count: u32,
    #[serde(rename = ".vgpr_spill_count", default)]
    pub(crate) vgpr_spill_count: u32,
    #[serde(rename = ".sgpr_spill_count", default)]
    pub(crate) sgpr_spill_count: u32,
    #[serde(rename = ".wavefront_size")]
    pub(crate) wave_size: u32,
    #[serde(rename = ".max_flat_workgroup_size")]
    pub(crate) max_workgroup_size: u32,
    #[serde(rename = ".reqd_workgroup_size")]
    pub(crate) required_workgroup_size: Option<[u32; 3]>,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct ArgumentMetadata {
    #[serde(rename = ".name")]
    pub(crate) name: Option<String>,
    #[serde(rename = ".offset")]
    pub(crate) offset: u32,
    #[serde(rename = ".size")]
    pub(crate) size: u32,
    #[serde(rename = ".value_kind")]
    pub(crate) value_kind: String,
    #[serde(rename = ".access")]
    pub(crate) access: Option<String>,
    #[serde(rename = ".actual_access")]
    pub(crate) actual_access: Option<String>,
}

impl Metadata {
    pub(crate) fn parse(note: &[u8]) -> Result<Self> {
        if note.len() > MAX_LEN {
            return Err(Error::unsupported(format_args!(
                "its metadata takes {} bytes, and the limit is {MAX_LEN}",
                note.len()
            )));
        }
        from_message_pack(note)
            .map_err(|cause| Error::damaged(format_args!("its metadata is unreadable ({cause})")))
    }

    /// The format's major and minor version, even if the rest is laid out in a way not known here.
    pub(crate) fn version(note: &[u8]) -> Option<(u32, u32)> {
        #[derive(Deserialize)]
        struct Start {
            #[serde(rename = "amdhsa.version")]
            version: (u32, u32),
        }
        from_message_pack(note).ok().map(|Start { version }| version)
    }
}

/// Reads the document at the start of `bytes`, with a limit on its nesting.
pub(crate) fn from_message_pack<T: DeserializeOwned>(
    bytes: &[u8],
) -> std::result::Result<T, rmp_serde::decode::Error> {
    let mut deserializer = rmp_serde::Deserializer::from_read_ref(bytes);
    // The library counts the level that it refuses.
    deserializer.set_max_depth(MAX_DEPTH + 1);
    T::deserialize(&mut deserializer)
}
