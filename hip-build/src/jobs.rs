//! Runs jobs in parallel, within Cargo's limit for the whole build.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock, mpsc};
use std::thread;

use jobserver::Client;

static CARGO: LazyLock<Option<Client>> = LazyLock::new(|| {
    // SAFETY: Cargo keeps the descriptors that it names open for the whole build script, and the
    // client checks that they are pipes.
    unsafe { Client::from_env_ext(true) }.client.ok()
});

pub(crate) fn map<J: Sync, R: Send + Sync>(jobs: &[J], run: impl Fn(&J) -> R + Sync) -> Vec<R> {
    map_within(CARGO.clone(), jobs, run)
}

/// One worker runs on the token that this process holds already. Each further token starts another.
fn map_within<J: Sync, R: Send + Sync>(
    limit: Option<Client>,
    jobs: &[J],
    run: impl Fn(&J) -> R + Sync,
) -> Vec<R> {
    let results = Vec::from_iter(jobs.iter().map(|_| OnceLock::new()));
    let next = AtomicUsize::new(0);
    let work = || {
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < jobs.len());
        for index in std::iter::from_fn(claim) {
            results[index].get_or_init(|| run(&jobs[index]));
        }
    };
    thread::scope(|scope| {
        let (sender, tokens) = mpsc::channel();
        let helper = limit
            .and_then(|limit| limit.into_helper_thread(move |token| _ = sender.send(token)).ok());
        if let Some(helper) = &helper {
            jobs.iter().skip(1).for_each(|_| helper.request_token());
        }
        scope.spawn(|| {
            for token in tokens.into_iter().flatten() {
                scope.spawn(|| {
                    work();
                    drop(token);
                });
            }
        });
        work();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::time::Duration;

    use super::*;

    #[test]
    fn as_many_jobs_run_at_once_as_there_are_tokens() {
        for spare in [0, 2] {
            let limit = Client::new(spare).unwrap();
            let (running, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
            let together = Barrier::new(spare + 1);
            let doubled = map_within(Some(limit.clone()), &[1, 2, 3, 4, 5, 6], |job| {
                most.fetch_max(running.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
                together.wait();
                thread::sleep(Duration::from_millis(10));
                running.fetch_sub(1, Ordering::SeqCst);
                job * 2
            });
            assert_eq!(doubled, [2, 4, 6, 8, 10, 12]);
            assert_eq!(most.into_inner(), spare + 1);
            assert_eq!(limit.available().unwrap(), spare);
        }
    }
}
