//! Shows that a slow step is going on, and what the libraries log during it.

use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use log::{LevelFilter, Log, Metadata, Record};

use crate::say_aside;

/// It is drawn only on a terminal.
static SPINNER: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{spinner} {elapsed}").expect("the template is valid");
    ProgressBar::new_spinner().with_style(style)
});

struct Announcer;

impl Log for Announcer {
    fn enabled(&self, metadata: &Metadata) -> bool {
        ["miopen_rs", "hip_nn::", "hip_rs::"].iter().any(|name| metadata.target().starts_with(name))
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            SPINNER.suspend(|| say_aside(record.args()));
            SPINNER.enable_steady_tick(Duration::from_millis(100));
        }
    }

    fn flush(&self) {}
}

/// Runs `work`. A search or a compilation that is announced meanwhile is shown with its time.
pub fn with_progress<R>(work: impl FnOnce() -> R) -> R {
    if log::set_logger(&Announcer).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
    let result = work();
    SPINNER.finish_and_clear();
    result
}
