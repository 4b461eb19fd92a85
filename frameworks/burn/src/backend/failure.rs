//! Why a tensor has no elements.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use burn_backend::ExecutionError;

use crate::hip_rs;

pub(super) type Outcome<T> = Result<T, Failure>;

/// The first error on the way to a tensor. Every tensor that depends on that step shares it.
#[derive(Clone, Debug)]
pub(super) struct Failure(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    message: String,
    is_reported: AtomicBool,
}

/// Returns a [`Failure`] with this message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::backend::failure::Failure::new(format_args!($($message)+)))
    };
}
pub(super) use refuse;

pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("an operation panicked")
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self(Arc::new(Shared { message: message.to_string(), is_reported: false.into() }))
    }

    /// The error for the program to see.
    pub fn report(self) -> ExecutionError {
        self.0.is_reported.store(true, Relaxed);
        ExecutionError::with_context(&self.0.message)
    }

    pub fn is_reported(&self) -> bool {
        self.0.is_reported.load(Relaxed)
    }
}

impl From<hip_nn::Error> for Failure {
    fn from(error: hip_nn::Error) -> Self {
        Self::new(error)
    }
}

impl From<hip_rs::Error> for Failure {
    fn from(error: hip_rs::Error) -> Self {
        Self::new(error)
    }
}
