use crate::failure::{Outcome, require};

/// Where a call leaves a result.
pub(super) struct Out<T>(*mut T);

impl<T> Out<T> {
    /// # Safety
    /// `pointer` is null, or stays valid for a write while the result lives.
    pub(super) unsafe fn new(pointer: *mut T) -> Self {
        Self(pointer)
    }

    /// Makes the value only if it can be delivered, so that nothing leaks.
    pub(super) fn fill(self, value: impl FnOnce() -> Outcome<T>) -> Outcome {
        require!(!self.0.is_null(), hipErrorInvalidValue, "the pointer for the result is null");
        let value = value()?;
        // SAFETY: it is not null, so `new`'s caller vouched for it.
        unsafe { self.0.write(value) };
        Ok(())
    }
}
