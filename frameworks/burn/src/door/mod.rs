//! How a Burn program reaches the backend: as a remote device, in this process or another.
//!
//! The client and the interpreter of operations are Burn's. The server around them is ours, because burn-remote
//! 0.22.1's ends a session on any cast between integers, hangs if a failed tensor is moved, and lets a stranger
//! send it gigabytes.

mod exchange;
mod peers;
mod protocol;
mod server;
mod session;
mod strangers;
mod token;

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::sync::Mutex;

use burn::remote::RemoteHost;
use burn::tensor::Device;
pub use server::Server;
pub use token::Token;

use crate::backend::{self, HipDevice, locked};
use crate::{Error, Result, hip_rs};

static OPENED: Mutex<BTreeMap<HipDevice, Device>> = Mutex::new(BTreeMap::new());

/// Connects to `gpu` through this process's own server.
pub(crate) fn open(gpu: &hip_rs::Device) -> Result<Device> {
    let place = HipDevice::new(gpu)?;
    server::stop_work_at_exit();
    backend::remind_with(send_queued_work);
    let options = Device::remote_options(&own_host()?).device_index(place.index());
    let device = options.init().map_err(Error::of)?;
    locked(&OPENED).insert(place, device.clone());
    Ok(device)
}

/// Burn's client holds back a device's last few operations until it is read from. Another GPU may need one of them.
fn send_queued_work(place: HipDevice) {
    if let Some(device) = locked(&OPENED).get(&place).cloned() {
        // If there is no thread to be had, the next reminder tries again.
        let _ = std::thread::Builder::new().spawn(move || device.flush());
    }
}

/// Burn moves and sums tensors on the devices only within one server. So the process has one, which lists every
/// place that a GPU may come to have.
fn own_host() -> Result<RemoteHost> {
    static HOST: Mutex<Option<RemoteHost>> = Mutex::new(None);

    let mut host = locked(&HOST);
    if let Some(host) = &*host {
        return Ok(host.clone());
    }
    let token = Token::random()?;
    let server = Server::of_places(
        (Ipv4Addr::LOCALHOST, 0).into(),
        HipDevice::all_places().collect(),
        &token,
    )?;
    let reached = RemoteHost::websocket(&server.url()).with_credential(token.as_str());
    let thread = std::thread::Builder::new().name("hip-burn".into());
    thread.spawn(move || server.run()).map_err(Error::of)?;
    Ok(host.insert(reached).clone())
}
