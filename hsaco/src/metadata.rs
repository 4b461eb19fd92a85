//! The MessagePack note, as LLVM's "User Guide for AMDGPU Backend" lays it out.

use crate::error::{Error, Result};
use crate::message_pack::{Decode, Decoded, Reader, Value, field, optional, required};

const MAX_LEN: usize = 256 << 20;
const VERSION: &str = "amdhsa.version";
const KERNELS: &str = "amdhsa.kernels";

pub(crate) struct Metadata {
    pub(crate) version: (u32, u32),
    /// Absent in version 3.
    pub(crate) target: Option<String>,
    pub(crate) kernels: Vec<KernelMetadata>,
}

#[derive(Debug, Clone)]
pub(crate) struct KernelMetadata {
    pub(crate) name: String,
    pub(crate) symbol: String,
    pub(crate) arguments: Vec<ArgumentMetadata>,
    pub(crate) kernarg_size: u32,
    pub(crate) kernarg_align: u32,
    pub(crate) lds_size: u32,
    pub(crate) scratch_size: u32,
    pub(crate) uses_dynamic_stack: bool,
    pub(crate) vgpr_count: u32,
    pub(crate) sgpr_count: u32,
    pub(crate) vgpr_spill_count: u32,
    pub(crate) sgpr_spill_count: u32,
    pub(crate) wave_size: u32,
    pub(crate) max_workgroup_size: u32,
    pub(crate) required_workgroup_size: Option<[u32; 3]>,
}

#[derive(Debug, Clone)]
pub(crate) struct ArgumentMetadata {
    pub(crate) name: Option<String>,
    pub(crate) offset: u32,
    pub(crate) size: u32,
    pub(crate) value_kind: String,
    pub(crate) access: Option<String>,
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
        Self::decode(note)
            .map_err(|cause| Error::damaged(format_args!("its metadata is unreadable ({cause})")))
    }

    fn decode(note: &[u8]) -> Decoded<Self> {
        let (mut version, mut target, mut kernels) = (None, None, None);
        Reader(note).map(|key, reader| {
            match key {
                VERSION => version = Some(reader.part::<[u32; 2]>()?.into()),
                "amdhsa.target" => target = Some(reader.part()?),
                KERNELS => kernels = Some(reader.array()?),
                _ => reader.skip()?,
            }
            Ok(())
        })?;
        Ok(Self {
            version: required(version, VERSION)?,
            target,
            kernels: required(kernels, KERNELS)?,
        })
    }

    /// The format's major and minor version, even if the rest is laid out in a way not known here.
    pub(crate) fn version(note: &[u8]) -> Option<(u32, u32)> {
        let mut version = None;
        let _ = Reader(note).map(|key, reader| match key {
            VERSION => reader.part::<[u32; 2]>().map(|found| version = Some(found.into())),
            _ => reader.skip(),
        });
        version
    }
}

impl Decode for KernelMetadata {
    fn decode(map: &Value) -> Decoded<Self> {
        Ok(Self {
            name: field(map, ".name")?,
            symbol: field(map, ".symbol")?,
            arguments: optional(map, ".args")?.unwrap_or_default(),
            kernarg_size: field(map, ".kernarg_segment_size")?,
            kernarg_align: field(map, ".kernarg_segment_align")?,
            lds_size: field(map, ".group_segment_fixed_size")?,
            scratch_size: field(map, ".private_segment_fixed_size")?,
            uses_dynamic_stack: optional(map, ".uses_dynamic_stack")?.unwrap_or_default(),
            vgpr_count: field(map, ".vgpr_count")?,
            sgpr_count: field(map, ".sgpr_count")?,
            vgpr_spill_count: optional(map, ".vgpr_spill_count")?.unwrap_or_default(),
            sgpr_spill_count: optional(map, ".sgpr_spill_count")?.unwrap_or_default(),
            wave_size: field(map, ".wavefront_size")?,
            max_workgroup_size: field(map, ".max_flat_workgroup_size")?,
            required_workgroup_size: optional(map, ".reqd_workgroup_size")?,
        })
    }
}

impl Decode for ArgumentMetadata {
    fn decode(map: &Value) -> Decoded<Self> {
        Ok(Self {
            name: optional(map, ".name")?,
            offset: field(map, ".offset")?,
            size: field(map, ".size")?,
            value_kind: field(map, ".value_kind")?,
            access: optional(map, ".access")?,
            actual_access: optional(map, ".actual_access")?,
        })
    }
}
