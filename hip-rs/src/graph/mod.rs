//! Notes a step's launches, copies and fills while it runs, and queues them again with one call.

mod lend;
mod native;
pub(crate) mod recorder;
mod step;

use std::fmt;
use std::sync::Arc;

pub use lend::{Lend, Loans};
use native::Native;
use recorder::{Capture, Recording};
pub(crate) use recorder::{note, temporary};
pub(crate) use step::{KernelCall, Step};

use crate::memory::{Memory, Mode};
use crate::{Error, ErrorKind, Result, Stream};

/// A step that [`Stream::capture`] has noted, and that costs the host little to queue again.
///
/// It keeps its stream, its kernels and all the memory that it touches, even that of buffers which
/// are dropped. Dropping it may wait for its stream. [The guide](crate::guide::graphs) has the rules.
///
/// ```
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let (mut input, mut output) = (stream.upload(&[1, 2])?, stream.zeros::<i32>(2)?);
/// let (mut graph, ()) = stream.capture(|| stream.copy(&input, &mut output))?;
///
/// stream.write(&[3, 4], &mut input)?;
/// graph.replay(&mut [&mut output])?;
/// assert_eq!(stream.download(&output)?, [3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "hipGraph_t", alias = "hipGraphExec_t", alias = "CudaGraph")]
pub struct Graph {
    /// First, since HIP's graphs must go before the kernels and the memory that they name.
    parts: Vec<Part>,
    /// In the order of their [`identity`].
    touched: Vec<(Arc<Memory>, Mode)>,
    stream: Stream,
}

/// Steps that follow one another.
struct Part {
    native: Option<Native>,
    steps: Vec<Step>,
}

impl Stream {
    /// Calls `step`, whose work on this stream runs as usual, and also keeps that work as a [`Graph`].
    ///
    /// A replay repeats the launches, fills and copies on the device, with the same buffers, shapes and
    /// values as arguments. It repeats nothing that `step` does on the host.
    ///
    /// # Errors
    /// Any error of `step`. Otherwise [`NotReplayable`](ErrorKind::NotReplayable) if `step` does something that
    /// [a replay could not repeat](crate::guide::graphs), such as waiting or copying from the host. Its work has
    /// been queued all the same. If the thread is capturing already, `step` is not called.
    #[doc(alias = "hipStreamBeginCapture", alias = "hipGraphInstantiate")]
    pub fn capture<R, E: From<Error>>(
        &self,
        step: impl FnOnce() -> Result<R, E>,
    ) -> Result<(Graph, R), E> {
        let capture = Capture::begin(self)?;
        let result = step()?;
        Ok((Graph::new(self, capture.finish()?)?, result))
    }

    /// Calls `work`, and leaves what it does out of any [capture](Self::capture) that the thread is making. It suits
    /// what is done once, such as uploading a table on first use.
    pub fn outside_capture<R>(&self, work: impl FnOnce() -> R) -> R {
        let _pause = recorder::Pause::begin();
        work()
    }

    /// Makes any [capture](Self::capture) of this stream that is under way fail, and otherwise does nothing. Call
    /// it in work that a replay would get wrong, such as work that counts its calls on the host. `reason`
    /// follows the words "the step cannot be replayed, because".
    #[inline]
    pub fn forbid_replay(&self, reason: &'static str) {
        note(self, |recorder| recorder.refuse(reason));
    }
}

impl Graph {
    fn new(stream: &Stream, Recording { steps, touched }: Recording) -> Result<Graph> {
        let _entered = stream.device().context().enter()?;
        let parts = native::runs(steps)
            .into_iter()
            .map(|steps| Native::new(stream, &steps).map(|native| Part { native, steps }));
        Ok(Graph { parts: parts.collect::<Result<_>>()?, touched, stream: stream.clone() })
    }

    /// Queues the step again, on the stream that captured it. The host does not wait. As other work does, it
    /// waits for conflicting work on other streams.
    ///
    /// `written` must hold each buffer that the step writes, unless that buffer has been dropped.
    ///
    /// # Errors
    /// [`InvalidArgument`](ErrorKind::InvalidArgument) if `written` lacks such a buffer, or has one that the step
    /// does not use. [`InUse`](ErrorKind::InUse) if another thread is queuing a write to one of the step's
    /// buffers at this moment. Nothing is queued then.
    #[doc(alias = "hipGraphLaunch")]
    pub fn replay(&mut self, written: &mut [&mut dyn Lend]) -> Result<()> {
        self.stream.forbid_replay("it replays another graph");
        let mut loans = Loans::new(&self.touched);
        written.iter_mut().for_each(|each| each.lend(&mut loans));
        loans.check().and_then(|()| self.queue()).map_err(|error| error.during("replay a graph"))
    }

    /// The stream that captured the step, and that replays it.
    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// The bytes of device memory that the graph holds for buffers which have been dropped.
    pub fn held_bytes(&self) -> usize {
        let dropped = self.touched.iter().filter(|(memory, _)| !memory.has_buffer());
        dropped.filter_map(|(memory, _)| memory.leased_bytes()).sum()
    }

    /// How many launches, copies and fills the step has.
    pub fn steps(&self) -> usize {
        self.parts.iter().map(|part| part.steps.len()).sum()
    }

    /// How many of its [`steps`](Self::steps) are in HIP's own graphs. A replay queues the others one by one.
    pub fn native_steps(&self) -> usize {
        self.parts.iter().filter(|part| part.native.is_some()).map(|part| part.steps.len()).sum()
    }

    fn queue(&self) -> Result<()> {
        self.stream.submit_replayable(|access| {
            access.claim_all(&self.touched)?;
            // SAFETY: each step was sound when it was captured. Its kernel and its memory are held, the uses
            // are recorded, and no buffer that is written has a shared borrow.
            self.parts.iter().try_for_each(|part| unsafe {
                match &part.native {
                    Some(native) => native.launch(),
                    None => part.steps.iter().try_for_each(|step| step.queue(&self.stream)),
                }
            })
        })?
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({} steps on {})", self.steps(), self.stream.device())
    }
}

/// Tells one memory from all others that are alive.
fn identity(memory: &Arc<Memory>) -> usize {
    Arc::as_ptr(memory).addr()
}

fn not_replayable(reason: &str) -> Error {
    let message = format_args!("the step cannot be replayed, because {reason}");
    Error::new(ErrorKind::NotReplayable, message)
}
