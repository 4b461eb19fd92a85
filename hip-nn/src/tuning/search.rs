//! Checks the promising candidates, and times those that are right.

use std::fmt::Display;
use std::time::Duration;

use hip_kernels::{Error, Result};
use hip_rs::{DeviceBuffer, Stream};

use super::judge::Judge;
use super::{Run, Sums};
use crate::error::Failure;
use crate::{ErrorKind, Float};

const MOST_CANDIDATES: usize = 32;
/// Of the operands and the result. The host holds up to twice as much.
const MOST_BYTES: usize = 2 << 30;

/// Candidates take turns, so that a change in the card's clock reaches them all.
const ROUNDS: usize = 8;
/// After these rounds, only those within [`CONTENDING`] times the best go on.
const OPEN_ROUNDS: usize = 3;
const CONTENDING: f64 = 1.25;
/// A short kernel is repeated for about this long between two events.
const BATCH: Duration = Duration::from_millis(1);
const MOST_REPEATS: u32 = 64;
/// Times that are this close are a tie, which the heuristic's order settles.
const TIE: f64 = 1.01;

/// Each has a candidate's place.
#[derive(Debug, PartialEq)]
pub(super) enum Outcome {
    Winner(usize),
    /// There was too little memory. This is the heuristic's best that is not known to be wrong.
    Abandoned(usize),
}

pub(super) fn run<T: Float, R: Run<T>>(
    stream: &Stream,
    sums: &impl Sums,
    candidates: &[impl Display],
    prepare: impl Fn(usize) -> Result<R>,
) -> std::result::Result<Outcome, Failure> {
    let elements = sums.lengths().into_iter().fold(0, usize::saturating_add);
    if elements > MOST_BYTES / size_of::<T>() {
        log::warn!("not tuning: the tensors take more than {} GiB", MOST_BYTES >> 30);
        return Ok(Outcome::Abandoned(0));
    }
    let names = Vec::from_iter(candidates.iter().take(MOST_CANDIDATES).map(ToString::to_string));
    let Some(mut judge) = Judge::new(sums) else {
        log::warn!("not tuning: the host lacks the memory for the operands");
        return Ok(Outcome::Abandoned(0));
    };
    let mut wrong = Vec::new();
    let mut search = || {
        let [a, b] = judge.operands();
        let (operands, result) =
            ([stream.upload(a)?, stream.upload(b)?], stream.zeros(sums.lengths()[2])?);
        let mut trial = Trial { stream, names: &names, operands, result };
        let mut right = trial.check(&mut judge, &prepare, &mut wrong)?;
        trial.race(&mut right)
    };
    let outcome = match search() {
        Ok(winner) => winner.map(Outcome::Winner),
        Err(Error::Hip(error)) if error.kind() == hip_rs::ErrorKind::OutOfMemory => {
            log::warn!("giving up tuning: {error}");
            (0..names.len()).find(|place| !wrong.contains(place)).map(Outcome::Abandoned)
        }
        Err(error) => return Err(error.into()),
    };
    // The scratch tensors and the losers' workspaces are of sizes that nothing else may want.
    stream.device().trim().map_err(Error::Hip)?;
    outcome.ok_or_else(|| {
        let why = format!(
            "all {} kernels that were tried gave wrong results on {}; run `hip-doctor selftest`",
            names.len(),
            stream.device()
        );
        Failure::Other(ErrorKind::WrongResult, why)
    })
}

struct Entrant<R> {
    place: usize,
    run: R,
    /// The least so far.
    time: Duration,
}

struct Trial<'a, T> {
    stream: &'a Stream,
    names: &'a [String],
    operands: [DeviceBuffer<T>; 2],
    result: DeviceBuffer<T>,
}

impl<T: Float> Trial<'_, T> {
    /// Gives the candidates that are right, in order, and adds the others' places to `wrong`.
    fn check<R: Run<T>>(
        &mut self,
        judge: &mut Judge<'_, T, impl Sums>,
        prepare: impl Fn(usize) -> Result<R>,
        wrong: &mut Vec<usize>,
    ) -> Result<Vec<Entrant<R>>> {
        let mut right: Vec<Entrant<R>> = Vec::new();
        for place in 0..self.names.len() {
            let run = prepare(place)?;
            self.stream.fill(T::nearest_to_f32(f32::NAN), &mut self.result)?;
            run(self.operands.each_ref(), &mut self.result)?;
            let verdict = judge.examine(self.stream.download(&self.result)?);
            let mut discard = |place: usize, fault: &_| {
                log::warn!("discarding {}, which is wrong: {fault}", self.names[place]);
                wrong.push(place);
            };
            if let Some(fault) = &verdict.earlier {
                right.drain(..).for_each(|entrant| discard(entrant.place, fault));
            }
            match &verdict.own {
                Some(fault) => discard(place, fault),
                None => right.push(Entrant { place, run, time: Duration::MAX }),
            }
        }
        Ok(right)
    }

    /// The place of the fastest, if there is any.
    fn race(&mut self, entrants: &mut [Entrant<impl Run<T>>]) -> Result<Option<usize>> {
        let mut best = Duration::MAX;
        for round in 0..ROUNDS {
            for entrant in entrants.iter_mut() {
                if round < OPEN_ROUNDS || is_within(entrant.time, CONTENDING, best) {
                    entrant.time = entrant.time.min(self.time(entrant)?);
                    best = best.min(entrant.time);
                }
            }
        }
        let describe =
            |each: &Entrant<_>| format!("{} ({:.1?})", self.names[each.place], each.time);
        entrants.iter().for_each(|each| log::debug!("timed {}", describe(each)));
        let Some(winner) = entrants.iter().find(|each| is_within(each.time, TIE, best)) else {
            return Ok(None);
        };
        let (won, favoured) = (describe(winner), describe(&entrants[0]));
        log::info!("the best of {} is {won}, and the heuristic's is {favoured}", entrants.len());
        Ok(Some(winner.place))
    }

    fn time(&mut self, entrant: &Entrant<impl Run<T>>) -> Result<Duration> {
        let repeats = (BATCH.div_duration_f64(entrant.time) as u32).clamp(1, MOST_REPEATS);
        let start = self.stream.record()?;
        (0..repeats).try_for_each(|_| (entrant.run)(self.operands.each_ref(), &mut self.result))?;
        Ok(self.stream.record()?.elapsed_since(&start)? / repeats)
    }
}

fn is_within(time: Duration, factor: f64, best: Duration) -> bool {
    time.as_secs_f64() <= factor * best.as_secs_f64()
}
