//! Keeps a device's reports until they are taken.

use std::sync::{Arc, Mutex, PoisonError};

use hip_sim_isa::Processor;

use crate::Report;

/// How much of a launch runs, for its report.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Extent {
    #[default]
    Whole,
    /// The workgroups that an estimate needs.
    Sample,
    Nothing,
}

/// Clones share the reports, so that each queued launch can add its own.
#[derive(Clone)]
pub(crate) struct Reporter {
    pub(super) processor: Processor,
    pub(super) extent: Extent,
    reports: Arc<Mutex<Vec<Report>>>,
}

impl Reporter {
    pub(crate) fn new(processor: Processor, extent: Extent) -> Self {
        Self { processor, extent, reports: Arc::default() }
    }

    pub(super) fn add(&self, report: Report) {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner).push(report);
    }

    pub(crate) fn take(&self) -> Vec<Report> {
        std::mem::take(&mut self.reports.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
