//! The simulator's runtime, with events that tell the time that solutions claim to take.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::sync::OnceLock;

use miopen_rs::hip_rs::Runtime;
use miopen_rs::hip_rs::hip_sys::*;

use crate::OUR_TIME;

static SIMULATOR: OnceLock<&Api> = OnceLock::new();

thread_local! {
    static NOW: Cell<f32> = const { Cell::new(0.0) };
    /// By each event's address.
    static RECORDED: RefCell<BTreeMap<usize, f32>> = RefCell::default();
}

pub(crate) fn runtime(simulator: &'static Api) -> Runtime {
    static API: OnceLock<Api> = OnceLock::new();
    SIMULATOR.get_or_init(|| simulator);
    let lookup = |name: &CStr| match name.to_bytes() {
        b"hipEventRecord" => record as PFN_hipEventRecord as _,
        b"hipEventElapsedTime" => elapsed as PFN_hipEventElapsedTime as _,
        _ => simulator.address(name),
    };
    // SAFETY: each function is the simulator's, or has its signature and its effect on the device.
    unsafe { Runtime::from_api(API.get_or_init(|| Api::from_lookup(lookup))) }.unwrap()
}

pub(crate) fn simulator() -> &'static Api {
    SIMULATOR.get().expect("a stream has been made")
}

pub(crate) fn advance(milliseconds: f32) {
    NOW.set(NOW.get() + milliseconds);
}

unsafe extern "C" fn record(event: hipEvent_t, stream: hipStream_t) -> hipError_t {
    RECORDED.with_borrow_mut(|recorded| recorded.insert(event.addr(), NOW.get()));
    // SAFETY: the arguments are passed on unchanged.
    unsafe { simulator().hipEventRecord(event, stream) }
}

unsafe extern "C" fn elapsed(result: *mut f32, start: hipEvent_t, stop: hipEvent_t) -> hipError_t {
    let claimed = RECORDED.with_borrow(|at| at[&stop.addr()] - at[&start.addr()]);
    // SAFETY: the caller gives a place for the result.
    unsafe { result.write(if claimed > 0.0 { claimed } else { OUR_TIME }) };
    hipError_t::hipSuccess
}
