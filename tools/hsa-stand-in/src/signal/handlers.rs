//! Calls the runtime back when a signal meets a condition: on one thread, as ROCr does.

use std::ffi::c_void;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{LazyLock, Mutex};
use std::thread::{self, Thread};

use super::{Signal, Watch, holds};
use crate::abi::{Outcome, failure, lock};
use crate::sys::*;

struct Handler {
    watch: Watch<'static>,
    condition: hsa_signal_condition_t,
    compared: i64,
    function: unsafe extern "C" fn(i64, *mut c_void) -> bool,
    argument: usize,
}

static WAITING: Mutex<Vec<Handler>> = Mutex::new(Vec::new());
static THREAD: LazyLock<Thread> = LazyLock::new(|| thread::spawn(serve).thread().clone());

fn serve() {
    loop {
        let Some((handler, value)) = take_first_due() else {
            thread::park();
            continue;
        };
        // SAFETY: `register`'s caller gave the function to be called so, from any thread.
        let stays = unsafe { (handler.function)(value, handler.argument as *mut c_void) };
        if stays {
            lock(&WAITING).push(handler);
        }
    }
}

fn take_first_due() -> Option<(Handler, i64)> {
    let mut waiting = lock(&WAITING);
    let (at, value) = waiting.iter().enumerate().find_map(|(at, handler)| {
        let value = handler.watch.signal.value.load(SeqCst);
        holds(handler.condition, value, handler.compared).then_some((at, value))
    })?;
    Some((waiting.remove(at), value))
}

pub extern "C" fn register(
    signal: hsa_signal_t,
    condition: hsa_signal_condition_t,
    compared: i64,
    function: hsa_amd_signal_handler,
    argument: *mut c_void,
) -> Outcome {
    let function = function.ok_or(failure(HSA_STATUS_ERROR_INVALID_ARGUMENT))?;
    let watch = Watch::new(Signal::from_handle(signal)?, THREAD.clone());
    let argument = argument as usize;
    lock(&WAITING).push(Handler { watch, condition, compared, function, argument });
    THREAD.unpark();
    Ok(())
}
