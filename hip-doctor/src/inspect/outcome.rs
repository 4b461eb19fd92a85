//! What becomes of some GPU code on one GPU.

use serde::Serialize;

/// From best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    /// It meets every condition of the loader.
    #[default]
    Runs,
    /// That depends on something that files do not tell.
    Unknown,
    Fails,
}

/// An answer and, unless the code runs, its reason with a fix.
#[derive(Clone, Default)]
pub struct Outcome {
    pub answer: Answer,
    pub reason: Option<String>,
}

impl Outcome {
    pub const RUNS: Self = Self { answer: Answer::Runs, reason: None };

    pub fn unknown(reason: impl ToString) -> Self {
        Self { answer: Answer::Unknown, reason: Some(reason.to_string()) }
    }

    pub fn fails(reason: impl ToString) -> Self {
        Self { answer: Answer::Fails, reason: Some(reason.to_string()) }
    }

    /// A file that is newer than this program may be one that HIP reads.
    pub fn of_unreadable(cause: &hsaco::Error) -> Self {
        if cause.is_newer() { Self::unknown(cause) } else { Self::fails(cause) }
    }

    /// The worse of the two, or this one if they are equally bad.
    pub fn and(self, other: Self) -> Self {
        if other.answer > self.answer { other } else { self }
    }
}
