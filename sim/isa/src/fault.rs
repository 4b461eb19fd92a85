//! What went wrong in a kernel, and where.

use std::fmt;

use crate::SourceLine;

/// The rule that a kernel broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The dispatch does not fit the kernel or the processor. Nothing ran.
    InvalidDispatch,
    /// The bytes are no instruction of this processor.
    UnknownInstruction,
    /// The instruction, or this use of it, is valid but not simulated.
    Unimplemented,
    /// An access outside every allocation.
    OutOfBounds,
    /// A store to code, constants or kernel arguments.
    ReadOnly,
    /// A read of global memory that nothing has written.
    UnwrittenMemory,
    /// An address that the hardware would silently round down.
    Misaligned,
    /// A buffer descriptor or offset with which a real card would not do what was meant.
    InvalidBuffer,
    /// An access outside the workgroup's LDS.
    LdsOutOfBounds,
    /// A read of LDS that the workgroup has not written.
    UnwrittenLds,
    /// Two waves touched the same LDS byte, one of them writing, with no barrier between.
    LdsRace,
    /// Two waves touched the same byte of device memory, one of them writing, in no certain order.
    GlobalRace,
    /// An access that a cache may keep from seeing an earlier store of the same launch.
    StaleCache,
    /// An instruction that the hardware gets wrong where it stands, mostly for want of wait states.
    Hazard,
    /// A register was used before the `s_waitcnt` for the load that fills it.
    MissingWait,
    /// A register beyond those that the kernel descriptor asks for.
    RegisterOutOfRange,
    /// A matrix instruction with inactive lanes, or whose two halves hold different factors.
    InvalidMatrix,
    /// A wave waited at a barrier that it had not signalled, or signalled one and did not wait.
    InvalidBarrier,
    /// The kernel gave up, as `abort` and a failed `assert` do.
    Trap,
    /// A wave used up the dispatch's instruction budget.
    BudgetExhausted,
}

impl FaultKind {
    #[cold]
    pub(crate) fn because(self, detail: impl Into<String>) -> Box<Violation> {
        Box::new(Violation {
            kind: self,
            detail: detail.into(),
            lane: None,
            lds_byte: None,
            rival: None,
        })
    }
}

/// A [`Fault`] whose place is not known yet.
#[derive(Clone, Debug)]
pub(crate) struct Violation {
    pub kind: FaultKind,
    pub detail: String,
    pub lane: Option<u32>,
    /// The byte of LDS that was raced for, or not yet written.
    pub lds_byte: Option<usize>,
    /// The other access of a race.
    pub rival: Option<Place>,
}

/// A [`Site`] that has not been looked up in the program yet.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// The addresses of the calls that led to the instruction, then its own.
    pub trace: Vec<u64>,
    pub workgroup: usize,
    pub wave: usize,
    pub lane: Option<u32>,
}

impl Violation {
    pub fn in_lane(mut self: Box<Self>, lane: usize) -> Box<Self> {
        self.lane = Some(lane as u32);
        self
    }
}

/// The result of something that a kernel may not be allowed to do.
pub(crate) type Checked<T = ()> = Result<T, Box<Violation>>;

/// The place where a kernel faulted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// The instruction's address: as `llvm-objdump` shows it, if the kernel is a program's.
    pub address: u64,
    /// Its disassembly.
    pub instruction: String,
    /// The workgroup's index in the grid.
    pub workgroup: [u32; 3],
    /// The wave's index in the workgroup.
    pub wave: u32,
    /// The lowest lane at fault, or the lowest active one if the whole wave is. It is not known for
    /// the other access of a race in device memory.
    pub lane: Option<u32>,
    /// Given debug information: the line in the kernel, then one in each function called on the way.
    pub source: Vec<SourceLine>,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { address, instruction, workgroup: [x, y, z], wave, lane, source } = self;
        if !source.is_empty() {
            write!(f, "{}, ", Vec::from_iter(source.iter().map(ToString::to_string)).join(" -> "))?;
        }
        write!(f, "`{instruction}` at {address:#x}, workgroup [{x}, {y}, {z}], wave {wave}")?;
        lane.map_or(Ok(()), |lane| write!(f, ", lane {lane}"))
    }
}

/// Why a dispatch stopped. Of several faulting workgroups, it is always the lowest one's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The rule that was broken.
    pub kind: FaultKind,
    /// The kernel's name.
    pub kernel: String,
    /// What was tried and what was found.
    pub detail: String,
    /// `None` only for [`FaultKind::InvalidDispatch`].
    pub site: Option<Box<Site>>,
    /// The other access of a race.
    pub rival: Option<Box<Site>>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kernel {}: {}", self.kernel, self.detail)?;
        self.site.iter().try_for_each(|site| write!(f, " ({site})"))?;
        self.rival.iter().try_for_each(|rival| write!(f, "; the other access is ({rival})"))
    }
}

impl std::error::Error for Fault {}
