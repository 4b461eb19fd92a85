//! The function tables, and the macro that gives them their methods.

use std::ffi::{c_char, c_int};

use crate::{LoadError, hipChannelFormatDesc, hipError_t, hiprtcResult};

/// A function of any signature. Only the generated methods know which.
pub type Untyped = unsafe extern "C" fn();

/// What a function returns when the library lacks it.
pub trait Absent {
    /// The stand-in for its result.
    fn absent() -> Self;
}

impl Absent for hipError_t {
    fn absent() -> Self {
        hipError_t::hipErrorNotSupported
    }
}

impl Absent for hiprtcResult {
    fn absent() -> Self {
        hiprtcResult::HIPRTC_ERROR_INTERNAL_ERROR
    }
}

impl Absent for *const c_char {
    fn absent() -> Self {
        c"not supported".as_ptr()
    }
}

impl Absent for c_int {
    fn absent() -> Self {
        -1
    }
}

impl Absent for hipChannelFormatDesc {
    fn absent() -> Self {
        Self::default()
    }
}

/// Gives a table a method for each function.
#[doc(hidden)]
#[macro_export]
macro_rules! functions {
    (
        impl $table:ident;
        $(
            $(#[$doc:meta])*
            type $alias:ident = fn $name:ident($($arg:ident: $type:ty),* $(,)?) -> $result:ty;
        )*
    ) => {
        enum Index { $($name),* }

        $($(#[$doc])* pub type $alias = unsafe extern "C" fn($($type),*) -> $result;)*

        impl $table {
            /// In the order of `Index`, each with its NUL.
            pub(crate) const NAMES: &[&str] = &[$(concat!(stringify!($name), "\0")),*];

            $(
                $(#[$doc])*
                #[inline]
                pub unsafe fn $name(&self, $($arg: $type),*) -> $result {
                    match self.functions[Index::$name as usize] {
                        // SAFETY: `from_lookup`'s caller vouched for the signature, and this
                        // method's caller for the arguments.
                        Some(function) => unsafe {
                            std::mem::transmute::<$crate::internal::Untyped, $alias>(function)($($arg),*)
                        },
                        None => $crate::internal::Absent::absent(),
                    }
                }
            )*
        }
    };
}

/// Declares a table. The caller has a `LoadError::missing_functions` in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! table {
    ($(#[$doc:meta])* $table:ident) => {
        $(#[$doc])*
        pub struct $table {
            pub(crate) functions: Box<[Option<$crate::internal::Untyped>; $table::NAMES.len()]>,
            pub(crate) path: Option<::std::path::PathBuf>,
        }

        impl $table {
            /// Fills a table by asking `lookup` for the address of each function, by its C name.
            /// A null pointer means that the function is absent.
            ///
            /// # Safety
            /// Every other address must be that of a function with the signature of the matching
            /// `PFN_` alias, which stays callable from any thread for as long as the table lives.
            pub unsafe fn from_lookup(mut lookup: impl FnMut(&::std::ffi::CStr) -> *const ::std::ffi::c_void) -> Self {
                let functions = Box::new(std::array::from_fn(|index| {
                    let name = ::std::ffi::CStr::from_bytes_with_nul(Self::NAMES[index].as_bytes());
                    let address = lookup(name.expect("each name ends with its only NUL"));
                    // SAFETY: the address is a function's, or null, which becomes `None`.
                    unsafe { std::mem::transmute::<*const ::std::ffi::c_void, Option<$crate::internal::Untyped>>(address) }
                }));
                Self { functions, path: None }
            }

            /// The address of the function called `name`, or null if it is absent.
            pub fn address(&self, name: &::std::ffi::CStr) -> *const ::std::ffi::c_void {
                let wanted = name.to_bytes_with_nul();
                let index = Self::NAMES.iter().position(|name| name.as_bytes() == wanted);
                let function = index.and_then(|index| self.functions[index]);
                function.map_or(std::ptr::null(), |function| function as *const ::std::ffi::c_void)
            }

            /// Whether the function called `name` is present.
            pub fn has(&self, name: &::std::ffi::CStr) -> bool {
                !self.address(name).is_null()
            }

            /// Fails, naming each one, if any of the functions in `names` is absent.
            pub fn require(&self, names: &[&::std::ffi::CStr]) -> Result<(), LoadError> {
                let missing: Vec<_> = names
                    .iter()
                    .filter(|name| !self.has(name))
                    .map(|name| name.to_string_lossy().into_owned())
                    .collect();
                match missing.is_empty() {
                    true => Ok(()),
                    false => Err(LoadError::missing_functions(self.path(), missing)),
                }
            }

            /// The path or bare file name by which the library was opened. `None` for a table
            /// made by [`from_lookup`](Self::from_lookup).
            pub fn path(&self) -> Option<&::std::path::Path> {
                self.path.as_deref()
            }
        }

        impl ::std::fmt::Debug for $table {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.debug_struct(stringify!($table))
                    .field("path", &self.path)
                    .field("functions", &self.functions.iter().flatten().count())
                    .finish()
            }
        }
    };
}

table! {
    /// The HIP runtime's functions, as methods with their C names.
    ///
    /// Each method is as unsafe as the C function. One that the library lacks returns
    /// `hipErrorNotSupported`; those that return no status give `"not supported"`, -1 or zeros.
    Api
}

table! {
    /// hipRTC's functions, as methods with their C names.
    ///
    /// Each method is as unsafe as the C function. One that the library lacks returns
    /// `HIPRTC_ERROR_INTERNAL_ERROR`.
    RtcApi
}
