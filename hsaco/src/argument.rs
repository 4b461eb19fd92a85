use crate::error::{Error, Result};
use crate::metadata::ArgumentMetadata;

/// One argument of a [`Kernel`](crate::Kernel).
#[derive(Debug, Clone)]
pub struct Argument {
    name: Option<String>,
    offset: u32,
    size: u32,
    kind: ValueKind,
    kind_name: String,
    access: Option<Access>,
    actual_access: Option<Access>,
}

/// What an [`Argument`] holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueKind {
    /// A number or a struct, copied as it is.
    ByValue,
    /// A pointer to GPU memory.
    GlobalBuffer,
    /// Something that the runtime fills in, not the caller.
    Hidden,
    /// One of OpenCL's kinds, such as an image.
    Other,
}

/// How a kernel uses the memory behind a pointer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Access {
    /// The kernel only reads the memory.
    ReadOnly,
    /// The kernel only writes the memory.
    WriteOnly,
    /// The kernel reads and writes the memory.
    ReadWrite,
}

impl Argument {
    /// The argument's name in the source, if the compiler kept it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Where the argument starts in the kernel's argument buffer, in bytes.
    pub fn offset(&self) -> usize {
        self.offset as usize
    }

    /// The argument's size in bytes.
    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// Whether the argument is a value, a pointer or something else.
    pub fn kind(&self) -> ValueKind {
        self.kind
    }

    /// The metadata's own word for what it holds, such as `hidden_block_count_x`.
    #[doc(hidden)]
    pub fn kind_name(&self) -> &str {
        &self.kind_name
    }

    /// Whether the runtime fills the argument in, so that the caller does not pass it.
    pub fn is_hidden(&self) -> bool {
        self.kind == ValueKind::Hidden
    }

    /// The access that the source declares. Only OpenCL has such declarations.
    pub fn access(&self) -> Option<Access> {
        self.access
    }

    /// The access that the compiler proved. Clang reports it only for `__restrict__` pointers.
    pub fn actual_access(&self) -> Option<Access> {
        self.actual_access
    }

    pub(crate) fn new(metadata: ArgumentMetadata) -> Result<Self> {
        let kind = match metadata.value_kind.as_str() {
            "by_value" => ValueKind::ByValue,
            "global_buffer" => ValueKind::GlobalBuffer,
            "dynamic_shared_pointer" | "sampler" | "image" | "pipe" | "queue" => ValueKind::Other,
            name if name.starts_with("hidden_") => ValueKind::Hidden,
            name => return Err(Error::damaged(format_args!("{name:?} is no kind of argument"))),
        };
        Ok(Self {
            name: metadata.name,
            offset: metadata.offset,
            size: metadata.size,
            kind,
            kind_name: metadata.value_kind,
            access: metadata.access.as_deref().map(parse_access).transpose()?,
            actual_access: metadata.actual_access.as_deref().map(parse_access).transpose()?,
        })
    }
}

fn parse_access(name: &str) -> Result<Access> {
    match name {
        "read_only" => Ok(Access::ReadOnly),
        "write_only" => Ok(Access::WriteOnly),
        "read_write" => Ok(Access::ReadWrite),
        _ => Err(Error::damaged(format_args!("{name:?} is no kind of access"))),
    }
}
