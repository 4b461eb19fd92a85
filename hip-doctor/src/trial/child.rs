//! The child's side: load HIP, start it, and make a stream on each GPU. No kernel is launched.

use std::ffi::c_int;
use std::time::Instant;

use anyhow::Result;
use hip_rs::{Device, Runtime, Stream};

use super::{Event, MARK, TriedDevice};
use crate::output::print;

pub fn run() -> Result<()> {
    forbid_core_dump();
    if let Err(error) = start() {
        tell(Event::Failed(error.to_string()))?;
    }
    tell(Event::Done)
}

fn start() -> Result<()> {
    tell(Event::Step("its library was being loaded".into()))?;
    let api = hip_rs::internal::load_hip()?;
    tell(Event::Loaded {
        path: api.path().map(|path| path.display().to_string()).unwrap_or_default(),
    })?;

    tell(Event::Step("it was starting (hipInit)".into()))?;
    let start = Instant::now();
    let runtime = Runtime::system()?;
    tell(Event::Started { major: runtime.version().major(), minor: runtime.version().minor() })?;

    // `Runtime::devices` fails as a whole if one cannot be opened.
    let mut count: c_int = 0;
    // SAFETY: `count` outlives the call, which has just succeeded in `Runtime::system`.
    let _ = unsafe { api.hipGetDeviceCount(&mut count) };
    for index in 0..usize::try_from(count)? {
        tell(Event::Step(format!("it was making a stream on device {index}")))?;
        let (device, stream) = try_device(&runtime, index);
        if index == 0 && stream.is_some() {
            tell(Event::FirstStream { milliseconds: start.elapsed().as_micros() as f64 / 1000.0 })?;
        }
        tell(Event::Device(device))?;
    }
    runtime.best_device().map_or(Ok(()), |best| tell(Event::Best(best.index())))
}

fn try_device(runtime: &Runtime, index: usize) -> (TriedDevice, Option<Stream>) {
    let opened = runtime.device(index);
    let device = opened.as_ref().ok();
    let stream = opened.clone().and_then(|device| device.create_stream());
    let tried = TriedDevice {
        index,
        name: device.map(|device| device.name().to_owned()),
        target: device.map(|device| device.target().to_string()),
        pci_address: device.map(Device::pci_address),
        integrated: device.is_some_and(Device::is_integrated),
        error: stream.as_ref().err().map(ToString::to_string),
    };
    (tried, stream.ok())
}

fn tell(event: Event) -> Result<()> {
    // HIP may have left a line unfinished.
    print(&format!("\n{MARK}{}\n", serde_json::to_string(&event)?))
}

/// A diagnosis leaves no file behind.
fn forbid_core_dump() {
    #[cfg(unix)]
    {
        // Linux takes a limit of 1 to mean no core even where cores are piped to a service.
        let limit = libc::rlimit { rlim_cur: 1, rlim_max: 1 };
        // SAFETY: `limit` outlives the call. It fails only if the limit is 0 already.
        unsafe { libc::setrlimit(libc::RLIMIT_CORE, &limit) };
    }
}
