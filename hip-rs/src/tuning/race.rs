//! Times several ways to do the same work.

use std::fmt::Display;
use std::time::Duration;

use crate::internal::note;
use crate::{Error, Stream};

/// Entrants take turns, so that a change in the card's clock reaches them all.
const ROUNDS: usize = 8;
/// After these rounds, only those within [`CONTENDING`] times the best go on.
const OPEN_ROUNDS: usize = 3;
const CONTENDING: f64 = 1.25;
/// A short kernel is repeated for about this long between two events.
const BATCH: Duration = Duration::from_millis(1);
const MOST_REPEATS: u32 = 64;
/// Times that are this close are a tie, which the entrants' order settles.
const TIE: f64 = 1.01;

/// Gives the place of the fastest of `entrants`, or `None` if there are none.
///
/// `queue` takes a place, and queues that entrant's work once on `stream`.
pub fn race<E: From<Error>>(
    stream: &Stream,
    entrants: &[impl Display],
    mut queue: impl FnMut(usize) -> Result<(), E>,
) -> Result<Option<usize>, E> {
    let (mut least_times, mut best) = (vec![Duration::MAX; entrants.len()], Duration::MAX);
    for round in 0..ROUNDS {
        for (place, least) in least_times.iter_mut().enumerate() {
            if round < OPEN_ROUNDS || is_within(*least, CONTENDING, best) {
                let repeats = (BATCH.div_duration_f64(*least) as u32).clamp(1, MOST_REPEATS);
                let start = stream.record()?;
                (0..repeats).try_for_each(|_| queue(place))?;
                *least = (stream.record()?.elapsed_since(&start)? / repeats).min(*least);
                best = best.min(*least);
            }
        }
    }
    let describe = |place: usize| format!("{} ({:.1?})", entrants[place], least_times[place]);
    (0..entrants.len()).for_each(|place| note!(debug, "timed {}", describe(place)));
    let winner = least_times.iter().position(|&time| is_within(time, TIE, best));
    Ok(winner.inspect(|&winner| {
        let (won, favoured) = (describe(winner), describe(0));
        note!(info, "the best of {} is {won}, and the first choice was {favoured}", entrants.len());
    }))
}

fn is_within(time: Duration, factor: f64, best: Duration) -> bool {
    time.as_secs_f64() <= factor * best.as_secs_f64()
}
