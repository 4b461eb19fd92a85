//! Whether [`Provider::Auto`](crate::Provider::Auto) gives one direction of a convolution to MIOpen.
//!
//! Our best kernel is chosen first, and has its own entry in the tuning cache. Its contest with
//! MIOpen's solutions has a second entry, which tells without loading MIOpen whether that won.

use std::fmt;

use hip_rs::internal::{Slot, note, search_alone};
use hip_rs::{DeviceBuffer, Stream};
use miopen_rs::internal::Plan;
use miopen_rs::{Handle, Library};

use super::{Pass, Task};
use crate::conv::sums::ConvSums;
use crate::error::Failure;
use crate::tuning::search::{self, Field, Outcome};
use crate::tuning::{self, Rounding, Run, Sums};
use crate::{ChosenBy, Float, Tuning};

const DEFAULT: &str = "it is the default, and MIOpen competes only in tuning";
const UNBEATEN: &str = "tuning found no solution of MIOpen's that is both right and faster";

pub(in crate::conv) enum Verdict<T> {
    /// With the reason, for people to read.
    Ours(String),
    Miopen(Pass<T>, ChosenBy),
}

/// One direction of a convolution, with our best kernel for it.
pub(in crate::conv) struct Contest<'a, R> {
    pub stream: &'a Stream,
    pub sums: &'a ConvSums,
    pub ours: R,
    /// The limit that our kernels keep to.
    pub workspace_limit: usize,
}

