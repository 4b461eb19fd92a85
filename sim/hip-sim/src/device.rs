//! A simulated card, which works until something faults on it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use crate::card::Card;
use crate::failure::{Failure, Outcome, failure};
use crate::gpu::{Checks, Gpu, Reporter};

pub(crate) struct Device {
    pub(crate) card: Card,
    /// After a fatal failure, that failure.
    gpu: Mutex<Outcome<Gpu>>,
}

impl Device {
    pub(crate) fn new(
        card: Card,
        seed: Option<u64>,
        checks: Checks,
        reporter: Option<Reporter>,
    ) -> Self {
        Self { card, gpu: Mutex::new(Ok(Gpu::new(card, seed, checks, reporter))) }
    }

    /// Runs one HIP call. A fault or a panic in it loses the GPU, and frees all that it held.
    pub(crate) fn call(&self, body: impl FnOnce(&mut Gpu) -> Outcome) -> Outcome {
        let mut state = self.gpu.lock().unwrap_or_else(PoisonError::into_inner);
        let gpu = state.as_mut().map_err(|failure| Failure::clone(failure))?;
        let outcome = catch_unwind(AssertUnwindSafe(|| body(gpu))).unwrap_or_else(|panic| {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let text = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Err(failure!(hipErrorLaunchFailure, "the simulator has a bug and panicked: {text}"))
        });
        if let Err(failure) = &outcome
            && failure.is_fatal()
        {
            *state = Err(failure.clone());
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_lasting_failure() {
        let device = Device::new(Card::find("gfx803").unwrap(), None, Checks::default(), None);
        let first = device.call(|_| panic!("on purpose")).unwrap_err();
        assert!(first.text.ends_with("panicked: on purpose"), "{first:?}");
        let later = device.call(Gpu::synchronize).unwrap_err();
        assert_eq!((later.code, later.text), (first.code, first.text));
    }
}
