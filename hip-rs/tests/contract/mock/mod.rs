//! A HIP with two devices that logs its calls, fails on request, and runs no kernels.
//!
//! Its state belongs to the test's thread. Misuse is collected, and fails the test at its end.

pub mod allocations;
mod entry_points;
pub mod rtc;
mod world;

use std::cell::RefCell;
use std::ffi::CStr;

use hip_rs::hip_sys::{Api, hipError_t};
use hip_rs::{Runtime, Stream};

pub use world::World;

thread_local! {
    static WORLD: RefCell<World> = RefCell::default();
}

pub fn world<R>(inspect: impl FnOnce(&mut World) -> R) -> R {
    allocations::uncounted(|| WORLD.with_borrow_mut(inspect))
}

/// Declare it first, so that it is dropped last.
pub struct Mock {
    pub runtime: Runtime,
}

impl Mock {
    pub fn new() -> Mock {
        Mock { runtime: start_without(&[]).unwrap() }
    }

    /// A mock whose cards have `bytes` of memory. As HIP does, it limits a single allocation.
    pub fn with_memory(bytes: usize) -> Mock {
        let largest_allocation = Some(bytes / 100 * if bytes <= 512 << 20 { 75 } else { 85 });
        let fresh = World { device_memory: Some(bytes), largest_allocation, ..World::default() };
        world(|world| *world = fresh);
        Mock::new()
    }

    pub fn stream(&self, device: usize) -> Stream {
        self.runtime.device(device).unwrap().create_stream().unwrap()
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(world(|world| world.misuse.clone()), [""; 0]);
        }
    }
}

pub fn start_without(absent: &[&CStr]) -> hip_rs::Result<Runtime> {
    let lookup = |name: &CStr| match absent.contains(&name) {
        true => std::ptr::null(),
        false => entry_points::address(name),
    };
    // SAFETY: `entry_points!` checks each signature, and the mock acts as HIP does.
    unsafe { Runtime::from_api(Box::leak(Box::new(Api::from_lookup(lookup)))) }
}

/// Makes the next call of `function` return `status`.
pub fn fail(function: &'static str, status: hipError_t) {
    world(|world| world.failures.push((function, status)));
}

/// The HIP functions that `action` calls, besides those that select the device.
pub fn calls_of<R>(action: impl FnOnce() -> R) -> Vec<&'static str> {
    world(|world| world.calls.clear());
    let _kept_until_the_end = action();
    let calls = world(|world| std::mem::take(&mut world.calls));
    calls.into_iter().filter(|&name| name != "hipGetDevice" && name != "hipSetDevice").collect()
}
