//! Declares the functions with which a stand-in for a library fills that library's table.

use std::ffi::{CStr, c_void};

/// A C function's name, and the address of a function that has its signature.
pub type EntryPoint = (&'static str, *const c_void);

/// The address of the function called `name` in any of `lists`, or null if there is none. This is
/// what a table's `from_lookup` asks for.
pub fn address_in(lists: &[&[EntryPoint]], name: &CStr) -> *const c_void {
    let mut all = lists.iter().copied().flatten();
    let found = all.find(|(known, _)| known.as_bytes() == name.to_bytes());
    found.map_or(std::ptr::null(), |&(_, address)| address)
}

/// Defines some of a table's C functions, and gives them as a constant `&[EntryPoint]`.
///
/// Each function has its C name, its parameters and a body. The body is inside an `unsafe` block,
/// and may rely on whatever the C function asks of its caller.
///
/// After `impl Table -> Status, through wrapper;`, each function returns `wrapper(name, body)`. A
/// body is then often a closure, which the wrapper runs under a lock or after a check.
///
/// ```
/// use std::ffi::c_int;
/// use hip_sys::internal::{EntryPoint, address_in};
/// use hip_sys::{Api, entry_points, hipError_t};
///
/// fn succeed(_name: &str, body: impl FnOnce()) -> hipError_t {
///     body();
///     hipError_t::hipSuccess
/// }
///
/// const WRAPPED: &[EntryPoint] = entry_points! {
///     impl Api -> hipError_t, through succeed;
///     hipGetDeviceCount(count: *mut c_int) => || *count = 2;
/// };
/// const PLAIN: &[EntryPoint] = entry_points! {
///     impl Api;
///     hipSetDevice(_ordinal: c_int) -> hipError_t => hipError_t::hipErrorInvalidDevice;
/// };
///
/// let mut count = 0;
/// // SAFETY: the macro has checked the signatures, and `count` outlives the call.
/// unsafe {
///     let hip = Api::from_lookup(|name| address_in(&[WRAPPED, PLAIN], name));
///     assert_eq!((hip.hipGetDeviceCount(&mut count), count), (hipError_t::hipSuccess, 2));
///     assert_eq!(hip.hipSetDevice(7), hipError_t::hipErrorInvalidDevice);
///     assert!(!hip.has(c"hipInit"));
/// }
/// ```
///
/// A signature that differs from that of the table's method of the same name does not compile:
///
/// ```compile_fail
/// # use hip_sys::{Api, entry_points, hipError_t, internal::EntryPoint};
/// const PLAIN: &[EntryPoint] = entry_points! {
///     impl Api;
///     hipSetDevice(_ordinal: usize) -> hipError_t => hipError_t::hipErrorInvalidDevice;
/// };
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! entry_points {
    (
        impl $table:ident;
        $($name:ident($($arg:ident: $type:ty),* $(,)?) -> $result:ty => $body:expr;)*
    ) => {
        &[$({
            const _: unsafe fn(&$table, $($type),*) -> $result = $table::$name;
            #[allow(unused_unsafe, clippy::macro_metavars_in_unsafe)]
            unsafe extern "C" fn entry($($arg: $type),*) -> $result {
                // SAFETY: a body asks only what the C function asks of its caller.
                unsafe { $body }
            }
            (stringify!($name), entry as *const ::std::ffi::c_void)
        }),*]
    };
    (
        impl $table:ident -> $result:ty, through $wrapper:path;
        $($name:ident $parameters:tt => $body:expr;)*
    ) => {
        $crate::entry_points! {
            impl $table;
            $($name $parameters -> $result => $wrapper(stringify!($name), $body);)*
        }
    };
}
