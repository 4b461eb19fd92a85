//! A MIOpen for tests, whose convolutions have the speeds and faults that they choose.
//!
//! It sums on the host, for a simulated GPU whose events tell an invented time, so no test depends
//! on a clock. It has dense NCHW convolution in f32 and f16, and no other layer. Each thread has its
//! own installation.

mod clock;
mod descriptors;
mod solutions;
mod table;

use std::cell::RefCell;

use miopen_rs::hip_rs::{Device, Stream};
use miopen_rs::miopen_sys::miopenConvAlgorithm_t as Algorithm;

/// How long anything but a solution seems to take, in milliseconds.
pub const OUR_TIME: f32 = 10.0;
/// The ids that the real MIOpen gives its naive solutions.
pub const NAIVE: [u64; 3] = [85, 86, 87];

/// What is wrong with a solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// Compiling it fails.
    DoesNotCompile,
    /// Running it fails, as when a kernel that is compiled late does not compile.
    DoesNotRun,
    /// It leaves out a product.
    Wrong,
    /// Its last bits vary, and it is listed even if results must repeat.
    Varies,
    /// Its last bits vary, unless results had to repeat when the handle first compiled it.
    VariesUnlessForbidden,
    /// It rounds its operands to bf16's precision.
    RoundsOperands,
    /// It keeps its partial sums in the tensors' type.
    RoundsPartialSums,
    /// It adds zero times the first element of this operand to every sum.
    SpreadsInfinities(usize),
}

/// A solution that is listed for every convolution, in each direction.
#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// Its id.
    pub id: u64,
    /// How long it seems to take, which must be 1 ms or more.
    pub milliseconds: f32,
    /// Its kind.
    pub algorithm: Algorithm,
    /// The bytes that it needs.
    pub workspace: usize,
    /// What is wrong with it.
    pub flaw: Option<Flaw>,
}

impl Solution {
    /// A direct solution that is right, and needs no workspace.
    pub fn new(id: u64, milliseconds: f32) -> Self {
        let algorithm = Algorithm::miopenConvolutionAlgoDirect;
        Self { id, milliseconds, algorithm, workspace: 0, flaw: None }
    }

    /// The same solution, with a flaw.
    pub fn with(self, flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..self }
    }
}

/// What MIOpen was asked to do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Calls {
    /// Whether its version was asked for, which is the first thing that follows loading it.
    pub was_loaded: bool,
    /// The id of the solution in each call that compiled one.
    pub compiled: Vec<u64>,
    /// The id of the solution in each call that ran one.
    pub ran: Vec<u64>,
}

#[derive(Default)]
struct Installation {
    /// `None` if MIOpen is not to work at all.
    version: Option<[usize; 3]>,
    solutions: Vec<Solution>,
    calls: Calls,
}

thread_local! {
    static INSTALLED: RefCell<Installation> = RefCell::default();
}

/// A stream on a new simulated GPU, which has this thread's MIOpen.
pub fn stream(target: &str) -> Stream {
    stream_on(&hip_sim::device(target).unwrap())
}

/// As [`stream`], for a simulated GPU that has been given options.
pub fn stream_on(simulated: &Device) -> Stream {
    let runtime = clock::runtime(simulated.runtime().api());
    // SAFETY: the table's functions do what MIOpen's do, for the calls that the tests make.
    unsafe { miopen_rs::Library::substitute(runtime.clone(), table::api()) };
    let device = runtime.device(simulated.index()).unwrap();
    // Through another runtime, the simulator knows only the bounds of whole allocations.
    device.set_cache_limit(0).unwrap();
    device.create_stream().unwrap()
}

/// Gives this thread a MIOpen of `version` that lists `solutions`, in that order.
pub fn install(version: [usize; 3], solutions: &[Solution]) {
    let (version, solutions) = (Some(version), solutions.to_vec());
    INSTALLED.set(Installation { version, solutions, calls: Calls::default() });
}

/// Leaves this thread with no MIOpen that works.
pub fn uninstall() {
    INSTALLED.take();
}

/// What this thread has asked of MIOpen since the last call of this function or of [`install`].
pub fn take_calls() -> Calls {
    INSTALLED.with_borrow_mut(|installed| std::mem::take(&mut installed.calls))
}
