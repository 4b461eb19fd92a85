//! Raw bindings to AMD's MIOpen, loaded at run time.
//!
//! Nothing is linked, so building needs no ROCm, and one binary works with MIOpen 2 and 3.
//!
//! ```
//! match miopen_sys::Api::system() {
//!     Ok(miopen) => {
//!         let [mut major, mut minor, mut patch] = [0; 3];
//!         // SAFETY: all three outlive the call.
//!         let _ = unsafe { miopen.miopenGetVersion(&mut major, &mut minor, &mut patch) };
//!         println!("MIOpen {major}.{minor}.{patch}");
//!     }
//!     Err(error) => println!("{error}"),
//! }
//! ```
//!
//! The declarations are all the types and functions in `miopen.h` of MIOpen 3.5 (ROCm 7.2). An item
//! says so if AMD marks it as beta, or if ROCm 6.4 lacks it or declares it differently. No note
//! covers an older release: [`Api::has`] tells whether a function is there, and some beta
//! enumerators had other values in ROCm 6.1 and 6.2. C enums are integer newtypes.

mod error;
mod loader;
mod table;

#[allow(missing_docs, nonstandard_style, clippy::all, clippy::undocumented_unsafe_blocks)]
mod generated {
    use hip_sys::{functions, hipStream_t};

    use crate::Api;

    include!("generated/types.rs");
    include!("generated/functions.rs");
}

pub use error::{LoadError, LoadErrorKind};
pub use generated::*;
pub use hip_sys;
pub use table::Api;
