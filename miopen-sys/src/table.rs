use hip_sys::internal::Absent;

use crate::{LoadError, miopenStatus_t};

impl Absent for miopenStatus_t {
    fn absent() -> Self {
        miopenStatus_t::miopenStatusNotImplemented
    }
}

hip_sys::table! {
    /// MIOpen's functions, as methods with their C names.
    ///
    /// Each method is as unsafe as the C function. One that the library lacks returns
    /// `miopenStatusNotImplemented`.
    Api
}