impl<R> Contest<'_, R> {
    /// No failure of MIOpen's is an error, since our kernel can run instead.
    pub(in crate::conv) fn decide<T: Float>(&self) -> Result<Verdict<T>, Failure>
    where
        R: Run<T>,
    {
        let tuning = self.sums.conv.tuning.resolve()?;
        if tuning == Tuning::Off || self.sums.lengths().contains(&0) {
            return Ok(Verdict::Ours(DEFAULT.into()));
        }
        let problem = format!("{}, against MIOpen", tuning::problem::<T>(self.sums));
        let slot = tuning::slot(self.stream.device(), &problem);
        let stored = slot.load().and_then(Record::parse);
        let has_won = stored.as_ref().is_some_and(|record| record.solution.is_some());
        if tuning == Tuning::Cached && !has_won {
            return Ok(Verdict::Ours(if stored.is_some() { UNBEATEN } else { DEFAULT }.into()));
        }

        let mut objection = None;
        if let Some(record) = &stored {
            match self.obey(record) {
                Ok(verdict) => return Ok(verdict),
                Err(error) if has_won => {
                    note!(warn, "ignoring the stored winner of {problem}: {error}");
                    objection = Some(error);
                }
                Err(_) => {}
            }
        }
        let error = match objection.filter(|_| tuning != Tuning::On) {
            Some(error) => error,
            None => match self.hold(&problem, &slot, stored) {
                Err(Failure::Miopen(error)) => error,
                outcome => return outcome,
            },
        };
        Ok(Verdict::Ours(format!("MIOpen was passed over: {error}")))
    }

    /// Fails if `record` was made with another MIOpen than today's, or its winner no longer runs.
    fn obey<T: Float>(&self, record: &Record) -> miopen_rs::Result<Verdict<T>> {
        let library = self.library()?;
        if record.library != library {
            let why = format!("tuning was done with {}, and this is {library}", record.library);
            return Err(miopen_rs::Error::unsupported(why));
        }
        let Some(id) = record.solution else { return Ok(Verdict::Ours(UNBEATEN.into())) };
        let task = self.task()?;
        Ok(Verdict::Miopen(task.try_out(task.plan_plain(id)?)?, ChosenBy::Cache))
    }

    /// Holds the contest, and stores its record in place of `earlier`.
    fn hold<T: Float>(
        &self,
        problem: &str,
        slot: &Slot,
        earlier: Option<Record>,
    ) -> Result<Verdict<T>, Failure>
    where
        R: Run<T>,
    {
        let (library, task) = (self.library()?, self.task()?);
        let ids = task.plain_solutions()?;
        if !ids.is_empty() {
            note!(info, "tuning {problem} on {}", self.stream.device());
        }
        let record = search_alone(|| -> Result<_, Failure> {
            let meanwhile = slot.found_in_this_process().and_then(Record::parse);
            if meanwhile.is_some() && meanwhile != earlier {
                return Ok(meanwhile);
            }
            let Outcome::Winner(place) = self.search(&task, &ids)? else { return Ok(None) };
            let record = Record { solution: place.checked_sub(1).map(|at| ids[at]), library };
            slot.store(&record.to_string());
            Ok(Some(record))
        });
        // A loser may have needed more workspace than the winner.
        task.handles.with(None, Handle::release_workspace)?;
        self.stream.device().trim()?;
        Ok(match record?.map(|record| record.solution) {
            None => Verdict::Ours("MIOpen was passed over: there is no room to tune".into()),
            Some(None) => Verdict::Ours(UNBEATEN.into()),
            Some(Some(id)) => Verdict::Miopen(task.plan_plain(id)?, ChosenBy::Tuning),
        })
    }

    /// Our kernel has the place 0, and the solutions `ids` follow.
    fn search<T: Float>(&self, task: &Task<'_, T>, ids: &[u64]) -> Result<Outcome, Failure>
    where
        R: Run<T>,
    {
        if ids.is_empty() {
            return Ok(Outcome::Winner(0));
        }
        let rivals = ids.iter().map(|id| format!("MIOpen's solution {id}"));
        let names = Vec::from_iter(["our kernel".to_owned()].into_iter().chain(rivals));
        let prepare = |place: usize| {
            let rival = place.checked_sub(1).map(|at| task.plan_plain(ids[at])).transpose()?;
            let run =
                move |operands: [&DeviceBuffer<T>; 2], result: &mut DeviceBuffer<T>| match &rival {
                    Some(rival) => Ok(rival.run(self.stream, operands, None, result)?),
                    None => self.ours.queue(operands, result),
                };
            Ok(Rounding(run, place == 0 && self.ours.rounds()))
        };
        search::run(self.stream, self.sums, (Field::OursAgainstMiopen, &names), prepare)
    }

    /// Loads MIOpen, and gives its identity.
    fn library(&self) -> miopen_rs::Result<String> {
        let device = self.stream.device();
        Ok(Library::for_device(device)?.identity(device))
    }

    fn task<T: Float>(&self) -> miopen_rs::Result<Task<'_, T>> {
        Task::new(self.stream, self.sums, Some(self.workspace_limit))
    }
}

impl<T: Float> Task<'_, T> {
    fn plain_solutions(&self) -> miopen_rs::Result<Vec<u64>> {
        self.handles.with(self.workspace_limit, |handle| {
            Plan::plain_solutions(handle, &self.conv, self.sums.direction)
        })
    }

    fn plan_plain(&self, id: u64) -> miopen_rs::Result<Pass<T>> {
        self.plan(|handle| Plan::with_plain_solution(handle, &self.conv, self.sums.direction, id))
    }
}

/// How a contest ended. Its text is part of the tuning cache's format.
#[derive(PartialEq)]
struct Record {
    /// The id of the solution that won, if any did.
    solution: Option<u64>,
    /// The identity of the MIOpen that took part.
    library: String,
}

impl Record {
    fn parse(text: String) -> Option<Self> {
        let (winner, library) = text.split_once(" of ")?;
        let solution = match winner {
            "no solution" => None,
            _ => Some(winner.strip_prefix("solution ")?.parse().ok()?),
        };
        Some(Self { solution, library: library.into() })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.solution {
            Some(id) => write!(f, "solution {id} of {}", self.library),
            None => write!(f, "no solution of {}", self.library),
        }
    }
}
