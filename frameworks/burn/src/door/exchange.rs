//! Where a session leaves a tensor for another session, of this server or of another.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::time::Instant;

use burn_backend::{ExecutionError, TensorData};

use crate::backend::waiting::{self, LONGEST_WAIT};
use crate::backend::{HipTensor, locked};

/// A program numbers its moves between GPUs from 0, so a second program shows itself among the first few.
const WATCHED_NUMBERS: u64 = 4096;

pub type Read = Result<TensorData, ExecutionError>;
type SessionId = u64;

#[derive(Default)]
pub struct Exchange {
    here: Shelf<HipTensor>,
    abroad: Shelf<Read>,
    /// Which session has offered each number, and which has asked for it.
    claims: Mutex<HashMap<(Side, u64), SessionId>>,
    sessions: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Offering,
    Taking,
}

struct Shelf<T> {
    items: Mutex<HashMap<u64, (SessionId, Instant, T)>>,
    has_grown: Condvar,
}

/// One session's dealings. What it has left on offer goes when it does.
pub struct Party<'a> {
    exchange: &'a Exchange,
    id: SessionId,
    is_second_program: bool,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { items: Mutex::default(), has_grown: Condvar::new() }
    }
}

impl<T> Shelf<T> {
    fn put(&self, key: u64, owner: SessionId, item: T) {
        let mut items = locked(&self.items);
        // Nobody will come for these any more.
        items.retain(|_, item| item.1.elapsed() < LONGEST_WAIT);
        items.insert(key, (owner, Instant::now(), item));
        self.has_grown.notify_all();
    }

    fn take(&self, key: u64) -> Option<T> {
        let mut items =
            waiting::until(&self.items, &self.has_grown, |items, _| items.contains_key(&key))?;
        items.remove(&key).map(|item| item.2)
    }

    fn clear(&self, owner: SessionId) {
        locked(&self.items).retain(|_, item| item.0 != owner);
    }
}

impl Exchange {
    pub fn join(&self) -> Party<'_> {
        Party { exchange: self, id: self.sessions.fetch_add(1, Relaxed), is_second_program: false }
    }

    pub fn take_for_another_server(&self, key: u64) -> Option<Read> {
        self.abroad.take(key)
    }
}

impl Party<'_> {
    pub fn offer_abroad(&self, key: u64, tensor: Read) {
        self.exchange.abroad.put(key, self.id, tensor);
    }

    pub fn offer_here(&mut self, number: u64, tensor: HipTensor) {
        self.claim(Side::Offering, number);
        if self.check().is_ok() {
            self.exchange.here.put(number, self.id, tensor);
        }
    }

    pub fn take_here(&mut self, number: u64) -> Result<HipTensor, &'static str> {
        self.claim(Side::Taking, number);
        self.check()?;
        self.exchange.here.take(number).ok_or("a tensor never came from the other GPU")
    }

    /// Fails for good once a move has been refused, since the program's other sessions may have had a wrong tensor.
    pub fn check(&self) -> Result<(), &'static str> {
        match self.is_second_program {
            true => Err(
                "another program moves tensors between this server's GPUs: give each program its own server",
            ),
            false => Ok(()),
        }
    }

    /// Nothing tells which sessions are one program's, so two programs could get each other's tensors.
    fn claim(&mut self, side: Side, number: u64) {
        if number < WATCHED_NUMBERS && !self.is_second_program {
            match locked(&self.exchange.claims).entry((side, number)) {
                Entry::Occupied(_) => self.is_second_program = true,
                Entry::Vacant(free) => _ = free.insert(self.id),
            }
        }
    }
}

impl Drop for Party<'_> {
    fn drop(&mut self) {
        self.exchange.here.clear(self.id);
        self.exchange.abroad.clear(self.id);
        locked(&self.exchange.claims).retain(|_, claimant| *claimant != self.id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::HipDevice;

    #[test]
    fn a_second_program_gets_none_of_the_firsts_tensors_until_that_has_left() {
        let tensor = || HipTensor::failed("any will do", &HipDevice::default());
        let exchange = Exchange::default();
        let [mut source, mut target, mut other_source, mut other_target] =
            [(); 4].map(|()| exchange.join());
        source.offer_here(0, tensor());
        assert!(target.take_here(0).is_ok());
        source.offer_here(1, tensor());
        for number in 0..2 {
            other_source.offer_here(number, tensor());
            assert!(other_target.take_here(number).unwrap_err().contains("another program"));
        }
        assert!(
            target.take_here(1).is_ok() && source.check().is_ok() && other_source.check().is_err()
        );

        drop((source, target));
        let [mut source, mut target] = [(); 2].map(|()| exchange.join());
        source.offer_here(0, tensor());
        assert!(target.take_here(0).is_ok());
    }
}
