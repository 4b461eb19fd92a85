//! Which of our kernels runs a product: the heuristic's, a stored winner, or the fastest in a search.

mod bench;
mod judge;
mod operands;
mod promises;
pub(crate) mod search;
#[cfg(test)]
mod tests;
mod winners;

use std::fmt::{self, Display};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use hip_rs::internal::{note, search_alone};
use hip_rs::{DeviceBuffer, Stream};

use crate::error::Failure;
use crate::{ErrorKind, Float};
use search::{Field, Outcome};
pub(crate) use winners::{problem, slot};

const VARIABLE: &str = "HIP_NN_TUNING";

/// How a convolution or a matrix product chooses its kernel.
///
/// Under [`Provider::Auto`](crate::Provider::Auto), MIOpen's solutions compete with our kernels for
/// a convolution. Kernels add in different orders, so another choice can change a result's last bits.
///
/// ```
/// # use hip_nn::{ChosenBy, Conv2d, Tuning};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let plan = |conv: Conv2d| conv.plan::<f32>(&stream, &[1, 2, 4, 4], &[2, 2, 3, 3]);
/// assert_eq!(plan(Conv2d::new().tuning(Tuning::Off))?.chosen_by(), Some(ChosenBy::Heuristic));
/// plan(Conv2d::new().tuning(Tuning::On))?;
/// assert_eq!(plan(Conv2d::new())?.chosen_by(), Some(ChosenBy::Cache));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "autotune", alias = "benchmark")]
pub enum Tuning {
    /// As the environment variable `HIP_NN_TUNING` says: `off`, `cached` or `on`. Without it,
    /// [`Cached`](Self::Cached).
    #[default]
    Auto,
    /// Always the heuristic's kernel, whatever is in the cache.
    Off,
    /// The winner of an earlier search if there is one, and otherwise the heuristic's kernel.
    Cached,
    /// The winner of an earlier search, or else of one that is made now.
    ///
    /// A search checks and times the promising kernels on data of its own, and waits for the device.
    /// It is announced through `log`. Its winner is kept under `~/.cache/hip-rs`, or where
    /// `XDG_CACHE_HOME` or `HIP_RS_CACHE` say.
    On,
}

impl Tuning {
    /// Never [`Auto`](Self::Auto).
    pub(crate) fn resolve(self) -> Result<Self, Failure> {
        static ASKED: LazyLock<Result<Tuning, String>> = LazyLock::new(|| {
            let value = std::env::var_os(VARIABLE).unwrap_or_default();
            match value.to_ascii_lowercase().to_str() {
                Some("off" | "0") => Ok(Tuning::Off),
                Some("cached" | "") => Ok(Tuning::Cached),
                Some("on" | "1") => Ok(Tuning::On),
                _ => Err(format!("{VARIABLE} is {value:?}, and must be off, cached or on")),
            }
        });
        match self {
            Self::Auto => {
                ASKED.clone().map_err(|why| Failure::Other(ErrorKind::InvalidArgument, why))
            }
            chosen => Ok(chosen),
        }
    }
}

/// Where a plan's choice of kernel came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChosenBy {
    /// An estimate of each kernel's time.
    Heuristic,
    /// An earlier search, in this process or another.
    Cache,
    /// A search that was made for this plan.
    Tuning,
}

impl Display for ChosenBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Heuristic => "the heuristic",
            Self::Cache => "the tuning cache",
            Self::Tuning => "tuning",
        })
    }
}

/// A result whose elements are sums of products of two operands' elements.
///
/// Its text is part of the cache's format: one line, with all that the choice depends on but the
/// card and the type.
pub(crate) trait Sums: Display {
    /// Of the operands, and of the result.
    fn lengths(&self) -> [usize; 3];

    /// Visits the products in one element of the result, as an index into each operand.
    fn for_each_term(&self, element: usize, visit: impl FnMut(usize, usize));
}

/// One candidate, ready to be queued.
pub(crate) trait Run<T> {
    /// From two operands into a result.
    fn queue(
        &self,
        operands: [&DeviceBuffer<T>; 2],
        result: &mut DeviceBuffer<T>,
    ) -> Result<(), Failure>;

    /// Whether it may round the sums of a search, which others make exactly.
    fn rounds(&self) -> bool {
        false
    }
}

impl<T, F: Fn([&DeviceBuffer<T>; 2], &mut DeviceBuffer<T>) -> Result<(), Failure>> Run<T> for F {
    fn queue(
        &self,
        operands: [&DeviceBuffer<T>; 2],
        result: &mut DeviceBuffer<T>,
    ) -> Result<(), Failure> {
        self(operands, result)
    }
}

/// A candidate that says whether it [rounds](Run::rounds).
pub(crate) struct Rounding<R>(pub R, pub bool);

impl<T, R: Run<T>> Run<T> for Rounding<R> {
    fn queue(
        &self,
        operands: [&DeviceBuffer<T>; 2],
        result: &mut DeviceBuffer<T>,
    ) -> Result<(), Failure> {
        self.0.queue(operands, result)
    }

    fn rounds(&self) -> bool {
        self.1
    }
}

/// Gives a place among `candidates`, which come in the heuristic's order. `prepare` takes one too.
pub(crate) fn choose<T: Float, R: Run<T>>(
    stream: &Stream,
    tuning: Tuning,
    sums: &impl Sums,
    candidates: &[impl Display],
    prepare: impl Fn(usize) -> Result<R, Failure>,
) -> Result<(usize, ChosenBy), Failure> {
    let tuning = tuning.resolve()?;
    if tuning == Tuning::Off || candidates.len() < 2 || sums.lengths().contains(&0) {
        return Ok((0, ChosenBy::Heuristic));
    }
    let problem = problem::<T>(sums);
    let slot = slot(stream.device(), &problem);
    let place_of = |winner: &str| candidates.iter().position(|each| winners::name(each) == winner);
    if let Some(winner) = slot.load() {
        match place_of(&winner) {
            Some(place) => return Ok((place, ChosenBy::Cache)),
            None => note!(warn, "ignoring the stored kernel {winner:?}: it cannot run {problem}"),
        }
    }
    if tuning != Tuning::On {
        return Ok((0, ChosenBy::Heuristic));
    }

    // If hipRTC must compile the kernels, that is announced at once only outside the search.
    prepare(0)?;
    note!(info, "tuning {problem} on {}", stream.device());
    search_alone(|| {
        if let Some(place) = slot.found_in_this_process().and_then(|winner| place_of(&winner)) {
            return Ok((place, ChosenBy::Cache));
        }
        match search::run(stream, sums, (Field::Ours, candidates), prepare)? {
            Outcome::Winner(place) => {
                slot.store(&winners::name(&candidates[place]));
                Ok((place, ChosenBy::Tuning))
            }
            Outcome::Abandoned(place) => Ok((place, ChosenBy::Heuristic)),
        }
    })
}

/// What these locks guard is valid at every step, so a panic under one harms nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
