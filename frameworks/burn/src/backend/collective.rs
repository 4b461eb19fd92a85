//! Sums over the GPUs of one process, for Burn's data-parallel training.
//!
//! Each GPU's thread offers its part without waiting, and waits for the others' only when it needs the sum.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, OnceLock, Weak};
use std::time::Duration;

use burn_backend::distributed::ReduceOperation;
use hip_nn::hip_rs::Stream;
use hip_nn::{Binary, Formula, SharedTensor};

use super::deferred::Deferred;
use super::failure::{Failure, Outcome, refuse};
use super::queue::{Queue, locked};
use super::tensor::Value;
use super::transfer::{self, Portable};
use super::{HipDevice, HipTensor, waiting};

static GROUPS: Mutex<BTreeMap<Vec<HipDevice>, Group>> = Mutex::new(BTreeMap::new());

static REMIND: OnceLock<fn(HipDevice)> = OnceLock::new();

/// Has `remind` called, again and again, with each GPU whose part is late. It must not wait.
pub(crate) fn remind_with(remind: fn(HipDevice)) {
    REMIND.get_or_init(|| remind);
}

struct Group {
    /// Who works on each GPU. Another program's parts must not join these sums.
    members: Vec<Option<Weak<Queue>>>,
    /// The sums that lack a part, earliest first.
    open: VecDeque<Arc<Round>>,
}

struct Round {
    gpus: Vec<HipDevice>,
    parts: Mutex<Vec<Option<Outcome<Portable>>>>,
    has_grown: Condvar,
}

/// One GPU's share in a sum.
pub(super) struct Sum {
    own: SharedTensor,
    round: Arc<Round>,
    how: ReduceOperation,
}

pub(super) fn all_reduce(
    x: HipTensor,
    how: ReduceOperation,
    mut gpus: Vec<HipDevice>,
) -> HipTensor {
    gpus.sort_unstable();
    gpus.dedup();
    let queue = Arc::clone(&x.queue);
    x.then(|_, x| {
        let part = Portable::of(x);
        let round = offer(gpus, &queue, part.clone())?;
        Ok(Value::Deferred(Deferred::Sum(Sum { own: part?.tensor, round, how })))
    })
}

fn offer(gpus: Vec<HipDevice>, queue: &Arc<Queue>, part: Outcome<Portable>) -> Outcome<Arc<Round>> {
    let Ok(own) = gpus.binary_search(&queue.device) else {
        refuse!("an all-reduce must include the GPU of its tensor");
    };
    let (count, mut groups) = (gpus.len(), locked(&GROUPS));
    let new = || Group { members: vec![None; count], open: VecDeque::new() };
    let group = groups.entry(gpus.clone()).or_insert_with(new);
    if group.members.iter().flatten().any(|member| member.strong_count() == 0) {
        group.abandon("a program left in the middle of an all-reduce");
    }
    if !group.members[own]
        .get_or_insert_with(|| Arc::downgrade(queue))
        .ptr_eq(&Arc::downgrade(queue))
    {
        refuse!(
            "another program sums over these GPUs: give each program its own, or its own server"
        );
    }
    let waiting = group.open.iter().find(|round| locked(&round.parts)[own].is_none()).cloned();
    let round = waiting.unwrap_or_else(|| {
        let round = Round { gpus, parts: Mutex::new(vec![None; count]), has_grown: Condvar::new() };
        Arc::clone(group.open.push_back_mut(Arc::new(round)))
    });
    locked(&round.parts)[own] = Some(part);
    round.has_grown.notify_all();
    group.open.retain(|round| locked(&round.parts).iter().any(Option::is_none));
    Ok(round)
}

impl Group {
    fn abandon(&mut self, reason: &str) {
        self.members.fill(None);
        for round in self.open.drain(..) {
            for part in locked(&round.parts).iter_mut() {
                part.get_or_insert_with(|| Err(Failure::new(reason)));
            }
            round.has_grown.notify_all();
        }
    }
}

impl Sum {
    pub fn own(&self) -> &SharedTensor {
        &self.own
    }

    /// Every GPU adds in the same order, so that copies of a model stay the same to the last bit.
    pub fn run(self, stream: &Stream) -> Outcome<SharedTensor> {
        let parts = self.round.wait()?;
        let count = parts.len();
        if let Some(other) = parts.iter().find(|part| part.tensor.shape() != self.own.shape()) {
            let (own, other) = (self.own.shape(), other.tensor.shape());
            refuse!("an all-reduce was given {own:?} on one GPU, and {other:?} on another");
        }
        let mut terms =
            parts.into_iter().map(|part| transfer::fetch(stream, part).map(Formula::from));
        let mut sum = terms.next().expect("a sum has its own part")?;
        for term in terms {
            sum = sum.binary(stream, Binary::Add, term?)?;
        }
        if self.how == ReduceOperation::Mean {
            sum = sum.binary_scalar(stream, Binary::Div, count)?;
        }
        Ok(sum.evaluate(stream)?)
    }
}

impl Round {
    fn wait(&self) -> Outcome<Vec<Portable>> {
        let is_whole = |parts: &Vec<Option<_>>, waited: Duration| {
            let late = || self.gpus.iter().zip(parts).filter(|(_, part)| part.is_none());
            if let Some(remind) = REMIND.get().filter(|_| waited >= Duration::from_millis(1)) {
                late().for_each(|(&gpu, _)| remind(gpu));
            }
            late().next().is_none()
        };
        let Some(parts) = waiting::until(&self.parts, &self.has_grown, is_whole) else {
            refuse!("a GPU never gave its part of an all-reduce");
        };
        parts.iter().flatten().cloned().collect()
    }
}
