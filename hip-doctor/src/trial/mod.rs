//! Starts the real HIP in a child process, where a crash or a hang is only something to report.

pub mod child;
mod supervisor;

use std::time::Duration;

use hsaco::HipVersion;
use serde::{Deserialize, Serialize};

use crate::output::optional_text;
pub use supervisor::run;

/// The hidden subcommand that the child runs.
pub const SUBCOMMAND: &str = "start-runtime";
/// Starts each of the child's own lines, since HIP may write to standard output too.
const MARK: &str = "hip-doctor-event ";

/// What the child tells its parent, a line each.
#[derive(Serialize, Deserialize)]
enum Event {
    /// What it is about to do, worded to follow "while".
    Step(String),
    Loaded {
        path: String,
    },
    Started {
        major: u32,
        minor: u32,
    },
    Device(TriedDevice),
    FirstStream {
        milliseconds: f64,
    },
    Best(usize),
    Failed(String),
    Done,
}

/// A device that HIP counts.
#[derive(Clone, Serialize, Deserialize)]
pub struct TriedDevice {
    pub index: usize,
    /// These three are `None` if it cannot be opened.
    pub name: Option<String>,
    pub target: Option<String>,
    pub pci_address: Option<String>,
    pub integrated: bool,
    /// Why no stream can be made on it.
    pub error: Option<String>,
}

#[derive(Default, Serialize)]
pub struct Trial {
    pub library: Option<String>,
    #[serde(serialize_with = "optional_text")]
    pub version: Option<HipVersion>,
    /// For `hipInit` and the first stream, once the library is loaded.
    pub start_milliseconds: Option<f64>,
    pub devices: Vec<TriedDevice>,
    /// The index of the device that `Runtime::best_device` gives.
    pub best_device: Option<usize>,
    #[serde(skip)]
    pub trouble: Option<Trouble>,
    /// The last lines of the child's standard error.
    pub messages: Vec<String>,
}

pub enum Trouble {
    /// HIP returned an error.
    Failed(String),
    Crashed {
        step: String,
        status: String,
    },
    Hung {
        step: String,
        limit: Duration,
    },
    /// The child process could not be started.
    NotTried(String),
}
