//! The MIOpen handles that the plans of one stream share.

use std::sync::{Arc, Mutex, Weak};

use hip_rs::Stream;
use miopen_rs::{Handle, Result};

use crate::Provider;
use crate::tuning::lock;

/// A thread takes a handle out while it uses it, so that no lock is held while MIOpen searches and
/// logs. There is one handle, unless threads have needed several at once.
pub(super) struct Handles {
    idle: Mutex<Vec<Handle>>,
    stream: Stream,
    /// A handle remembers a compiled solution without noting whether it may use atomics. So the
    /// plans that must repeat their results share none with those that need not.
    provider: Provider,
}

impl Handles {
    pub(super) fn of(stream: &Stream, provider: Provider) -> Arc<Self> {
        static ALL: Mutex<Vec<Weak<Handles>>> = Mutex::new(Vec::new());
        let mut all = lock(&ALL);
        all.retain(|handles| handles.strong_count() > 0);
        let is_wanted = |each: &Arc<Self>| each.stream == *stream && each.provider == provider;
        all.iter().filter_map(Weak::upgrade).find(is_wanted).unwrap_or_else(|| {
            let new = Arc::new(Self { idle: Mutex::default(), stream: stream.clone(), provider });
            all.push(Arc::downgrade(&new));
            new
        })
    }

    /// Runs `work` with a handle, whose limit for new plans is `workspace_limit` if that is given.
    pub(super) fn with<R>(
        &self,
        workspace_limit: Option<usize>,
        work: impl FnOnce(&mut Handle) -> Result<R>,
    ) -> Result<R> {
        let idle = lock(&self.idle).pop();
        let mut handle = idle.map_or_else(|| Handle::new(&self.stream), Ok)?;
        let usual_limit = handle.workspace_limit();
        handle.set_workspace_limit(workspace_limit.unwrap_or(usual_limit));
        let result = work(&mut handle);
        handle.set_workspace_limit(usual_limit);
        lock(&self.idle).push(handle);
        result
    }

    /// Runs `work` as if the handle were on `stream`, so that waiting for that stream covers it.
    pub(super) fn queue_on(
        &self,
        stream: &Stream,
        work: impl FnOnce(&mut Handle) -> Result<()>,
    ) -> Result<()> {
        if *stream == self.stream {
            return self.with(None, work);
        }
        self.stream.wait(&stream.record()?)?;
        let result = self.with(None, work);
        stream.wait(&self.stream.record()?)?;
        result
    }
}
