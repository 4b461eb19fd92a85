//! Says what is wrong with an argument.

use std::fmt;

use crate::{Error, ErrorKind, Function};

/// Apart from the `Launch`, which stays in registers only if no call is given its address.
pub(super) struct Refusal<'a> {
    pub(super) function: &'a Function,
    /// Of a parameter that the function has.
    pub(super) index: usize,
    /// The launch's first mistake, which is the one to report.
    pub(super) first: &'a mut Option<Error>,
}

impl Refusal<'_> {
    #[cold]
    pub(super) fn mismatch(self, given: fmt::Arguments) {
        let wanted = self.function.parameters()[self.index].kind;
        let reason = format_args!(": the kernel takes {wanted}, but was given {given}");
        self.record(ErrorKind::InvalidLaunch, reason);
    }

    #[cold]
    pub(super) fn record(self, kind: ErrorKind, reason: fmt::Arguments) {
        let parameters = self.function.parameters();
        let (position, count) = (self.index + 1, parameters.len());
        let name = parameters[self.index].name.as_ref();
        let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
        let message = format_args!("argument {position} of {count}{name}{reason}");
        self.first.get_or_insert_with(|| Error::new(kind, message));
    }
}
