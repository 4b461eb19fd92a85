use std::fmt;

use crate::escape;

/// How much a finding matters. The worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// No GPU can be used, or using one would do harm.
    Error,
    /// Something is lost or at risk, such as a second GPU or MIOpen.
    Warning,
    /// Nothing needs to be done.
    Note,
}

impl Severity {
    /// `error`, `warning` or `note`.
    pub fn as_str(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// One cause and its fix. Each text is one line, and is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// One of [`codes`](crate::codes). Unlike the wording, it is stable.
    pub code: &'static str,
    /// How much it matters on this machine.
    pub severity: Severity,
    /// What was found, and what follows from it.
    pub summary: String,
    /// What to do. Commands are between backticks.
    pub fix: String,
}

impl Finding {
    /// Escapes both texts. Words in a command still need [`shell_quote`](crate::shell_quote).
    pub fn new(
        code: &'static str,
        severity: Severity,
        summary: impl AsRef<str>,
        fix: impl AsRef<str>,
    ) -> Finding {
        Finding { code, severity, summary: escape(summary.as_ref()), fix: escape(fix.as_ref()) }
    }
}

/// As in `your user is not in the group render, ...; run ...`.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.summary, self.fix)
    }
}
