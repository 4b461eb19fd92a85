//! Why a simulated HIP call failed.

use hip_sim_isa::{Fault, FaultKind};
use hip_sys::hipError_t;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// A status code, with the explanation that `hipGetErrorString` gives for it.
#[derive(Debug, Clone)]
pub(crate) struct Failure {
    pub(crate) code: hipError_t,
    pub(crate) text: String,
}

impl Failure {
    /// Whether the device is unusable from now on.
    pub(crate) fn is_fatal(&self) -> bool {
        matches!(
            self.code,
            hipError_t::hipErrorIllegalAddress
                | hipError_t::hipErrorLaunchTimeOut
                | hipError_t::hipErrorLaunchFailure
                | hipError_t::hipErrorECCNotCorrectable
                | hipError_t::hipErrorContextIsDestroyed
                | hipError_t::hipErrorAssert
        )
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let code = match fault.kind {
            FaultKind::OutOfBounds | FaultKind::ReadOnly => hipError_t::hipErrorIllegalAddress,
            FaultKind::BudgetExhausted => hipError_t::hipErrorLaunchTimeOut,
            _ => hipError_t::hipErrorLaunchFailure,
        };
        let remedy = match fault.kind {
            FaultKind::BudgetExhausted => "; `hip_sim::Options::instruction_budget` allows more",
            FaultKind::Hazard => "; `hip_sim::Options::check_hazards` turns this check off",
            _ => "",
        };
        Self { code, text: format!("{fault}{remedy}") }
    }
}

/// A [`Failure`] from the name of a status code and a formatted explanation.
macro_rules! failure {
    ($code:ident, $($text:tt)+) => {
        $crate::failure::Failure { code: hip_sys::hipError_t::$code, text: format!($($text)+) }
    };
}
pub(crate) use failure;

/// Returns that [`failure!`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($failure:tt)+) => {
        if !$condition {
            return Err($crate::failure::failure!($($failure)+));
        }
    };
}
pub(crate) use require;
