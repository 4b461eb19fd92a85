//! The plans that one device has made, for products and convolutions alike.
//!
//! A plan holds its device, so the device cannot hold the plans: its streams do, together.

use std::any::Any;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use hip_kernels::{ElementType, Shape, gemm};
use hip_rs::Stream;
use hip_rs::internal::shared_by_streams;

use crate::Tuning;
use crate::conv::ConvSums;
use crate::error::Failure;
use crate::tuning::lock;

const MOST_PLANS: usize = 4096;
/// Of device memory, in all the plans' tables.
const MOST_BYTES: usize = 8 << 20;

/// How many plans this process has made with tuning on. Each may have stored a winner for others.
static SEARCHES: AtomicU64 = AtomicU64::new(0);

/// All that a plan depends on, but the device and the tuning.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Task {
    /// With the operands' shapes, since each pair has its own entry in the tuning cache.
    Product(gemm::Problem, [Shape; 2]),
    Convolution(ConvSums, ElementType),
}

pub(crate) trait Plan: Any + Send + Sync {
    /// The device memory that it holds. `None` if it holds a stream, which would then never be dropped.
    fn held_bytes(&self) -> Option<usize>;

    /// Whether a search that has led to it need not be tried again.
    fn settles_search(&self) -> bool {
        true
    }
}

/// The plan for `task`, and whether it was made now. One that was made without a search is made again
/// when `tuning` asks for one, or after a search for any other.
pub(crate) fn find_or_make<P: Plan>(
    stream: &Stream,
    task: Task,
    tuning: Tuning,
    make: impl FnOnce() -> Result<P, Failure>,
) -> Result<(Arc<P>, bool), Failure> {
    let (plans, tuning) = (shared_by_streams::<Mutex<Plans>>(stream), tuning.resolve()?);
    let (key, searches) = ((task, tuning == Tuning::Off), SEARCHES.load(Ordering::Acquire));
    let is_current = |entry: &Entry| match tuning {
        Tuning::Off => true,
        Tuning::On => entry.is_searched,
        _ => entry.is_searched || entry.searches == searches,
    };
    if let Some(plan) = lock(plans).find(&key, is_current).and_then(|plan| plan.downcast().ok()) {
        return Ok((plan, false));
    }
    // Not under the lock: planning may search for seconds, and logs.
    let made = stream.outside_capture(make);
    SEARCHES.fetch_add((tuning == Tuning::On).into(), Ordering::Release);
    let plan = Arc::new(made?);
    let is_searched = tuning == Tuning::On && plan.settles_search();
    let entry = |bytes| Entry { plan: plan.clone(), bytes, is_searched, searches, last_use: 0 };
    let evicted = lock(plans).replace(key, plan.held_bytes().map(entry));
    drop(evicted);
    Ok((plan, true))
}

/// With whether the tuning cache is ignored.
type Key = (Task, bool);

struct Entry {
    plan: Arc<dyn Any + Send + Sync>,
    bytes: usize,
    is_searched: bool,
    /// [`SEARCHES`] when it was made.
    searches: u64,
    last_use: u64,
}

#[derive(Default)]
struct Plans {
    entries: HashMap<Key, Entry>,
    bytes: usize,
    uses: u64,
}

impl Plans {
    fn find(
        &mut self,
        key: &Key,
        is_current: impl Fn(&Entry) -> bool,
    ) -> Option<Arc<dyn Any + Send + Sync>> {
        let entry = self.entries.get_mut(key).filter(|entry| is_current(entry))?;
        self.uses += 1;
        entry.last_use = self.uses;
        Some(Arc::clone(&entry.plan))
    }

    /// Gives what it has evicted, to be dropped outside the lock.
    fn replace(&mut self, key: Key, entry: Option<Entry>) -> Vec<Entry> {
        // Another thread's search has ended meanwhile.
        if entry.as_ref().is_some_and(|entry| !entry.is_searched)
            && self.find(&key, |known| known.is_searched).is_some()
        {
            return Vec::new();
        }
        let mut evicted = Vec::from_iter(self.remove(&key));
        if let Some(entry) = entry.filter(|entry| entry.bytes <= MOST_BYTES) {
            (self.bytes, self.uses) = (self.bytes + entry.bytes, self.uses + 1);
            self.entries.insert(key, Entry { last_use: self.uses, ..entry });
        }
        while self.entries.len() > MOST_PLANS || self.bytes > MOST_BYTES {
            let oldest = self.entries.iter().min_by_key(|(_, entry)| entry.last_use);
            evicted.extend(oldest.map(|(key, _)| key.clone()).and_then(|key| self.remove(&key)));
        }
        evicted
    }

    fn remove(&mut self, key: &Key) -> Option<Entry> {
        self.entries.remove(key).inspect(|entry| self.bytes -= entry.bytes)
    }
}

#[cfg(test)]
mod tests {
    use hip_kernels::conv::Settings;
    use miopen_rs::internal::Direction;

    use super::*;
    use crate::Provider;
    use crate::conv::Request;

    struct Table(usize);

    impl Plan for Table {
        fn held_bytes(&self) -> Option<usize> {
            Some(self.0)
        }
    }

    /// Whether the plan for task `number` had to be made.
    fn is_made(stream: &Stream, number: usize, tuning: Tuning, bytes: usize) -> bool {
        let settings =
            Settings { stride: [1; 2], padding: [[0; 2]; 2], dilation: [1; 2], groups: 1 };
        let conv = Request {
            settings,
            provider: Provider::Auto,
            tuning: Tuning::Auto,
            workspace_limit: None,
        };
        let shape = [number; 4];
        let sums = ConvSums {
            conv,
            direction: Direction::Forward,
            input: shape,
            weights: shape,
            output: shape,
        };
        let task = Task::Convolution(sums, ElementType::F32);
        find_or_make(stream, task, tuning, || Ok(Table(bytes))).unwrap().1
    }

    fn stream() -> Stream {
        hip_sim::device("gfx803").unwrap().create_stream().unwrap()
    }

    #[test]
    fn the_streams_of_a_device_share_plans_and_a_search_replaces_a_guess() {
        let first = stream();
        let second = first.device().create_stream().unwrap();
        assert!(is_made(&first, 1, Tuning::Off, 0) && !is_made(&second, 1, Tuning::Off, 0));
        assert!(is_made(&first, 1, Tuning::Cached, 0) && is_made(&first, 2, Tuning::Cached, 0));
        assert!(is_made(&first, 1, Tuning::On, 0) && !is_made(&first, 1, Tuning::On, 0));
        assert!(!is_made(&first, 1, Tuning::Cached, 0) && is_made(&first, 2, Tuning::Cached, 0));
        assert!(is_made(&stream(), 1, Tuning::Off, 0));
    }

    #[test]
    fn the_plan_that_was_used_longest_ago_makes_way() {
        for (count, bytes) in [(MOST_PLANS, 0), (4, MOST_BYTES / 4)] {
            let stream = stream();
            let is_made = |number| is_made(&stream, number, Tuning::Off, bytes);
            assert!((0..count).all(is_made) && !is_made(0) && is_made(count));
            assert!(!is_made(0) && !is_made(2) && is_made(1));
        }
    }
}
