//! Keeps a device's reports until they are taken.

use std::sync::{Arc, Mutex, PoisonError};

use hip_sim_isa::Processor;

use crate::Report;

/// Clones share the reports, so that each queued launch can add its own.
#[derive(Clone)]
pub(crate) struct Reporter {
    pub(super) processor: Processor,
    /// Whether a launch is reported without being run.
    pub(super) skips_kernels: bool,
    reports: Arc<Mutex<Vec<Report>>>,
}

impl Reporter {
    pub(crate) fn new(processor: Processor, skips_kernels: bool) -> Self {
        Self { processor, skips_kernels, reports: Arc::default() }
    }

    pub(super) fn add(&self, report: Report) {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner).push(report);
    }

    pub(crate) fn take(&self) -> Vec<Report> {
        std::mem::take(&mut self.reports.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
