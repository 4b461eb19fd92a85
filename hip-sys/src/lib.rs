//! Raw bindings to AMD's HIP runtime and to hipRTC, loaded at run time.
//!
//! Nothing is linked, so building needs no ROCm, and one binary works with HIP 5, 6 and 7.
//! [`Api::system`] finds the installed library:
//!
//! ```
//! use hip_sys::{Api, hipError_t};
//!
//! match Api::system() {
//!     Ok(hip) => {
//!         let mut count = 0;
//!         // SAFETY: `count` outlives the call.
//!         let status = unsafe { hip.hipGetDeviceCount(&mut count) };
//!         println!("{} devices", if status == hipError_t::hipSuccess { count } else { 0 });
//!     }
//!     Err(error) => println!("{error}"),
//! }
//! ```
//!
//! [`Api::from_lookup`] takes the functions from anywhere else. The `PFN_` aliases let the
//! compiler check their signatures against the header's:
//!
//! ```
//! use std::ffi::{c_uint, c_void};
//! use hip_sys::{Api, PFN_hipInit, hipError_t};
//!
//! extern "C" fn init(_flags: c_uint) -> hipError_t {
//!     hipError_t::hipSuccess
//! }
//!
//! // SAFETY: the one function has the right signature, and neither call takes a pointer.
//! unsafe {
//!     let hip = Api::from_lookup(|name| match name.to_bytes() {
//!         b"hipInit" => init as PFN_hipInit as *const c_void,
//!         _ => std::ptr::null(),
//!     });
//!     assert_eq!(hip.hipInit(0), hipError_t::hipSuccess);
//!     assert_eq!(hip.hipDeviceSynchronize(), hipError_t::hipErrorNotSupported);
//! }
//! ```
//!
//! # Differences between releases
//!
//! The declarations are those of HIP 7.2, and are compared with the headers of 5.2, 5.7 and 6.4. An
//! item that one of those lacks or declares differently says so, as [`hipMemoryType`] does. An item
//! with no such note has the same binary interface in all four. C enums are integer newtypes, so a
//! value from another release is harmless in itself.
//!
//! The device properties have two layouts, each with its own function. Use
//! [`Api::hipGetDevicePropertiesR0600`] where [`Api::has`] finds it, else
//! [`Api::hipGetDeviceProperties`].

mod comgr;
mod entry_points;
mod loader;
mod macros;
mod table;
mod text;

#[allow(missing_docs, nonstandard_style, clippy::all, clippy::undocumented_unsafe_blocks)]
mod generated {
    include!("generated/types.rs");
    include!("generated/constants.rs");

    pub(crate) mod runtime {
        use super::*;
        use crate::{Api, functions};
        include!("generated/runtime.rs");
    }

    pub(crate) mod rtc {
        use super::*;
        use crate::{RtcApi, functions};
        include!("generated/rtc.rs");
    }
}

pub use generated::rtc::*;
pub use generated::runtime::*;
pub use generated::*;
pub use loader::{LoadError, LoadErrorKind};
pub use macros::*;
pub use table::{Api, RtcApi};

/// What `hip-rs`, `miopen-sys` and `rocm-probe` share with this crate. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::comgr::*;
    pub use crate::entry_points::{EntryPoint, address_in};
    pub use crate::loader::library::{Library, OpenError, file_at};
    pub use crate::loader::names::{LATER_HIPS, NEWEST_KNOWN_HIP, System};
    pub use crate::loader::places::{
        Place, Surroundings, ThisProcess, chosen_folders, chosen_places, is_rocms_folder,
        newest_first, usual_folders, usual_places,
    };
    pub use crate::loader::refusal::{
        EXECUTABLE_STACK_TUNABLE, Reason, Refusal, clearing_executable_stacks,
    };
    pub use crate::loader::{LIBRARY_VARIABLE, load_hip, wheels};
    pub use crate::table::{Absent, Untyped};
    pub use crate::text::{escape, shell_quote};
}
