//! What a check works with: a stream, and a record of its cases and timings.

use std::fmt::Display;
use std::time::Duration;

use anyhow::Result;
use hip_nn_reference::Comparison;
use hip_rs::Stream;
use indicatif::ProgressBar;

use super::report::{Estimate, Outcome, Status, Timing};
use super::subject::{Evidence, Subject};
use crate::output::escaped;

const TIMED_RUNS: usize = 9;

/// A named group of cases. A wrong result is recorded and the check goes on; an `Err` ends it.
#[derive(Clone, Copy)]
pub struct Check {
    pub name: &'static str,
    pub run: fn(&mut Session) -> Result<()>,
}

pub struct Session {
    stream: Stream,
    evidence: Evidence,
    progress: ProgressBar,
    outcome: Outcome,
}

impl Check {
    pub fn run_on(&self, subject: &Subject, progress: &ProgressBar) -> Outcome {
        let mut outcome = Outcome::unfinished(self.name);
        let ended = subject.device.create_stream().map_err(Into::into).and_then(|stream| {
            let (evidence, progress) = (subject.evidence, progress.clone());
            let mut session =
                Session { stream, evidence, progress, outcome: Outcome::unfinished(self.name) };
            let ended = (self.run)(&mut session).and_then(|()| Ok(session.stream.synchronize()?));
            outcome = session.outcome;
            ended
        });
        outcome.failures.extend(ended.err().map(|error| format!("{error:#}")));
        if outcome.cases == 0 && outcome.failures.is_empty() {
            outcome.failures.push("it compared nothing".into());
        }
        outcome.result = if outcome.failures.is_empty() { Status::Passed } else { Status::Failed };
        outcome
    }
}

impl Session {
    pub fn stream(&self) -> Stream {
        self.stream.clone()
    }

    /// Records one case, and how it differs from what was expected, if it does.
    pub fn record(&mut self, case: impl Display, mismatch: Option<impl Display>) {
        self.progress.set_message(escaped(format_args!("{}: {case}", self.outcome.name)));
        self.outcome.cases += 1;
        self.outcome.failures.extend(mismatch.map(|mismatch| format!("{case}: {mismatch}")));
    }

    /// Records a comparison with the CPU reference.
    pub fn judge(&mut self, case: impl Display, comparison: Comparison) {
        let is_wrong = comparison.wrong > 0 || comparison.checked == 0;
        self.record(case, is_wrong.then_some(comparison));
    }

    /// The size of problem to time: `full` on a card, and `token` on the HSA stand-in, where the
    /// timing code runs only to be tested. The simulator times nothing.
    pub fn size_to_time<T>(&self, full: T, token: T) -> Option<T> {
        match self.evidence {
            Evidence::Card => Some(full),
            Evidence::StandIn => Some(token),
            Evidence::Simulator => None,
        }
    }

    /// Times the work that `queue` puts on the stream: the median of several runs, after one more.
    /// `queue_on` puts the same work on a simulated card, for the estimate.
    pub fn time(
        &mut self,
        kernel: impl Display,
        problem: impl Display,
        operations: usize,
        mut queue: impl FnMut() -> Result<()>,
        queue_on: impl FnOnce(&Stream) -> Result<()>,
    ) -> Result<()> {
        let is_card = self.evidence == Evidence::Card;
        queue()?;
        // All are queued before any is read, so that the GPU never waits for the host.
        let mut events = vec![self.stream.record()?];
        for _ in 0..if is_card { TIMED_RUNS } else { 1 } {
            queue()?;
            events.push(self.stream.record()?);
        }
        let times = events.windows(2).map(|pair| pair[1].elapsed_since(&pair[0]));
        let mut times: Vec<Duration> = times.collect::<Result<_, _>>()?;
        times.sort();
        let nanoseconds = times[times.len() / 2].as_nanos().max(1) as f64;
        let estimate = self.estimate(queue_on)?;
        if is_card {
            self.outcome.timings.push(Timing {
                kernel: kernel.to_string(),
                problem: problem.to_string(),
                microseconds: nanoseconds / 1000.0,
                gigaflops: (operations as f64 / nanoseconds * 10.0).round() / 10.0,
                estimate,
            });
        }
        Ok(())
    }

    fn estimate(&self, queue_on: impl FnOnce(&Stream) -> Result<()>) -> Result<Option<Estimate>> {
        let processor = self.stream.device().target().processor();
        let Ok(device) = hip_sim::Options::new().estimate_only().device(&processor) else {
            return Ok(None);
        };
        let stream = device.create_stream()?;
        queue_on(&stream)?;
        let time: Duration =
            hip_sim::take_reports(&device)?.iter().map(hip_sim::Report::estimated_time).sum();
        Ok(Some(Estimate { card: device.name().into(), microseconds: 1e6 * time.as_secs_f64() }))
    }
}
