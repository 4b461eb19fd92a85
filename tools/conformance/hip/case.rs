//! What a case is, and what can become of it.

use std::fmt;

use anyhow::Result;
use hip_rs::hip_sys::hipError_t;
use hip_rs::hsaco::HipVersion;

use crate::setup::Setup;
use crate::{cases, pitfalls};

pub const PITFALLS: &str = "pitfalls";

pub struct Case {
    pub name: &'static str,
    pub machine: Machine,
    pub body: Body,
    /// Whether it needs a process in which no other case has run.
    pub is_alone: bool,
}

pub enum Body {
    /// Must return `Ok`. Checks on the same machine share a process.
    Check(fn(&Setup) -> Result<()>),
    /// A misuse of HIP's own functions, alone in its process, and what each release does then.
    Probe(fn(&Setup) -> Result<hipError_t>, fn(HipVersion) -> &'static [Outcome]),
}

/// Where a case runs.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Machine {
    /// For the stand-in, and for real releases only. `None` is two GPUs of the group's target.
    pub gpus: Option<&'static str>,
    /// For real releases only.
    pub variable: Option<(&'static str, &'static str)>,
}

impl Case {
    pub fn of_group(group: &str) -> Vec<Case> {
        if group == PITFALLS { pitfalls::all() } else { cases::all() }
    }

    pub fn on(self, gpus: &'static str) -> Case {
        Case { machine: Machine { gpus: Some(gpus), ..self.machine }, ..self }
    }

    pub fn alone(self) -> Case {
        Case { is_alone: true, ..self }
    }

    pub fn with(self, variable: &'static str, value: &'static str) -> Case {
        Case { machine: Machine { variable: Some((variable, value)), ..self.machine }, ..self }
    }
}

/// A case that is named after its function: a check, or with its expected outcomes a probe.
macro_rules! case {
    ($check:ident) => {
        $crate::case::case!(@ $check, $crate::case::Body::Check($check))
    };
    ($probe:ident, $expected:expr) => {
        $crate::case::case!(@ $probe, $crate::case::Body::Probe($probe, $expected))
    };
    (@ $name:ident, $body:expr) => {
        $crate::case::Case { name: stringify!($name), machine: Default::default(), body: $body, is_alone: false }
    };
}
pub(crate) use case;

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// A check held, or HIP reported success.
    Success,
    Status(u32),
    /// The case could not be set up, or its check did not hold.
    Error(String),
    /// HIP passed the work on, and the stand-in ended the process as a card's driver would.
    GpuFault,
    Segfault,
    Abort,
    Hang,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Success => f.write_str("success"),
            Outcome::Status(code) => write!(f, "status {code}"),
            Outcome::Error(message) => f.write_str(message),
            Outcome::GpuFault => f.write_str("a GPU fault"),
            Outcome::Segfault => f.write_str("a segmentation fault"),
            Outcome::Abort => f.write_str("an abort"),
            Outcome::Hang => f.write_str("a hang"),
        }
    }
}
