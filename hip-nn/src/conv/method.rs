//! Who runs one direction of a convolution, and with which kernel.

use hip_kernels::conv::{Pass, Problem};
use hip_rs::{DeviceBuffer, Stream};

use super::miopen::{self, Contest, Verdict};
use super::sums::ConvSums;
use crate::error::Failure;
use crate::plans::Plan;
use crate::tuning::Rounding;
use crate::{ChosenBy, Float, Provider, tuning};

const ASKED_FOR: &str = "it was asked for";

/// `P` is our kernels' pass for the direction.
pub(super) struct Method<P, T> {
    kernels: Kernels<P, T>,
    /// `None` if MIOpen was asked for.
    pub chosen_by: Option<ChosenBy>,
    /// Why it has its provider, for people to read.
    pub reason: String,
}

enum Kernels<P, T> {
    Ours(P),
    Miopen(miopen::Pass<T>),
    /// MIOpen has won at the bare sums. It would need more kernels and a second rounding for a bias,
    /// a residual or a ReLU, so a call with one of those stays with our best kernel.
    Both(P, miopen::Pass<T>),
}

/// The kernel for one call.
pub(super) enum Kernel<'a, P, T> {
    Ours(&'a P),
    Miopen(&'a miopen::Pass<T>),
}

impl<P: Pass<T>, T: Float> Plan for Method<P, T> {
    fn held_bytes(&self) -> Option<usize> {
        if let Kernels::Ours(ours) = &self.kernels { Some(ours.held_bytes()) } else { None }
    }

    fn settles_search(&self) -> bool {
        self.chosen_by != Some(ChosenBy::Heuristic)
    }
}

impl<P: Pass<T>, T: Float> Method<P, T> {
    /// MIOpen's fastest solution, for a user who has asked for MIOpen.
    pub(super) fn on_miopen(stream: &Stream, sums: &ConvSums) -> Result<Self, Failure> {
        let kernels = Kernels::Miopen(miopen::Pass::fastest(stream, sums)?);
        Ok(Self { kernels, chosen_by: None, reason: ASKED_FOR.into() })
    }

    /// Our best kernel, and under [`Provider::Auto`] the solution of MIOpen's that beat it, if any.
    pub(super) fn choose(
        stream: &Stream,
        sums: &ConvSums,
        problem: &Problem,
    ) -> Result<Self, Failure> {
        let (ours, rounds, chosen_by) = best_of_ours::<P, T>(stream, sums, problem)?;
        let verdict = if sums.conv.provider == Provider::Auto {
            let ours = |operands: [&DeviceBuffer<T>; 2], result: &mut DeviceBuffer<T>| {
                Ok(ours.apply(stream, operands, result)?)
            };
            let ours = Rounding(ours, rounds);
            Contest { stream, sums, ours, workspace_limit: problem.workspace_limit() }.decide()?
        } else {
            Verdict::Ours(ASKED_FOR.into())
        };
        let (kernels, chosen_by, reason) = match verdict {
            Verdict::Ours(reason) => (Kernels::Ours(ours), chosen_by, reason),
            Verdict::Miopen(winner, chosen_by) => {
                let reason = "tuning found it right, and faster than our kernels";
                (Kernels::Both(ours, winner), chosen_by, reason.into())
            }
        };
        Ok(Self { kernels, chosen_by: Some(chosen_by), reason })
    }

    /// The kernel for a call that `is_fused` with a bias, a residual or a ReLU, or for a bare one.
    pub(super) fn kernel(&self, is_fused: bool) -> Kernel<'_, P, T> {
        match &self.kernels {
            Kernels::Ours(ours) => Kernel::Ours(ours),
            Kernels::Both(ours, _) if is_fused => Kernel::Ours(ours),
            Kernels::Both(_, theirs) | Kernels::Miopen(theirs) => Kernel::Miopen(theirs),
        }
    }

    /// Who carries out a bare call.
    pub(super) fn provider(&self) -> Provider {
        match self.kernel(false) {
            Kernel::Ours(_) => Provider::Builtin,
            Kernel::Miopen(_) => Provider::Miopen,
        }
    }
}

/// Also says whether it rounds a search's sums.
fn best_of_ours<P: Pass<T>, T: Float>(
    stream: &Stream,
    sums: &ConvSums,
    problem: &Problem,
) -> Result<(P, bool, ChosenBy), Failure> {
    let choices = P::choices(problem, stream.device())?;
    let prepare = |place: usize| {
        let pass = P::with_choice(stream, &choices[place])?;
        let run = move |operands: [&DeviceBuffer<T>; 2], result: &mut DeviceBuffer<T>| {
            Ok(pass.apply(stream, operands, result)?)
        };
        Ok(Rounding(run, P::rounds_small_fractions(&choices[place])))
    };
    let (place, chosen_by) = tuning::choose(stream, sums.conv.tuning, sums, &choices, prepare)?;
    let pass = match choices.get(place) {
        Some(choice) => P::with_choice(stream, choice),
        // This says why there is none.
        None => P::new(stream, problem),
    };
    Ok((pass?, P::rounds_small_fractions(&choices[place]), chosen_by))
}
