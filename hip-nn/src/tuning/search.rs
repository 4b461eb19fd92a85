//! Checks the promising candidates, and times those that are right.

use std::fmt::Display;

use hip_rs::Stream;
use hip_rs::internal::{note, race};

use super::bench::Bench;
use super::judge::Judge;
use super::promises::Promises;
use super::{Run, Sums};
use crate::error::Failure;
use crate::{ErrorKind, Float};

const MOST_CANDIDATES: usize = 32;
/// Of the operands and the result. The host holds up to twice as much.
const MOST_BYTES: usize = 2 << 30;

/// Whose the candidates of a search are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Field {
    Ours,
    /// The first is ours. The others are MIOpen's, and must also keep our [`Promises`].
    OursAgainstMiopen,
}

/// Each has a candidate's place.
#[derive(Debug, PartialEq)]
pub(crate) enum Outcome {
    Winner(usize),
    /// There was too little memory. This is the heuristic's best that is not known to be wrong.
    Abandoned(usize),
}

/// Finds the fastest of `candidates` that is right. `prepare` takes a place among them.
pub(crate) fn run<T: Float, R: Run<T>>(
    stream: &Stream,
    sums: &impl Sums,
    (field, candidates): (Field, &[impl Display]),
    prepare: impl Fn(usize) -> Result<R, Failure>,
) -> Result<Outcome, Failure> {
    let elements = sums.lengths().into_iter().fold(0, usize::saturating_add);
    if elements > MOST_BYTES / size_of::<T>() {
        note!(warn, "not tuning: the tensors take more than {} GiB", MOST_BYTES >> 30);
        return Ok(Outcome::Abandoned(0));
    }
    let names = Vec::from_iter(candidates.iter().take(MOST_CANDIDATES).map(ToString::to_string));
    let mut search = Search { stream, sums, field, names, discarded: Vec::new() };
    let outcome = search.run(prepare).or_else(|failure| match failure.hip() {
        Some(error) if error.kind() == hip_rs::ErrorKind::OutOfMemory => Ok(search.abandon(error)),
        _ => Err(failure),
    })?;
    // The scratch tensors and the losers' workspaces are of sizes that nothing else may want.
    stream.device().trim()?;
    outcome.ok_or_else(|| {
        let why = format!(
            "each of our kernels that was tried gave wrong results on {}; run `hip-doctor selftest`",
            stream.device()
        );
        Failure::Other(ErrorKind::WrongResult, why)
    })
}

struct Entrant<R> {
    place: usize,
    run: R,
}

struct Search<'a, S> {
    stream: &'a Stream,
    sums: &'a S,
    field: Field,
    names: Vec<String>,
    /// Places among the names.
    discarded: Vec<usize>,
}

impl<S: Sums> Search<'_, S> {
    /// `None` if none of our kernels is right.
    fn run<T: Float, R: Run<T>>(
        &mut self,
        prepare: impl Fn(usize) -> Result<R, Failure>,
    ) -> Result<Option<Outcome>, Failure> {
        const HOST_IS_FULL: &str = "the host lacks the memory for the operands";
        let Some(judge) = Judge::new(self.sums) else { return Ok(self.abandon(HOST_IS_FULL)) };
        let mut bench = Bench::new(self.stream, judge.operands(), self.sums.lengths()[2])?;
        let mut right = self.check(&mut bench, judge, prepare)?;

        if self.field == Field::OursAgainstMiopen {
            let [ours @ Entrant { place: 0, .. }, rivals @ ..] = &right[..] else {
                return Ok(None);
            };
            let Some(promises) = Promises::new(self.sums, &mut bench)? else {
                return Ok(self.abandon(HOST_IS_FULL));
            };
            for rival in rivals {
                if let Some(broken) = promises.broken_by(&mut bench, [&ours.run, &rival.run])? {
                    // It is no fault of the card, and common enough: MIOpen makes no such promise.
                    note!(info, "passing over {}, which {broken}", self.names[rival.place]);
                    self.discarded.push(rival.place);
                }
            }
            right.retain(|entrant| !self.discarded.contains(&entrant.place));
        }

        let names = Vec::from_iter(right.iter().map(|entrant| &self.names[entrant.place]));
        let winner = race(self.stream, &names, |index| bench.queue(&right[index].run))?;
        Ok(winner.map(|index| Outcome::Winner(right[index].place)))
    }

    /// Gives the candidates that are right, in order, and discards the others.
    fn check<T: Float, R: Run<T>>(
        &mut self,
        bench: &mut Bench<'_, T>,
        mut judge: Judge<'_, T, S>,
        prepare: impl Fn(usize) -> Result<R, Failure>,
    ) -> Result<Vec<Entrant<R>>, Failure> {
        let (mut right, mut rounding): (Vec<Entrant<R>>, Vec<_>) = Default::default();
        for place in 0..self.names.len() {
            let attempt = prepare(place).and_then(|run| {
                Ok(((!run.rounds()).then(|| bench.result_of(&run)).transpose()?, run))
            });
            let (result, run) = match attempt {
                Ok((Some(result), run)) => (result, run),
                Ok((None, run)) => {
                    rounding.push(Entrant { place, run });
                    continue;
                }
                Err(Failure::Miopen(error)) if error.hip().is_none() => {
                    self.discard(place, format_args!("fails: {error}"));
                    continue;
                }
                Err(failure) => return Err(failure),
            };
            let verdict = judge.examine(result);
            if let Some(fault) = &verdict.earlier {
                for entrant in right.drain(..) {
                    self.discard(entrant.place, format_args!("is wrong: {fault}"));
                }
            }
            match &verdict.own {
                Some(fault) => self.discard(place, format_args!("is wrong: {fault}")),
                None => right.push(Entrant { place, run }),
            }
        }
        // These come last, so that they can be held to what the others have agreed on.
        for entrant in rounding {
            match judge.examine_rounded(&bench.result_of(&entrant.run)?) {
                Some(fault) => self.discard(entrant.place, format_args!("is wrong: {fault}")),
                None => right.push(entrant),
            }
        }
        right.sort_by_key(|entrant| entrant.place);
        Ok(right)
    }

    fn discard(&mut self, place: usize, why: impl Display) {
        note!(warn, "discarding {}, which {why}", self.names[place]);
        self.discarded.push(place);
    }

    fn abandon(&self, why: impl Display) -> Option<Outcome> {
        note!(warn, "giving up tuning: {why}");
        let ours = if self.field == Field::Ours { self.names.len() } else { 1 };
        (0..ours).find(|place| !self.discarded.contains(place)).map(Outcome::Abandoned)
    }
}
