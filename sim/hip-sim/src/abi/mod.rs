//! HIP's C interface, over simulated devices.

mod calls;
mod devices;
mod out;
mod properties;
mod status;
mod table;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use hip_rs::{BufferChecker, Runtime};
use hip_sys::Api;

use crate::device::Device;
use crate::gpu::{Injection, Reporter};
use crate::{Error, ErrorKind, Report};

static API: LazyLock<Api> = LazyLock::new(table::api);

/// Adds `device` to the simulated runtime, and opens it through hip-rs.
pub(crate) fn attach(device: Device) -> hip_rs::Result<hip_rs::Device> {
    let ordinal = devices::add(device);
    // SAFETY: the table's functions do what HIP's do.
    let device = unsafe { Runtime::from_api(&API) }?.device(ordinal)?;
    // SAFETY: a window shares the contents of its allocation.
    unsafe { device.set_buffer_checker(BufferChecker { open: open_buffer, close: close_buffer }) };
    Ok(device)
}

fn open_buffer(ordinal: i32, address: &mut usize, len: usize) -> hip_sys::hipError_t {
    status::report(devices::get(ordinal).and_then(|device| {
        device.call(|gpu| gpu.open_buffer(*address as u64, len).map(|new| *address = new as usize))
    }))
}

fn close_buffer(ordinal: i32, address: usize) {
    // A device that is lost has no windows left.
    let _ = devices::get(ordinal).and_then(|device| {
        device.call(|gpu| {
            gpu.close_buffer(address as u64);
            Ok(())
        })
    });
}

pub(crate) fn launched_kernels(device: &hip_rs::Device) -> Vec<String> {
    let mut names = Vec::new();
    if std::ptr::eq(device.runtime().api(), &*API) {
        let _ = devices::get(device.index() as i32).and_then(|device| {
            device.call(|gpu| {
                names.extend(gpu.launched_kernels.iter().cloned());
                Ok(())
            })
        });
    }
    names
}

pub(crate) fn take_reports(device: &hip_rs::Device) -> Result<Vec<Report>, Error> {
    let mut reports = None;
    if std::ptr::eq(device.runtime().api(), &*API) {
        let outcome = devices::get(device.index() as i32).and_then(|device| {
            device.call(|gpu| {
                gpu.synchronize()?;
                reports = gpu.reporter.as_ref().map(Reporter::take);
                Ok(())
            })
        });
        outcome.map_err(|failure| {
            Error::new(ErrorKind::DeviceLost, format!("{device} is lost: {}", failure.text))
        })?;
    }
    reports.ok_or_else(|| {
        let remedy = "make a device with `hip_sim::Options::new().reports(true)`";
        Error::new(ErrorKind::NoReports, format!("{device} keeps no reports: {remedy}"))
    })
}

pub(crate) fn inject(
    device: &hip_rs::Device,
    function: &str,
    injection: Injection,
) -> Result<(), Error> {
    let refuse = |message| Err(Error::new(ErrorKind::InvalidArgument, message));
    if !std::ptr::eq(device.runtime().api(), &*API) {
        return refuse(format!("{device} is not simulated"));
    }
    if matches!(injection, Injection::Status(hip_sys::hipError_t::hipSuccess)) {
        return refuse("a call that does nothing must not report success".into());
    }
    let offered = Vec::from_iter(table::ON_DEVICE.iter().map(|&(name, _)| name));
    let Some(function) = offered.iter().find(|&&name| name == function) else {
        return refuse(format!("{function} is not one of {}", offered.join(", ")));
    };
    // On a device that is lost, the call fails anyway.
    let _ = devices::get(device.index() as i32).and_then(|device| {
        device.call(|gpu| {
            gpu.injections.push((function, injection));
            Ok(())
        })
    });
    Ok(())
}
